import { codePointAt, runEnd } from './runs.js';
import type { Vocabulary } from './vocabulary.js';

/** The classes that have their own fitted rate, each with the first code point that is beyond it. */
export const tokenClasses = [
  { name: 'ascii', below: 0x80 },
  { name: 'latin', below: 0x370 },
  { name: 'greek, cyrillic', below: 0x530 },
  { name: 'other alphabets', below: 0x2000 },
  { name: 'symbols', below: 0x3000 },
  { name: 'kana', below: 0x3100 },
  { name: 'han', below: 0xac00 },
  { name: 'hangul', below: 0xd800 },
  { name: 'emoji, other', below: Number.POSITIVE_INFINITY },
] as const;

const MAX_WORD_BYTES = 24;

export interface TokenTally {
  /** Runs that are one token. Their count is sure. */
  whole: number;
  /** Runs of several tokens, which the real tokenizer may cut otherwise. */
  split: number;
  /** The tokens found in those, by the class of the run's last character. */
  parts: number[];
  /** The size of ASCII runs too long to be words: in bytes for letters, in tokens for symbols and blanks. */
  nonsense: number;
}

function lastClass(bytes: Uint8Array, end: number): number {
  let last = end - 1;
  while ((bytes[last] & 0xc0) === 0x80) last--;
  const codePoint = codePointAt(bytes, last);
  return tokenClasses.findIndex(({ below }) => codePoint < below);
}

export function tallyTokens(text: string, vocabulary: Vocabulary): TokenTally {
  const bytes = Buffer.from(text);
  const tally = { whole: 0, split: 0, parts: tokenClasses.map(() => 0), nonsense: 0 };
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = runEnd(bytes, start);
    const tokens = vocabulary.cover(bytes, start, end);
    if (tokens === 1) {
      tally.whole++;
    } else {
      tally.split++;
      tally.parts[lastClass(bytes, end)] += tokens;
      if (end - start > MAX_WORD_BYTES && bytes[end - 1] < 0x80) {
        tally.nonsense += /[a-z]/i.test(String.fromCharCode(bytes[end - 1])) ? end - start : tokens;
      }
    }
  }
  return tally;
}
