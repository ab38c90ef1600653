import { hostOf } from '../net/url.js';
import { doubtfulFingerprints } from '../view/repeats.js';
import type { ReadRequest } from './api.js';
import { unpack } from './packed-page.js';
import type { Parts } from './parts.js';
import type { Subject } from './subject.js';

const FIXED = 'repeated blocks';
/** In a longer page a few repeated blocks are not worth a pass over it. */
const MAX_BYTES = 1024 * 1024;

/** The fingerprints of the page's doubtful blocks that its site repeats. The page itself is counted on the way. */
export function repeatedBlocks(parts: Parts, subject: Subject, request: ReadRequest): string[] {
  const { packed, fetched, source } = subject;
  if (!fetched || packed.summary.format !== 'html' || request.selector) return [];
  if (packed.bytes.length > MAX_BYTES) return [];
  const { derived, siteBlocks } = parts.store;
  const fixed = derived.getJson<string[]>(source, FIXED);
  if (fixed) return fixed;
  const doubtful = doubtfulFingerprints(unpack(packed));
  return [...siteBlocks.observe(source, `${fetched.access} ${hostOf(fetched.url)}`, fetched.url, doubtful)];
}

/** Once a reading has several pages, leaving more out would move their breaks, and content would fall between them. */
export function fixRepeatedBlocks({ store }: Parts, { fetched }: Subject, repeated: Iterable<string>): void {
  if (fetched && !store.derived.get(fetched, FIXED)) store.derived.putJson(fetched, FIXED, [...repeated]);
}
