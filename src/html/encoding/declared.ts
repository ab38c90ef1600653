/** The standard looks at 1,024 bytes, but browsers also obey a declaration further into the head. */
const PRESCAN_BYTES = 65_536;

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

/** The encoding that a byte order mark names, and the mark's length. */
export function byteOrderMark(bytes: Buffer): { encoding: string; length: number } | undefined {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return { encoding: 'utf-8', length: 3 };
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { encoding: 'utf-16le', length: 2 };
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return { encoding: 'utf-16be', length: 2 };
  return undefined;
}
