import { isAscii, transcode } from 'node:buffer';

export interface Utf8Census {
  /** Well-formed sequences of more than one byte. */
  valid: number;
  strayBytes: number;
}

/** Decodes bytes that are known to be valid. Going through UTF-16 is faster than V8's own decoder. */
export function decodeValidUtf8(bytes: Buffer): string {
  return isAscii(bytes) ? bytes.toString('latin1') : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');
}

/** The length of the well-formed sequence that begins with the high byte at `at`, or 0. */
function sequenceLength(bytes: Buffer, at: number): number {
  const lead = bytes[at];
  // In a page with errors, 0xDF is a German ß before a quotation mark far more often than it begins N'Ko.
  if (lead < 0xc2 || lead > 0xf4 || lead === 0xdf) return 0;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let offset = 1; offset < length; offset++) {
    if ((bytes[at + offset] & 0xc0) !== 0x80) return 0;
  }
  return length;
}

export function takeUtf8Census(bytes: Buffer): Utf8Census {
  const census = { valid: 0, strayBytes: 0 };
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < 0x80) continue;
    const length = sequenceLength(bytes, at);
    if (length === 0) {
      census.strayBytes++;
    } else {
      census.valid++;
      at += length - 1;
    }
  }
  return census;
}

/**
 * Decodes UTF-8 into which Western text was pasted unconverted. `western` holds the characters of the bytes from
 * 0x80. A character that was cut short becomes U+FFFD, as in a browser.
 */
export function decodeMixedUtf8(bytes: Buffer, strayBytes: number, western: string): string {
  const spellings = [...western].map((character) => Buffer.from(character));
  const mended = Buffer.allocUnsafe(bytes.length + strayBytes * 2);
  let size = 0;
  for (let at = 0; at < bytes.length; ) {
    const length = bytes[at] < 0x80 ? 1 : sequenceLength(bytes, at) || cutSequenceLength(bytes, at);
    if (length === 0) for (const byte of spellings[bytes[at++] - 0x80]) mended[size++] = byte;
    else for (const end = at + length; at < end; at++) mended[size++] = bytes[at];
  }
  return mended.toString('utf8', 0, size);
}

/** The length of what is left of a character of three or four bytes, or 0 if the byte is more likely a letter. */
function cutSequenceLength(bytes: Buffer, at: number): number {
  if (bytes[at] < 0xe0 || bytes[at] > 0xf4) return 0;
  let length = 1;
  while ((bytes[at + length] & 0xc0) === 0x80) length++;
  const followsWideCharacter = bytes[at - 3] >= 0xe0 && sequenceLength(bytes, at - 3) === 3;
  return length > 1 || followsWideCharacter ? length : 0;
}
