import { invalidArgument } from '../../errors.js';
import { decodeText } from '../../html/decode.js';

const MAX_LINE_LENGTH = 16 * 1024 * 1024;
const [CR, LF] = [13, 10];

const notText = /^(PK\p{Cc}\p{Cc}|ÐÏ\p{Cc}à|%PDF-|\{\\rtf|\p{Cc}\u008b)/u;

/** The lines of a text in any usual encoding and with any line ends, in groups as they arrive. */
export async function* textLines(source: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let rest = '';
  let afterReturn = false;
  for await (const piece of decodePieces(source)) {
    // A CRLF may be split between two pieces.
    const text: string = afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    if (piece) afterReturn = piece.endsWith('\r');
    const lines = text.split(/\r\n?|\n/);
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    checkLength(rest.length);
    if (lines.length > 0) yield lines;
  }
  if (rest) yield [rest];
}

async function* decodePieces(source: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let utf16: TextDecoder | null | undefined;
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of source) {
    held = Buffer.concat([held, chunk]);
    checkLength(held.length);
    const end = Math.max(held.lastIndexOf(LF), held.lastIndexOf(CR)) + 1;
    if (utf16 === undefined && end > 0 && held.length > 3) utf16 = utf16Decoder(held);
    if (utf16 === undefined) continue;
    // In every other encoding, whole lines can be decoded by themselves.
    yield utf16 ? utf16.decode(held, { stream: true }) : decodeText(held.subarray(0, end)).text;
    held = held.subarray(utf16 ? held.length : end);
  }
  if (utf16 === undefined) utf16 = utf16Decoder(held);
  yield utf16 ? utf16.decode(held) : decodeText(held).text;
}

function utf16Decoder(start: Buffer): TextDecoder | null {
  if (notText.test(start.toString('latin1', 0, 8))) {
    throw invalidArgument('The list of URLs is not a text file.', 'Save it as plain text or CSV, or unpack it first.');
  }
  const { encoding } = decodeText(start);
  return encoding.startsWith('utf-16') ? new TextDecoder(encoding) : null;
}

function checkLength(length: number): void {
  if (length <= MAX_LINE_LENGTH) return;
  throw invalidArgument('The list of URLs has a line of over 16 MB.', 'Put each URL on a line of its own.');
}
