#!/usr/bin/env node
import { launch } from './launch.js';

await launch({ name: 'scrape-cli', toolSet: 'scrape', format: 'json' });
