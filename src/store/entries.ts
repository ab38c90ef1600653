import type { Database } from './database.js';
import type { Tables } from './tables.js';

/** The response that something was made from. */
export interface Source {
  /** Null when nothing of the response may be stored. */
  cacheKey: string | null;
  bodyHash: string;
  /** What a caller needs in order to see it; empty when anyone may. */
  access: string;
}

/** The unit of eviction. Everything that is cached belongs to one entry, and goes with it. */
export interface Entries {
  /** Runs `work`, which adds to the entry, and makes room for the result in the same transaction. */
  write(key: string, work: () => void): void;
  /** Creates the entry, or marks it as just used. */
  ensure(key: string): void;
  /** Starts the entry anew with nothing in it. A pin stays. */
  replace(key: string, access?: string): void;
  /** Notes a read. `usedAt` is the entry's present mark. */
  touch(key: string, usedAt: number): void;
  /** Keeps the entry, outside the size bound, until the store is cleared. */
  pin(key: string): void;
  remove(key: string): void;
  /** Every value of `access` in use, but the empty one. */
  restrictions(): string[];
}

/** What an entry's own rows and index keys weigh. */
const OVERHEAD_BYTES = 400;
/** A read writes its own mark only when the old one is older than this. */
const TOUCH_INTERVAL_MS = 60_000;

export const entryTables: Tables = {
  create: `
    CREATE TABLE entries (
      key TEXT PRIMARY KEY,
      access TEXT NOT NULL DEFAULT '',
      pinned INTEGER NOT NULL DEFAULT 0,
      used_at INTEGER NOT NULL,
      bytes INTEGER NOT NULL DEFAULT ${OVERHEAD_BYTES}
    );
    CREATE INDEX entries_by_use ON entries (used_at) WHERE pinned = 0;
    CREATE INDEX entries_by_access ON entries (access) WHERE access != '';

    CREATE TABLE totals (pinned INTEGER PRIMARY KEY, bytes INTEGER NOT NULL);
    INSERT INTO totals VALUES (0, 0), (1, 0);
    CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
      UPDATE totals SET bytes = bytes + new.bytes WHERE pinned = new.pinned;
    END;
    CREATE TRIGGER entry_changed AFTER UPDATE OF bytes, pinned ON entries BEGIN
      UPDATE totals SET bytes = bytes - old.bytes WHERE pinned = old.pinned;
      UPDATE totals SET bytes = bytes + new.bytes WHERE pinned = new.pinned;
    END;
    CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
      UPDATE totals SET bytes = bytes - old.bytes WHERE pinned = old.pinned;
    END;`,
  clear: 'DELETE FROM entries',
  counts: {
    cached_bytes: 'SELECT bytes FROM totals WHERE pinned = 0',
    pinned_bytes: 'SELECT bytes FROM totals WHERE pinned = 1',
    pinned: 'SELECT count(*) FROM entries WHERE pinned = 1',
  },
};

export function createEntries(db: Database, maxBytes: () => number): Entries {
  // These ride along with the next write, which is the only time that the order of use matters.
  const unwrittenReads = new Map<string, number>();

  const mark = (key: string, usedAt: number): void =>
    void db.run('UPDATE entries SET used_at = max(used_at, ?) WHERE key = ?', usedAt, key);
  const remove = (key: string): void => void db.run('DELETE FROM entries WHERE key = ?', key);
  const isOverBound = (): boolean =>
    db.get('SELECT 1 FROM totals WHERE pinned = 0 AND bytes > ?', maxBytes()) !== undefined;

  // The entry being written is spared, so that the request in hand can finish even if it is larger than the bound.
  function evictAllBut(key: string): void {
    while (isOverBound()) {
      const oldest = db.get<{ key: string }>(
        'SELECT key FROM entries WHERE pinned = 0 AND key != ? ORDER BY used_at LIMIT 1',
        key,
      );
      if (!oldest) return;
      remove(oldest.key);
    }
  }

  return {
    write(key, work) {
      db.transaction(() => {
        for (const [read, readAt] of unwrittenReads) mark(read, readAt);
        work();
        evictAllBut(key);
      });
      unwrittenReads.clear();
    },
    ensure(key) {
      db.run(
        'INSERT INTO entries (key, used_at) VALUES (?, ?) ON CONFLICT DO UPDATE SET used_at = excluded.used_at',
        key,
        Date.now(),
      );
    },
    replace(key, access = '') {
      const pinned = db.get<{ pinned: number }>('DELETE FROM entries WHERE key = ? RETURNING pinned', key)?.pinned ?? 0;
      db.run('INSERT INTO entries (key, access, pinned, used_at) VALUES (?, ?, ?, ?)', key, access, pinned, Date.now());
    },
    touch(key, usedAt) {
      const now = Date.now();
      if (now - usedAt > TOUCH_INTERVAL_MS) mark(key, now);
      else unwrittenReads.set(key, now);
    },
    pin: (key) => void db.run('UPDATE entries SET pinned = 1 WHERE key = ? AND pinned = 0', key),
    remove,
    restrictions: () =>
      db.all<{ access: string }>("SELECT DISTINCT access FROM entries WHERE access != ''").map((row) => row.access),
  };
}
