import type { ErrorData } from '../errors.js';
import type { ReadingOptions } from './visit.js';

/** Raise it when jobs or replies change, so that releases that would misread each other never meet. */
const PROTOCOL = 1;

export const KEY_PREFIX = 'pageskim';
export const QUEUE_NAME = `pages-${PROTOCOL}`;
/** Exists while any worker runs. */
export const WORKER_KEY = `${KEY_PREFIX}:workers-${PROTOCOL}`;
export const HEARTBEAT_MS = 1000;

export interface JobData {
  url: string;
  options: ReadingOptions;
  /** The list that the reply is pushed to. */
  replyTo: string;
}

export type Reply = { id: string; result: unknown } | { id: string; error: ErrorData };
