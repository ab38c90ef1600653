import { Tag, tagSet } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { isShadowContent, nextSibling, smallText } from '../../markdown/nodes.js';
import type { ClassIndex } from '../class-index.js';
import { HIDDEN_MARK } from '../marks.js';
import { Concealment, concealmentOf } from './declarations.js';
import { Revealable } from './revealable.js';
import { StyleRules } from './style-rules.js';

/** Class names whose meaning is fixed by convention, so that their style sheet need not be at hand. */
const OFF_SCREEN_CLASS =
  /(?:^|\s)(?:sr-only|(?:u-)?visually-?hidden|screen-reader-(?:text|only)|show-for-sr|element-invisible)(?:\s|$)/;
const FOLDED_CLASS = /(?:^|\s)(?:hidden|hide|d-none|is-hidden|u-hidden)(?:\s|$)/;
const SHOWN_AGAIN_CLASS = /:(?:block|flex|grid|inline|table|contents|not-sr-only)|\bd-(?:sm|md|lg|xl|xxl)-(?!none)/;

const NEVER_SHOWN = tagSet(Tag.Head, Tag.Script, Tag.Style, Tag.Template, Tag.Svg, Tag.Math, Tag.Select);
const NEVER_CONCEALED = tagSet(Tag.Html, Tag.Body, Tag.Img, Tag.Picture);
const INHERITS_INK = tagSet(Tag.Span, Tag.P, Tag.B, Tag.Strong, Tag.I, Tag.Em, Tag.Font, Tag.Small, Tag.Code, Tag.U);
const WAITING_NOTICE = /^.{0,30}(?:loading|fetching|please wait|geladen|lädt|読み込み).{0,40}$/i;
const MAX_ICON_NAME_CHARACTERS = 20;
const MIN_CLOAKED_SHARE = 0.1;
const MIN_UNTITLED_CLOAK_NODES = 500;

function conventionalConcealment(classValue: string): Concealment {
  const concealment = OFF_SCREEN_CLASS.test(classValue)
    ? Concealment.Erased
    : FOLDED_CLASS.test(classValue)
      ? Concealment.Folded
      : Concealment.None;
  return concealment && SHOWN_AGAIN_CLASS.test(classValue) ? Concealment.None : concealment;
}

/** Pages cloak their whole wrapper until scripts have run; that is the page, not something hidden in it. */
function isCloakedPage(tree: Tree, node: number): boolean {
  const [body = 0] = tree.byTag(Tag.Body);
  const share = (tree.ends[node] - node) / (tree.ends[body] - body);
  if (share < MIN_CLOAKED_SHARE) return false;
  const holdsAll = (tag: Tag): boolean => tree.byTag(tag)[0] >= node && (tree.byTag(tag).at(-1) ?? 0) < tree.ends[node];
  if (holdsAll(Tag.Main) || holdsAll(Tag.H1)) return true;
  return share > 0.5 && tree.ends[node] - node > MIN_UNTITLED_CLOAK_NODES;
}

/** Formula renderers hide the MathML, which is the only exact copy, and show a picture or positioned glyphs. */
function wrapsFormula(tree: Tree, node: number): boolean {
  const first = tree.tags[node + 1] === Tag.Text && tree.isBlank(node + 1) ? node + 2 : node + 1;
  return first < tree.ends[node] && tree.tags[first] === Tag.Math && tree.ends[node] - tree.ends[first] <= 1;
}

/** The word that a screen reader gets for a tick, where a table's cell holds nothing else. */
function namesCellIcon(tree: Tree, node: number): boolean {
  const cell = tree.parents[node];
  if (tree.tags[cell] !== Tag.Td || tree.tags[node] !== Tag.Span) return false;
  const text = smallText(tree, cell);
  return text !== undefined && text.length <= MAX_ICON_NAME_CHARACTERS && text === smallText(tree, node);
}

/** React puts a marker before the notice that stands in for content that it streams later. */
function markStreamingFallback(tree: Tree, marker: number, skipped: Uint8Array): void {
  const notice = /B:[\da-f]+$/.test(tree.attribute(marker, 'id') ?? '') ? nextSibling(tree, marker) : -1;
  if (notice >= 0 && WAITING_NOTICE.test(smallText(tree, notice) ?? '')) skipped[notice] = 1;
}

function markInklessText(tree: Tree, node: number, classes: ClassIndex, skipped: Uint8Array): void {
  for (let inner = node + 1; inner < tree.ends[node]; inner++) {
    const tag = tree.tags[inner];
    if (tag === Tag.Text) {
      if (!tree.isBlank(inner)) skipped[inner] = 1;
    } else if (!INHERITS_INK[tag] || classes.ofNode[inner] || tree.attribute(inner, 'style')) {
      inner = tree.ends[inner] - 1;
    }
  }
}

/**
 * Marks in `skipped` what no reader can see or open. Such text is how pages slip instructions to agents.
 * `rendered` says that a browser has marked what the page's external style sheets hide.
 */
export function markHidden(tree: Tree, classes: ClassIndex, skipped: Uint8Array, rendered: boolean): void {
  const rules = new StyleRules(tree, classes);
  const revealable = new Revealable(tree);
  const byConvention = classes.values.map((value) => (rendered ? Concealment.None : conventionalConcealment(value)));
  const keysByClass = classes.values.map((value) => rules.keysAmong(value));

  const concealment = (node: number): Concealment => {
    const style = tree.attribute(node, 'style');
    const inline = style ? concealmentOf(style) : Concealment.None;
    if (inline) return inline;
    if (tree.attribute(node, 'hidden') !== undefined) return Concealment.Folded;
    if (tree.tags[node] === Tag.Dialog && tree.attribute(node, 'open') === undefined) return Concealment.Erased;
    if (rendered) return tree.attribute(node, HIDDEN_MARK) === undefined ? 0 : Concealment.Folded;
    if (style?.includes('display')) return Concealment.None;
    const classPosition = classes.ofNode[node];
    return byConvention[classPosition] || rules.concealment(node, keysByClass[classPosition]);
  };

  const previousSibling = new Int32Array(tree.size).fill(-1);
  for (let node = 1; node < tree.size; node++) {
    const tag = tree.tags[node];
    if (tag === Tag.Text) continue;
    const parent = tree.parents[node];
    const previous = previousSibling[parent];
    previousSibling[parent] = node;
    if (NEVER_SHOWN[tag] && !isShadowContent(tree, node)) {
      if (tag === Tag.Template) markStreamingFallback(tree, node, skipped);
      node = tree.ends[node] - 1;
      continue;
    }
    const found = concealment(node);
    if (!found || NEVER_CONCEALED[tag] || wrapsFormula(tree, node)) continue;
    if (found === Concealment.Erased && namesCellIcon(tree, node)) continue;
    if (isCloakedPage(tree, node)) {
      rules.lift(keysByClass[classes.ofNode[node]]);
      continue;
    }
    if (found === Concealment.Inkless) {
      markInklessText(tree, node, classes, skipped);
      continue;
    }
    if (found === Concealment.Faded && revealable.isAnimated(node)) continue;
    if (found !== Concealment.Erased && revealable.isPanel(node, previous)) continue;
    skipped[node] = 1;
    node = tree.ends[node] - 1;
  }
}
