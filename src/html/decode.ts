import { isAscii, isUtf8 } from 'node:buffer';
import { headerLabel, metaLabel, splitMark, xmlLabel } from './encoding/declared.js';
import { detectLegacy, detectUtf16, hasJisEscapes, isPlausible, sampleText } from './encoding/detect.js';
import { decodeAs, encodingOf } from './encoding/legacy.js';
import { decodeMixedUtf8, decodeValidUtf8, takeUtf8Census } from './encoding/utf-8.js';

export interface Decoded {
  /** Without any byte order mark. */
  text: string;
  /** The Encoding Standard's name, in lower case. */
  encoding: string;
  /** Set when part of the text could not be decoded. */
  warning?: string;
}

type LabelReader = (bytes: Buffer) => string | undefined;

const LESS_THAN = 0x3c;
const HIGH_BYTES = Uint8Array.from({ length: 0x80 }, (_, index) => 0x80 + index);
/** An excerpt cut in the middle of a character is common and harmless. */
const TOLERATED_LOSSES = 8;

/** Decodes a page as a browser does, except that the bytes overrule a declaration which they plainly contradict. */
export function decodeHtml(bytes: Uint8Array, contentType?: string): Decoded {
  return decode(bytes, contentType, [metaLabel, xmlLabel]);
}

/** Decodes plain text, Markdown, CSV, JSON or XML, in which a `meta` tag declares nothing. */
export function decodeText(bytes: Uint8Array, contentType?: string): Decoded {
  return decode(bytes, contentType, [xmlLabel]);
}

/** The bytes after any byte order mark, if they are to be read as UTF-8 and hold no error. */
export function validUtf8(input: Uint8Array): Buffer | undefined {
  const { bytes, marked } = splitMark(input);
  // Text in another encoding is almost never valid UTF-8 by chance, and pages are often converted but not relabelled.
  if ((marked ?? detectUtf16(bytes) ?? 'utf-8') !== 'utf-8' || !isUtf8(bytes)) return undefined;
  return hasJisEscapes(bytes) && isAscii(bytes) ? undefined : bytes;
}

function decode(input: Uint8Array, contentType: string | undefined, labelReaders: LabelReader[]): Decoded {
  const utf8 = validUtf8(input);
  if (utf8 !== undefined) return { text: decodeValidUtf8(utf8), encoding: 'utf-8' };

  const { bytes, marked } = splitMark(input);
  const header = headerLabel(contentType);
  const unicode = marked ?? detectUtf16(bytes) ?? declaredUtf16(bytes, header);
  if (unicode?.startsWith('utf-16')) return decodeWith(bytes, unicode);
  if (isAscii(bytes)) return decodeWith(bytes, 'iso-2022-jp');

  const labels = [marked, header, ...labelReaders.map((read) => read(bytes))];
  return decodeDoubtful(
    bytes,
    labels.flatMap((label) => (label && encodingOf(label)) || []),
  );
}

/** Text with few ASCII characters has no zero bytes to show that it is UTF-16, so the header is believed. */
function declaredUtf16(bytes: Buffer, label: string | undefined): string | undefined {
  if (label === undefined || !/^utf-16/i.test(label) || bytes[0] === LESS_THAN) return undefined;
  return encodingOf(label);
}

function decodeDoubtful(bytes: Buffer, declared: string[]): Decoded {
  const { valid, strayBytes } = takeUtf8Census(bytes);
  if (valid <= strayBytes) {
    const sample = sampleText(bytes);
    const encoding =
      declared.find((name) => isPlausible(sample, name)) ??
      (declared.includes('iso-2022-jp') && hasJisEscapes(bytes) ? 'iso-2022-jp' : detectLegacy(sample));
    if (encoding !== 'windows-1252' || !declared.includes('utf-8')) return decodeWith(bytes, encoding);
  }
  return reportLosses(decodeMixedUtf8(bytes, strayBytes, decodeAs(HIGH_BYTES, 'windows-1252')), 'utf-8');
}

function decodeWith(bytes: Buffer, encoding: string): Decoded {
  return reportLosses(decodeAs(bytes, encoding), encoding);
}

function reportLosses(text: string, encoding: string): Decoded {
  let losses = 0;
  for (let at = text.indexOf('\uFFFD'); at >= 0; at = text.indexOf('\uFFFD', at + 1)) losses++;
  if (losses <= TOLERATED_LOSSES) return { text, encoding };
  return { text, encoding, warning: `${losses} characters are not valid ${encoding} and were replaced with U+FFFD.` };
}
