import type { Survey } from '../survey.js';
import { hashOf } from '../word-scan.js';
import { type Bags, magnitude, numberToken, Role, wordsOf } from './bags.js';

const SEEN_BITS = 13;

/** Fills the bag that tells what kind of page this is. */
export function addPage(bags: Bags, page: Survey, classWords: number[][]): void {
  const seen = new Uint8Array(1 << SEEN_BITS);
  for (const words of classWords) {
    for (const word of words) {
      if (!seen[word >>> (32 - SEEN_BITS)]) bags.add(Role.PageName, word);
      seen[word >>> (32 - SEEN_BITS)] = 1;
    }
  }
  // Repeated, because the few words that a page says of itself weigh more than any one of its class names.
  for (let repeat = 0; repeat < 4; repeat++) {
    for (const type of page.hints.types) bags.add(Role.PageHint, hashOf(type));
    bags.addAll(Role.PageUrl, wordsOf(page.hints.path, 8));
    bags.add(Role.PageHint, magnitude(page.hints.path.split('-').length));
  }
  const prose = page.counts.filter(({ words, sentences }) => words > 25 && sentences > 0).length;
  const prices = page.counts.filter(({ words, currencySigns }) => words < 10 && currencySigns > 0).length;
  const times = page.markup.filter((markup) => markup.times > 0).length;
  const code = page.segments.filter(({ kind }) => kind === 'code').length;
  [prose, prices, times, code, page.size / (prose + 1)].forEach((count, at) => {
    for (let step = 0; step <= magnitude(count); step++) bags.add(Role.PageText, numberToken(step * 8 + at));
  });
}
