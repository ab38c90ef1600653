#!/usr/bin/env node
import { main } from './main.js';

await main({ name: 'scrape-cli', toolSet: 'scrape', format: 'json' });
