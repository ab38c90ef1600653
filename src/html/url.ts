import { Tag } from './tag.js';
import type { Tree } from './tree.js';

/** Every relative link repeats the base. */
const MAX_BASE_CHARS = 2048;

/** The absolute URL that a reference means, of any scheme; undefined if it is malformed, or relative with no base. */
export function resolveUrl(reference: string, base?: string): string | undefined {
  return URL.parse(reference, base)?.href;
}

/** What a document's relative references resolve against: its first `base href`, else its own URL. */
export function baseUrl(tree: Tree, url?: string): string | undefined {
  for (const node of tree.byTag(Tag.Base)) {
    const href = tree.attribute(node, 'href');
    if (href === undefined || href.length > MAX_BASE_CHARS) continue;
    const base = resolveUrl(href, url);
    return base !== undefined && /^(?:https?|file):/.test(base) ? base : url;
  }
  return url;
}
