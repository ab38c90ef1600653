import { Tag, tagSet } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { classOf, findAbove } from '../../markdown/nodes.js';
import type { ClassIndex } from '../class-index.js';
import { coloursOf, looksAlike } from './declarations.js';

const WHITE_INK = /(?<!-)color\s*:\s*(?:white|#f|rgb\(25)/i;
/** A saved page or a fragment may have lost the style sheet that these classes are for. */
const PAINTING_CLASS = /bg|background|dark|hero|banner|btn|button/i;
const INHERITS_INK = tagSet(Tag.Span, Tag.P, Tag.B, Tag.Strong, Tag.I, Tag.Em, Tag.Font, Tag.Small, Tag.Code, Tag.U);
const MAX_STYLE_CHARACTERS = 300;
const GROUND_DEPTH = 8;

/** This can be known only on a page without style sheets, which could paint behind the text. */
export function isWhiteOnWhite(tree: Tree, node: number, style: string): boolean {
  const ink = WHITE_INK.test(style) ? coloursOf(style).ink : undefined;
  if (ink === undefined) return false;
  const groundOf = (above: number): string | null | undefined => {
    const colour = tree.attribute(above, 'bgcolor');
    if (tree.attribute(above, 'background') !== undefined || PAINTING_CLASS.test(classOf(tree, above))) return null;
    const css = tree.attribute(above, 'style')?.slice(0, MAX_STYLE_CHARACTERS) ?? '';
    return /position/.test(css) ? null : coloursOf(colour ? `background:${colour};${css}` : css).ground;
  };
  const painted = findAbove(
    tree,
    node,
    GROUND_DEPTH,
    (above) => tree.tags[above] === Tag.Html || groundOf(above) !== undefined,
  );
  const ground = painted < 0 ? null : groundOf(painted);
  return looksAlike(ink, ground === undefined ? '#ffffff' : ground);
}

export function hasStyleSheets(tree: Tree): boolean {
  const isSheet = (link: number): boolean => /stylesheet|preload/i.test(tree.attribute(link, 'rel') ?? '');
  return tree.byTag(Tag.Style).length + tree.byTag(Tag.Script).length > 0 || tree.byTag(Tag.Link).some(isSheet);
}

/** Marks the text that inherits an invisible size or colour: a style sheet may give either back to a child. */
export function markInklessText(
  tree: Tree,
  node: number,
  classes: ClassIndex,
  skipped: Uint8Array,
  isUnstyled: boolean,
): void {
  for (let inner = node + 1; inner < tree.ends[node]; inner++) {
    const tag = tree.tags[inner];
    if (tag === Tag.Text) {
      if (!tree.isBlank(inner)) skipped[inner] = 1;
    } else if (
      tree.attribute(inner, 'style') ||
      (isUnstyled ? tag === Tag.A || tag === Tag.Font : !INHERITS_INK[tag] || classes.ofNode[inner])
    ) {
      inner = tree.ends[inner] - 1;
    }
  }
}
