import { sniffFormat } from '../extract/formats/sniff.js';
import { EXTRACTOR_VERSION } from '../extract/page.js';
import type { Fetched } from '../net/web.js';
import { fromBytes, type PackedPage } from './packed-page.js';
import type { Parts } from './parts.js';
import type { Extraction, TaskOutput } from './tasks.js';
import type { Workload } from './workshop.js';

type Handling = Omit<Workload, 'bytes'> & { index?: boolean };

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

/** A document that came of a response: its body, or what a browser made of it. */
export interface Rendition extends Omit<Extraction, 'forSearch'> {
  /** Tells this rendition from the response's others; null when it may not be stored. */
  name: string | null;
}

/** The page from the store, or else extracted and stored. Either way it ends up in the search index. */
export async function storedPage(
  parts: Parts,
  fetched: Fetched,
  { body, options, name }: Rendition,
  handling: Handling,
): Promise<PackedPage> {
  if (name === null || fetched.cacheKey === null) return (await extractPage(parts, { body, options }, handling)).packed;
  const { db, derived, search: index } = parts.store;
  const { index: wantsIndex = true } = handling;
  const variant = JSON.stringify(['page', EXTRACTOR_VERSION, name, options]);
  const stored = derived.get(fetched, variant);
  if (stored) {
    const packed = fromBytes(stored);
    if (wantsIndex && packed.summary.hasMainContent && !index.has(fetched)) {
      const workload = { bytes: stored.length, signal: handling.signal };
      index.put(fetched, await parts.workshop.run('searchDocument', packed, workload));
    }
    return packed;
  }
  // A part that a selector chose is better than nothing, but must not replace the page.
  const forSearch = wantsIndex && (!(options.selector || options.exclude) || !index.has(fetched));
  const { packed, search } = await extractPage(parts, { body, options, forSearch }, handling);
  db.transaction(() => {
    derived.put(fetched, variant, packed.bytes);
    if (search?.chunks.length) index.put(fetched, search);
  });
  return packed;
}
