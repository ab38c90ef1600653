import { stem } from './stem.js';
import { stopWords } from './stop-words.js';
import { findWords, grams, wordForms } from './words.js';

/**
 * Makes a function from a text to what it is indexed by: stems, identifiers whole and split, and for scripts
 * without spaces what starts at each character, which is a pair but for the last. It stems each word only once.
 */
export function termFinder(skipped: ReadonlySet<string> = new Set()): (text: string) => string[] {
  const known = new Map<string, string[]>();
  return (text) => {
    const found: string[] = [];
    for (const [word, unspaced] of findWords(text.normalize('NFKC'))) {
      let stems = unspaced ? grams(`${word} `, 2).map((pair) => pair.trimEnd()) : known.get(word);
      if (!stems) {
        stems = wordForms(word)
          .filter((form) => !skipped.has(form))
          .map(stem);
        known.set(word, stems);
      }
      for (const term of stems) found.push(term);
    }
    return found;
  };
}

/** The terms that tell what a text is about. */
export function terms(text: string): string[] {
  return termFinder(stopWords)(text);
}
