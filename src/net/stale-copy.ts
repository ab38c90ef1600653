import type { ErrorCode, ReadError } from '../errors.js';
import { duration } from './duration.js';
import { type Cached, fetchedFrom } from './response-cache.js';
import type { Fetched } from './web.js';

/** Failures that say nothing about the page itself, so that an old copy is better than none. */
const OUTAGES = new Set<ErrorCode>([
  'dns_failed',
  'connection_failed',
  'proxy_failed',
  'timeout',
  'robots_unavailable',
  'rate_limited',
  'host_busy',
]);

export function mayServeStale({ code, status = 0 }: ReadError): boolean {
  return OUTAGES.has(code) || (code === 'http_status' && status >= 500);
}

export function staleCopy({ key, response }: Cached, error: ReadError): Fetched {
  const age = duration(Date.now() - response.fetchedAt);
  const reason = error.code === 'http_status' ? `HTTP ${error.status}` : error.code;
  const warning = `This is a stale copy, cached ${age} ago, because the site could not be read now (${reason}).`;
  return { ...fetchedFrom(key, response, 'stale'), warnings: [warning] };
}
