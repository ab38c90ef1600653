/** One part of the store's format. */
export interface Tables {
  create: string;
  /** Empties what does not go with the entries. */
  clear?: string;
  /** Figures for `cache stats`: a name, and the query that counts it. */
  counts?: Record<string, string>;
}

/** Triggers that count a table's `bytes` column toward its `entry`, and so toward the size bound. */
export function countedInEntry(table: string): string {
  return `
    CREATE TRIGGER ${table}_counted AFTER INSERT ON ${table} BEGIN
      UPDATE entries SET bytes = bytes + new.bytes WHERE key = new.entry;
    END;
    CREATE TRIGGER ${table}_uncounted AFTER DELETE ON ${table} BEGIN
      UPDATE entries SET bytes = bytes - old.bytes WHERE key = old.entry;
    END;`;
}
