import { fold } from './stem.js';

/** Scripts in which spaces do not set off words: Thai, Lao, Burmese, Khmer, kana, han and hangul. */
const UNSPACED =
  '\\u0e01-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{323af}';
const WORD = `[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]{1,64}`;
const joint = /[-_.]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=[a-z]{2})/;
const plainWord = /^[A-Z]?[a-z]+$|^\d+$/;

/** Text with nothing but these has no letters beyond ASCII, and needs no normalising. */
const beyondAscii = /[^\0-\x7f\u2010-\u2022]/;
const asciiWords = /[A-Za-z\d]{1,64}(?:[-_.]{1,2}[A-Za-z\d]{1,64}){0,8}/g;
/** Compiled at first use: Unicode classes take milliseconds. */
let anyWords: RegExp | undefined;

/** Full-width Latin and half-width kana as their usual forms. */
export function normalize(text: string): string {
  return beyondAscii.test(text) ? text.normalize('NFKC') : text;
}

/** Visits each word or identifier of normalised text, and each run of a script without spaces. */
export function eachWord(text: string, visit: (word: string, isUnspaced: boolean, at: number) => void): void {
  let pattern = asciiWords;
  if (beyondAscii.test(text)) {
    anyWords ??= new RegExp(`([${UNSPACED}]{1,1000})|${WORD}(?:[\\-_.]{1,2}${WORD}){0,8}`, 'gv');
    pattern = anyWords;
  }
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    visit(match[0], match[1] !== undefined, match.index);
  }
}

/** A word, folded. An identifier gives its parts and then the whole: `maxAge` and `max-age` give max, age, maxage. */
export function wordForms(word: string): string[] {
  if (plainWord.test(word)) return [word.toLowerCase()];
  const parts = word.split(joint).map(fold);
  return parts.length === 1 ? parts : [...parts, parts.join('')];
}

/** Every stretch of `size` characters, or the run itself if it is shorter. */
export function grams(run: string, size: number): string[] {
  const characters = [...run];
  if (characters.length <= size) return [run];
  return characters.slice(size - 1).map((_, at) => characters.slice(at, at + size).join(''));
}
