import { parseHtmlBytes } from './parse.js';
import { Tag } from './tag.js';
import type { Tree } from './tree.js';
import { baseUrl, resolveUrl } from './url.js';

export interface Refresh {
  /** Absolute, http or https. */
  url: string;
  delaySeconds: number;
}

/** A page that only forwards its reader says so near its start. */
const SCANNED_BYTES = 32_768;
const MENTIONS_REFRESH = /http-equiv\s{0,9}=\s{0,9}["']?\s{0,9}refresh/i;
const DELAY_AND_TARGET = /^(\d+|(?=\.))[\d.]*(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?(.+)$/is;

/** Where a document's `<meta http-equiv="refresh">` leads, unless that is the document itself. */
export function metaRefresh(bytes: Uint8Array, url: string, contentType?: string): Refresh | undefined {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.byteLength, SCANNED_BYTES));
  const isUtf16 = start.subarray(0, 8).includes(0);
  if (!isUtf16 && !MENTIONS_REFRESH.test(start.toString('latin1'))) return undefined;

  const { tree } = parseHtmlBytes(start, contentType);
  const meta = tree.byTag(Tag.Meta).find((node) => isRefresh(tree, node));
  const content = meta === undefined ? undefined : tree.attribute(meta, 'content');
  const [, delay, reference] = DELAY_AND_TARGET.exec(content?.trim() ?? '') ?? [];
  if (reference === undefined || /^url\s*=$/i.test(reference)) return undefined;

  const target = resolveUrl(unquote(reference), baseUrl(tree, url));
  if (target === undefined || !/^https?:/.test(target)) return undefined;
  return target.split('#')[0] === resolveUrl(url)?.split('#')[0] ? undefined : { url: target, delaySeconds: +delay };
}

/** A refresh inside `noscript` leads to a page that asks for scripts, not to the content. */
function isRefresh(tree: Tree, meta: number): boolean {
  if (tree.attribute(meta, 'http-equiv')?.trim().toLowerCase() !== 'refresh') return false;
  for (let node = meta; node > 0; node = tree.parents[node]) {
    if (tree.tags[node] === Tag.Noscript || tree.tags[node] === Tag.Template) return false;
  }
  return true;
}

function unquote(reference: string): string {
  const quote = reference[0];
  return quote === '"' || quote === "'" ? reference.split(quote)[1] : reference;
}
