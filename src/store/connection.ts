import { createRequire } from 'node:module';
import type * as Sqlite from '@photostructure/sqlite';
import { FORMAT_VERSION, migrations } from './schema.js';

export type Connection = Sqlite.DatabaseSyncInstance;

export class NewerFormat extends Error {
  constructor(format: number) {
    super(`it has format ${format}, from a newer pageskim; this one reads format ${FORMAT_VERSION}`);
  }
}

/** What an error says about the file. Null for a fault in a statement. */
export type FileFault = 'busy' | 'corrupt' | 'unusable' | null;

const faultsByResultCode: Record<number, FileFault> = {
  3: 'unusable', // SQLITE_PERM
  5: 'busy', // SQLITE_BUSY
  8: 'unusable', // SQLITE_READONLY
  10: 'unusable', // SQLITE_IOERR
  11: 'corrupt', // SQLITE_CORRUPT
  13: 'unusable', // SQLITE_FULL
  14: 'unusable', // SQLITE_CANTOPEN
  15: 'busy', // SQLITE_PROTOCOL
  26: 'corrupt', // SQLITE_NOTADB
};

const BUSY_TIMEOUT_MS = 30_000;
const WAL_SIZE_LIMIT_BYTES = 16 * 1024 * 1024;

export function faultOf(error: unknown): FileFault {
  const code = (error as { errcode?: unknown } | null)?.errcode;
  return typeof code === 'number' ? (faultsByResultCode[code & 0xff] ?? null) : null;
}

/** Opens a file, or `:memory:`, and brings it to the current format. */
export function connect(path: string): Connection {
  const { DatabaseSync } = createRequire(import.meta.url)('@photostructure/sqlite') as typeof Sqlite;
  const connection = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS, enableForeignKeyConstraints: true });
  try {
    retryWhileBusy(() => prepareFile(connection));
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

export function inTransaction<Result>(connection: Connection, work: () => Result): Result {
  // A deferred transaction that turns into a write fails at once, without waiting, if another process wrote first.
  connection.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    connection.exec('COMMIT');
    return result;
  } catch (error) {
    if (connection.isTransaction) connection.exec('ROLLBACK');
    throw error;
  }
}

/** Blocks the thread, as SQLite itself does while it waits for a lock. */
export function pause(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}

function prepareFile(connection: Connection): void {
  const format = formatOf(connection);
  if (format === 0) connection.exec('PRAGMA page_size = 8192');
  connection.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA journal_size_limit = ${WAL_SIZE_LIMIT_BYTES};`);
  if (format === FORMAT_VERSION) return;
  inTransaction(connection, () => {
    // Read again under the lock: another process may have done the work.
    for (const step of migrations.slice(formatOf(connection))) connection.exec(step);
    connection.exec(`PRAGMA user_version = ${FORMAT_VERSION}`);
  });
}

function formatOf(connection: Connection): number {
  const format: number = connection.prepare('PRAGMA user_version').get().user_version;
  if (format > FORMAT_VERSION) throw new NewerFormat(format);
  return format;
}

// Processes that switch a new file to WAL at the same moment are told "locked" without the usual wait.
function retryWhileBusy(work: () => void): void {
  const giveUpAt = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      work();
      return;
    } catch (error) {
      if (faultOf(error) !== 'busy' || Date.now() > giveUpAt) throw error;
      pause(5 + Math.random() * 20);
    }
  }
}
