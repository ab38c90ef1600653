import { crawlTables } from './crawl-lease.js';
import { crawlUrlTables } from './crawl-state.js';
import { derivedTables } from './derived.js';
import { entryTables } from './entries.js';
import { hostTables } from './host-turns.js';
import { responseTables } from './responses.js';
import { robotsTables } from './robots-cache.js';
import { searchBacklogTables } from './search-backlog.js';
import { searchTables } from './search-index.js';
import { siteBlockTables } from './site-blocks.js';
import type { Tables } from './tables.js';
import { versionTables } from './versions.js';

export const allTables: Tables[] = [
  entryTables,
  responseTables,
  derivedTables,
  versionTables,
  siteBlockTables,
  searchTables,
  searchBacklogTables,
  robotsTables,
  hostTables,
  crawlTables,
  crawlUrlTables,
];

/**
 * Step N takes a file from format N to format N + 1, and a new file takes them all. A released step never changes,
 * and the first is made of the tables' `create`: to change the format, leave those alone and add a step.
 */
export const migrations: string[] = [allTables.map((tables) => tables.create).join('\n')];

export const FORMAT_VERSION = migrations.length;
