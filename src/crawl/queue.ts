import type { CallOptions } from '../reader/api.js';
import type { Parts } from '../reader/parts.js';
import { scrapeUrl } from '../reader/scrape.js';
import { type ReadingOptions, visit } from './visit.js';

const jobs = {
  visit,
  scrape: (parts: Parts, url: string, options: ReadingOptions & CallOptions) =>
    scrapeUrl(parts, url, { ...options, bulk: true }),
};

export type JobName = keyof typeof jobs;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

/** Where pages are read: in this process, or on workers. What is still to be read stays with the caller. */
export interface PageQueue {
  /** Settles exactly once, however often the job had to be done. */
  run<Name extends JobName>(name: Name, url: string, options: ReadingOptions & CallOptions): Promise<JobResult<Name>>;
  close(): Promise<void>;
}

export function localQueue(parts: Parts): PageQueue {
  return {
    run: (name, url, options) => jobs[name](parts, url, options) as never,
    close: async () => {},
  };
}
