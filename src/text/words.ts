import { fold } from './stem.js';

/** Scripts in which spaces do not set off words: Thai, Lao, Burmese, Khmer, kana, han and hangul. */
const UNSPACED =
  '\\u0e01-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3005\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{323af}';
const WORD = `[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]{1,64}`;
const joint = /[-_.]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=[a-z]{2})/;

/** Compiled at first use: Unicode classes take milliseconds. */
let pattern: RegExp | undefined;

/** Each match is a word or identifier, or in its first group a run of a script without spaces. Give it NFKC text. */
export function findWords(text: string): Iterable<RegExpExecArray> {
  pattern ??= new RegExp(`([${UNSPACED}]{1,1000})|${WORD}(?:[\\-_.]{1,2}${WORD}){0,8}`, 'gv');
  return text.matchAll(pattern);
}

/** A word, folded. An identifier gives its parts and then the whole: `maxAge` and `max-age` give max, age, maxage. */
export function wordForms(word: string): string[] {
  const parts = word.split(joint).map(fold);
  return parts.length === 1 ? parts : [...parts, parts.join('')];
}

/** Every stretch of `size` characters, or the run itself if it is shorter. */
export function grams(run: string, size: number): string[] {
  const characters = [...run];
  if (characters.length <= size) return [run];
  return characters.slice(size - 1).map((_, at) => characters.slice(at, at + size).join(''));
}
