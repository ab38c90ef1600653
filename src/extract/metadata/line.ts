import { decodeHTMLStrict } from 'entities/decode';

/** Soft hyphens, zero-width marks, direction overrides and tag characters. Joiners stay: Persian and emoji need them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
const MARKUP = /<\/?(?:a|b|br|div|em|font|h[1-6]|i|img|li|p|span|strong|sub|sup|u|ul)(?:\s[^<>]*)?\/?>/g;
const MAX_SOURCE_LENGTH = 4000;

/** Text as one line with no control characters. */
export function toLine(text: string): string {
  const line = text.slice(0, MAX_SOURCE_LENGTH);
  if (!/[^ -~]| {2}/.test(line)) return line.trim();
  return line
    .replace(INVISIBLE, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** A value from a meta tag or JSON-LD as one line. Publishing systems often escape these once too often. */
export function declaredLine(value: unknown): string {
  if (typeof value !== 'string') return '';
  let text = value.slice(0, MAX_SOURCE_LENGTH);
  if (text.includes('&')) text = decodeHTMLStrict(decodeHTMLStrict(text));
  // A lone tag is more likely the subject, as in "The <div> element".
  if (/<\/|<br/.test(text)) text = text.replace(MARKUP, (tag) => (/^<\/?(?:br|p|div|li)\b/.test(tag) ? ' ' : ''));
  return toLine(text);
}

/** A finished field: null if empty, and cut with an ellipsis if too long. */
export function bounded(line: string | undefined, maxLength: number): string | null {
  if (!line) return null;
  if (line.length <= maxLength) return line;
  return `${line.slice(0, maxLength - 1).replace(/[\ud800-\udbff ]$/, '')}…`;
}

/** Letters and digits only, in lower case, to compare two spellings of one text. */
export function keyOf(line: string): string {
  const lower = line.toLowerCase();
  const ascii = lower.replace(/[^a-z0-9\u00c0-\u1fff\u2c00-\uffff]+/g, '');
  return /[^a-z0-9]/.test(ascii) ? ascii.normalize('NFKC').replace(/[^\p{L}\p{N}]+/gu, '') : ascii;
}
