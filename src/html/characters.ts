import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';

const NEEDS_DECODING = /[&\r\0]/;

export function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13 || code === 12;
}

/** The first position from `start` that is not HTML white space, or `end`. */
export function skipSpace(source: string, start: number, end: number): number {
  let position = start;
  while (position < end && isSpace(source.charCodeAt(position))) position++;
  return position;
}

/** Text whose character references stand as written, as in a script. */
export function literalText(source: string): string {
  const text = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
  return text.includes('\0') ? text.replaceAll('\0', '') : text;
}

export function decodedText(source: string): string {
  return NEEDS_DECODING.test(source) ? decodeHTML(literalText(source)) : source;
}

export function decodedAttribute(source: string): string {
  return NEEDS_DECODING.test(source) ? decodeHTMLAttribute(literalText(source)) : source;
}
