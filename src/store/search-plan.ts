import { parseQuery } from '../text/query.js';
import { grams } from '../text/words.js';

/** Scoring is what takes time, so one FTS5 query scores no more than this many chunks, the newest. */
export const MAX_SCORED = 1000;
const MAX_PHRASES = 12;

interface Phrase {
  text: string;
  /** How many chunks have it, counted up to `MAX_SCORED`. */
  count: number;
}

/** The query's terms as FTS5 phrases. They hold only letters and digits, so quoting them is safe. */
function phrasesOf(query: string): Set<string> {
  const terms = parseQuery(query).filter(({ telling, stem }) => telling && /^[\p{L}\p{M}\p{N}]+$/u.test(stem));
  return new Set(
    terms.flatMap(({ kind, stem }) => {
      if (kind === 'word') return `"${stem}"`;
      return [...stem].length === 1 ? `"${stem}"*` : grams(stem, 2).map((pair) => `"${pair}"`);
    }),
  );
}

function joined(phrases: Phrase[], operator: 'AND' | 'OR'): string {
  return `(${phrases.map(({ text }) => text).join(` ${operator} `)})`;
}

/** FTS5 queries from the strictest to the loosest, so that common words cannot crowd out a chunk with rare ones. */
export function planSearch(query: string, frequency: (phrase: string) => number): string[] {
  const counted = (text: string): Phrase => ({ text, count: frequency(text) });
  const known = [...phrasesOf(query)]
    .map(counted)
    // A word that is nowhere may be the start of a compound.
    .map((phrase) => (phrase.count === 0 && /^"[a-z]{5,}"$/.test(phrase.text) ? counted(`${phrase.text}*`) : phrase))
    .filter(({ count }) => count > 0)
    .sort((a, b) => a.count - b.count)
    .slice(0, MAX_PHRASES);
  if (known.length === 0) return [];

  let total = 0;
  const rare = known.filter(({ count }) => {
    total += count;
    return total < MAX_SCORED;
  });
  const [all, any] = [joined(known, 'AND'), joined(known, 'OR')];
  const withRare = rare.length > 0 && rare.length < known.length ? [`${joined(rare, 'OR')} AND ${any}`] : [];
  return [...new Set([all, `headings: ${all}`, ...withRare, any])];
}
