/** The standard looks at 1,024 bytes, but browsers also obey a declaration further into the head. */
const PRESCAN_BYTES = 65_536;

const MARKS: [string, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

const CHARSET = /charset\s{0,9}=\s{0,9}["']?\s{0,9}([\w:.-]+)/i;
const XML_DECLARATION = /^\s*<\?xml[^>]{1,99}?encoding\s*=\s*["']([\w:.-]+)/;
const COMMENT_OR_META = /<!--[\s\S]*?(?:-->|$)|<meta[\s/][^<>]*/gi;

export function headerLabel(contentType: string | undefined): string | undefined {
  return CHARSET.exec(contentType ?? '')?.[1];
}

export function xmlLabel(bytes: Buffer): string | undefined {
  return XML_DECLARATION.exec(bytes.toString('latin1', 0, 256))?.[1];
}

export function metaLabel(bytes: Buffer): string | undefined {
  for (const [token] of bytes.toString('latin1', 0, PRESCAN_BYTES).matchAll(COMMENT_OR_META)) {
    if (token.startsWith('<!') || /\s(?:name|property)\s?=/i.test(token)) continue;
    const label = CHARSET.exec(token)?.[1];
    if (label !== undefined) return label;
  }
  return undefined;
}

/** The bytes after any byte order mark, and the encoding that the mark names. */
export function splitMark(input: Uint8Array): { bytes: Buffer; marked?: string } {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const found = MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  return found === undefined ? { bytes } : { bytes: bytes.subarray(found[1].length), marked: found[0] };
}
