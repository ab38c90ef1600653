import { Attributes } from './attributes.js';
import { limitDepth } from './depth-limit.js';
import { Draft } from './draft.js';
import { FlatTree } from './flat-tree.js';
import { Names } from './names.js';
import { tokenize } from './tokenize.js';
import type { Tree } from './tree.js';
import { TreeBuilder } from './tree-builder.js';

/** Parses a document or a fragment as a browser would. The tree always has `html`, `head` and `body`. */
export function parseHtml(html: string): Tree {
  const source = html.startsWith('\uFEFF') ? html.slice(1) : html;
  const draft = new Draft(source);
  const names = new Names();
  const attributes = new Attributes(source);
  const builder = new TreeBuilder(source, draft, names, attributes);
  tokenize(source, attributes, builder);
  builder.startBody();
  return new FlatTree(limitDepth(draft.layOut()), source, draft.strings, names, attributes);
}
