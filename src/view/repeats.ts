import type { Page, PageBlock } from '../extract/page.js';
import { digest } from '../text/digest.js';

/** At this score a block is content however often it repeats. */
const CONFIDENT_SCORE = 0.8;
const MAX_FINGERPRINTS = 500;
/** Pages that are mostly repeats are variants of one page, and the repeats are their content. */
const MAX_REPEATED_SHARE = 0.5;
const price = /[$€£¥￥]\s?\d|\d\s?(?:[€円元원]|USD|EUR|GBP|JPY|CHF)/;

/** Headings hold the section ids, and code, tables and prices are facts, so only plain prose can go. */
function isDoubtful({ main, score, kind, text }: PageBlock): boolean {
  return main && score < CONFIDENT_SCORE && kind === 'paragraph' && text !== '' && !price.test(text);
}

function fingerprint({ text }: PageBlock): string {
  return digest(text, 14);
}

/** Hashes of the blocks that a reading leaves out if they also stand on other pages of the site. */
export function doubtfulFingerprints(page: Page): string[] {
  return [...new Set(page.blocks.filter(isDoubtful).slice(0, MAX_FINGERPRINTS).map(fingerprint))];
}

export function repeatedBlocks(blocks: PageBlock[], repeated: ReadonlySet<string> | undefined): Set<PageBlock> {
  if (!repeated?.size) return new Set();
  const found = blocks.filter((block) => isDoubtful(block) && repeated.has(fingerprint(block)));
  const size = (some: PageBlock[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  return new Set(size(found) <= size(blocks) * MAX_REPEATED_SHARE ? found : []);
}
