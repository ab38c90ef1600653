import { stem } from './stem.js';
import { stopWords } from './stop-words.js';
import { findWords, grams, wordForms } from './words.js';

/** What a text is indexed by: stems without stop words, identifiers split, and pairs of CJK characters. */
export function terms(text: string): string[] {
  const found: string[] = [];
  const known = new Map<string, string[]>();
  for (const [word, unspaced] of findWords(text.normalize('NFKC'))) {
    let stems = unspaced ? grams(word, 2) : known.get(word);
    if (!stems) {
      stems = wordForms(word)
        .filter((form) => !stopWords.has(form))
        .map(stem);
      known.set(word, stems);
    }
    found.push(...stems);
  }
  return found;
}
