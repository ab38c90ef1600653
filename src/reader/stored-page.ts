import { sniffFormat } from '../extract/formats/sniff.js';
import { EXTRACTOR_VERSION } from '../extract/page.js';
import type { Fetched } from '../net/web.js';
import type { Source } from '../store/entries.js';
import type { ContentOptions } from './api.js';
import { fromBytes, type PackedPage } from './packed-page.js';
import type { Parts } from './parts.js';
import type { Extraction, TaskOutput } from './tasks.js';
import type { Workload } from './workshop.js';

export interface Handling extends Omit<Workload, 'bytes'> {
  /** False stores nothing but the response: neither the page nor its passages for search. */
  keep?: boolean;
  /**
   * The caller wants only the main content. While the threads are behind, nothing else is then made: the page can
   * be rebuilt from the stored response, and the next search indexes it.
   */
  mayHurry?: boolean;
}

/** A document that came of a response: its body, or what a browser made of it. */
export interface Rendition extends Omit<Extraction, 'forSearch'> {
  /** Tells this rendition from the response's others; null when it may not be stored. */
  name: string | null;
}

const BODY = 'body';

export function bodyRendition(
  { url, body, headers }: Pick<Fetched, 'url' | 'body' | 'headers'>,
  { selector, exclude }: ContentOptions,
): Rendition {
  const labels = { contentType: headers['content-type'], contentLanguage: headers['content-language'] };
  return { body, options: { url, ...labels, selector, exclude }, name: BODY };
}

export function extractPage(
  { workshop }: Parts,
  extraction: Extraction,
  { bulk, signal }: Handling,
): Promise<TaskOutput<'extract'>> {
  const { body, options } = extraction;
  // A small PDF can inflate to any amount of work.
  const bytes = sniffFormat(body, options) === 'pdf' ? Number.POSITIVE_INFINITY : body.length;
  return workshop.run('extract', extraction, { bytes, bulk, signal });
}

async function ensureIndexed(
  parts: Parts,
  source: Source,
  packed: PackedPage,
  { keep, signal }: Handling,
): Promise<void> {
  const { search } = parts.store;
  if (keep === false || !packed.summary.hasMainContent || search.has(source)) return;
  search.put(source, await parts.workshop.run('searchDocument', packed, { bytes: packed.bytes.length, signal }));
}

/** The page from the store, or else extracted and stored. Either way a search will find it. */
export async function storedPage(
  parts: Parts,
  source: Source,
  { body, options, name }: Rendition,
  handling: Handling,
): Promise<PackedPage> {
  if (name === null || source.cacheKey === null) return (await extractPage(parts, { body, options }, handling)).packed;
  const { store, workshop } = parts;
  const variant = JSON.stringify(['page', EXTRACTOR_VERSION, name, options]);
  const stored = store.derived.get(source, variant);
  if (stored) {
    const packed = fromBytes(stored);
    await ensureIndexed(parts, source, packed, handling);
    return packed;
  }

  if (handling.keep === false) return (await extractPage(parts, { body, options }, handling)).packed;
  if (handling.mayHurry && name === BODY && workshop.isBehind) {
    const { packed } = await extractPage(parts, { body, options: { ...options, mainOnly: true } }, handling);
    store.searchBacklog.add(source.cacheKey);
    return packed;
  }

  // A part that a selector chose is better than nothing, but must not replace the page.
  const forSearch = !((options.selector || options.exclude) && store.search.has(source));
  const { packed, search } = await extractPage(parts, { body, options, forSearch }, handling);
  store.db.transaction(() => {
    store.derived.put(source, variant, packed.bytes);
    if (search?.chunks.length) store.search.put(source, search);
  });
  return packed;
}
