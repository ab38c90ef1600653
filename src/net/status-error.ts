import { STATUS_CODES } from 'node:http';
import { ReadError } from '../errors.js';
import { duration } from './duration.js';

const LOGIN_HINT =
  'If you have a login for this site, put its Cookie or Authorization header in PAGESKIM_ORIGIN_HEADERS.';
const MISSING_HINT = "Check the URL. The site's `links` may show where the page is now.";

const hints: Record<number, string> = {
  401: LOGIN_HINT,
  403: `The site does not serve this page to pageskim. ${LOGIN_HINT}`,
  404: MISSING_HINT,
  410: MISSING_HINT,
  451: 'The page is withheld here for legal reasons. Look for another source.',
};

export function statusError(url: URL, status: number, retryAfterMs?: number): ReadError {
  const message = `${url.href} answered with HTTP ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()}.`;
  const later = retryAfterMs === undefined ? 'later' : `in ${duration(retryAfterMs)}`;
  if (status === 429) {
    const hint = `Come back ${later}. To ask less often, raise PAGESKIM_HOST_DELAY_MS (--host-delay-ms).`;
    return new ReadError('rate_limited', message, { hint, status, retryAfterMs });
  }
  const hint = hints[status] ?? (status >= 500 ? `The site has a fault. Try again ${later}.` : 'Check the URL.');
  return new ReadError('http_status', message, { hint, status, retryAfterMs });
}

export function challengeError(url: URL, status: number, vendor: string): ReadError {
  return new ReadError('bot_challenge', `${url.href} answered with a bot challenge (${vendor}) in place of the page.`, {
    hint: "pageskim does not evade these. Use the site's API or feed, or save the page with your browser and use `pageskim extract --file PATH`.",
    status,
  });
}
