#!/usr/bin/env node
import { main } from './main.js';

await main({ name: 'pageskim', toolSet: 'read' });
