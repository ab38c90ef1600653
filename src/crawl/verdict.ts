import type { ErrorCode, ErrorData } from '../errors.js';
import { cleanUrl } from '../reader/links/url-forms.js';
import type { CrawlState, CrawlUrl, Settlement } from '../store/crawl-state.js';
import type { Frontier } from './frontier.js';
import type { CrawlRecord } from './types.js';
import type { Visit } from './visit.js';

/** What is to become of a URL that was visited. Nothing has been done about it yet. */
export interface Verdict {
  settlement: Settlement;
  record?: CrawlRecord;
  /** The page brought nothing new. */
  isBarren?: boolean;
}

/** Failures of the site as a whole, as against those of one page. */
const OUTAGES: ErrorCode[] = [
  'dns_failed',
  'tls_failed',
  'connection_failed',
  'proxy_failed',
  'timeout',
  'rate_limited',
  'robots_unavailable',
  'bot_challenge',
];

export function isOutage({ code, status = 0 }: ErrorData): boolean {
  return OUTAGES.includes(code) || (code === 'http_status' && status >= 502);
}

export function gone(page: CrawlUrl, movedTo: string | null): Verdict {
  return { settlement: { state: 'gone' }, record: { url: page.url, outcome: 'gone', moved_to: movedTo } };
}

export function judgeFailure(page: CrawlUrl, error: ErrorData, urls: CrawlState): Verdict {
  const { code, message, hint, status } = error;
  if (code === 'robots_disallowed') return { settlement: { state: 'skipped' } };
  if (page.earlier !== null && code === 'http_status' && (status === 404 || status === 410)) return gone(page, null);
  return {
    settlement: { state: 'failed', transient: isOutage(error) },
    record: { url: page.url, outcome: 'failed', code, message, hint, linked_from: urls.linkedFrom(page.id) },
    isBarren: true,
  };
}

function foldInto(original: string, fingerprint: string | null): Verdict {
  return { settlement: { state: 'duplicate', original, fingerprint }, isBarren: fingerprint !== null };
}

/** The canonical URL, where it is another page of this crawl and can be believed. */
function otherCanonical(page: CrawlUrl, visit: Visit, frontier: Frontier): string | null {
  const canonical = visit.canonical ? cleanUrl(visit.canonical) : null;
  if (!canonical || !frontier.isWanted(canonical) || frontier.scope.spell(canonical) === page.url) return null;
  // A template that names the home page on every page is a common mistake, and would fold the whole site into one.
  const folder = (url: URL): string => url.pathname.replace(/(?:\/index\.\w+|\/)?$/, '/');
  const isHome = folder(canonical) === frontier.scope.root.pathname && canonical.search === '';
  return isHome && folder(new URL(page.url)) !== folder(canonical) ? null : frontier.scope.spell(canonical);
}

/** For a visit that has arrived at `page`. */
export function judgeVisit(page: CrawlUrl, visit: Visit, urls: CrawlState, frontier: Frontier): Verdict {
  const { content, version, fingerprint } = visit;
  if (!frontier.isWanted(new URL(page.url))) return { settlement: { state: 'passed' } };
  if ('ignored' in content) return { settlement: { state: 'skipped' } };
  if ('error' in content) return judgeFailure(page, content.error, urls);

  const twin = urls.twinOf(page.id, fingerprint);
  // Of two copies, the one that an earlier crawl delivered keeps its place, whichever is read first.
  if (twin && (twin.isDelivered || !(page.revived || page.earlier))) return foldInto(twin.url, fingerprint);
  const canonical = page.revived ? null : otherCanonical(page, visit, frontier);
  if (canonical) return foldInto(canonical, null);

  const outcome = page.earlier === null ? 'new' : page.earlier === version ? 'unchanged' : 'changed';
  const title = (visit.stored && content.result.title) || '';
  return {
    settlement: { state: outcome, version, fingerprint, title },
    record: { ...content.result, url: visit.url, outcome, depth: page.depth, file: null },
  };
}
