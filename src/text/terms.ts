import { stem } from './stem.js';
import { stopWords } from './stop-words.js';
import { eachWord, normalize, wordForms } from './words.js';

function pairsOf(run: string): string[] {
  return [...run].map((character, at, characters) => character + (characters[at + 1] ?? ''));
}

/**
 * Makes a function from a text to what it is indexed by: stems, identifiers whole and split, and for scripts
 * without spaces what starts at each character, which is a pair but for the last. It stems each word only once.
 */
export function termFinder(skipped: ReadonlySet<string> = new Set()): (text: string) => string[] {
  const known = new Map<string, string[]>();
  const stemsOf = (word: string): string[] => {
    const stems = wordForms(word).flatMap((form) => (skipped.has(form) ? [] : stem(form)));
    known.set(word, stems);
    return stems;
  };
  return (text) => {
    const found: string[] = [];
    eachWord(normalize(text), (word, isUnspaced) => {
      for (const term of isUnspaced ? pairsOf(word) : (known.get(word) ?? stemsOf(word))) found.push(term);
    });
    return found;
  };
}

/** The terms that tell what a text is about. */
export function terms(text: string): string[] {
  return termFinder(stopWords)(text);
}
