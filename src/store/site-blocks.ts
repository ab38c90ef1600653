import type { Database } from './database.js';
import { digest } from './digest.js';
import type { Entries, Source } from './entries.js';
import { countedInEntry, type Tables } from './tables.js';

/** Which doubtful blocks a site repeats from page to page. */
export interface SiteBlocks {
  /** Records the hashes of a page's blocks, and returns those that three or more pages have, this one included. */
  observe(source: Source, site: string, pageUrl: string, hashes: string[]): Set<string>;
}

const PAGES_TO_REPEAT = 3;
const ROW_BYTES = 200;

export const siteBlockTables: Tables = {
  create: `
    CREATE TABLE site_blocks (
      site TEXT NOT NULL,
      hash TEXT NOT NULL,
      entry TEXT NOT NULL REFERENCES entries (key) ON DELETE CASCADE,
      page TEXT NOT NULL,
      body_hash TEXT NOT NULL,
      bytes INTEGER NOT NULL,
      PRIMARY KEY (site, hash, entry)
    ) WITHOUT ROWID;
    CREATE INDEX site_blocks_by_entry ON site_blocks (entry);
    ${countedInEntry('site_blocks')}`,
};

interface Sighting {
  entry: string;
  page: string;
  body_hash: string;
}

export function createSiteBlocks(db: Database, entries: Entries): SiteBlocks {
  return {
    observe({ cacheKey, bodyHash }, siteName, pageUrl, hashes) {
      const site = digest(siteName);
      const page = digest(pageUrl);
      const repeated = new Set<string>();
      const unrecorded: string[] = [];
      for (const hash of new Set(hashes)) {
        const seen = db.all<Sighting>('SELECT * FROM site_blocks WHERE site = ? AND hash = ?', site, hash);
        // One document under several URLs is one page.
        const others = seen.filter((sighting) => sighting.page !== page && sighting.body_hash !== bodyHash);
        if (others.length + 1 >= PAGES_TO_REPEAT) repeated.add(hash);
        if (others.length === seen.length && seen.length < PAGES_TO_REPEAT) unrecorded.push(hash);
      }
      if (cacheKey !== null && unrecorded.length > 0) {
        entries.write(cacheKey, () => {
          db.run(
            `INSERT OR IGNORE INTO site_blocks SELECT ?, value, entry, ?, body_hash, ${ROW_BYTES}
             FROM responses, json_each(?) WHERE entry = ? AND body_hash = ?`,
            site,
            page,
            JSON.stringify(unrecorded),
            cacheKey,
            bodyHash,
          );
        });
      }
      return repeated;
    },
  };
}
