import { hostOf } from '../net/url.js';
import type { ReadRequest } from './api.js';
import type { Parts } from './parts.js';
import type { Subject } from './subject.js';

const FIXED = 'repeated blocks';

/** The fingerprints of the page's doubtful blocks that its site repeats. The page itself is counted on the way. */
export async function repeatedBlocks(parts: Parts, subject: Subject, request: ReadRequest): Promise<string[]> {
  const { packed, fetched } = subject;
  if (!fetched || packed.summary.format !== 'html' || request.selector) return [];
  const { derived, siteBlocks } = parts.store;
  const fixed = derived.getJson<string[]>(fetched, FIXED);
  if (fixed) return fixed;
  const workload = { bytes: packed.bytes.length, signal: request.signal };
  const doubtful = await parts.workshop.run('doubtfulFingerprints', packed, workload);
  return [...siteBlocks.observe(fetched, `${fetched.access} ${hostOf(fetched.url)}`, fetched.url, doubtful)];
}

/** Once a reading has several pages, leaving more out would move their breaks, and content would fall between them. */
export function fixRepeatedBlocks({ store }: Parts, { fetched }: Subject, repeated: Iterable<string>): void {
  if (fetched && !store.derived.get(fetched, FIXED)) store.derived.putJson(fetched, FIXED, [...repeated]);
}
