import { Tag, tagSet } from '../html/tag.js';
import type { Tree } from '../html/tree.js';
import { classOf, findBelow, nextSibling, opens } from './nodes.js';

/** Editors and highlighters that build a listing from `div`s. */
const CONTAINER_CLASS =
  /(?:^|\s)(?:syntaxhighlighter|CodeMirror-code|cm-content|view-lines|ace_text-layer|enlighter|crayon-pre|urvanov-syntax-highlighter-pre|w3-code|codecolorer|geshi)(?:\s|$)/;
const GENERIC_CONTAINER_CLASS = /(?:^|\s)(?:code-?block|highlight|sourceCode|code)(?:\s|$)/i;
export const GUTTER_CLASS =
  /gutter|line-?_?n(?:um|o|r)|(?:^|[\s_-])(?:ln|lnt|nums?|gl|lnr)(?:\s|$)|ln-numbers|blob-num|select-none|numbering/i;
export const LINE_CLASS = /(?:^|\s)(?:(?:[\w-]{0,24}code|token|cm|ec|view|giallo|ace)[-_])?line(?:\s|$)/;
export const LINE_TAGS = tagSet(Tag.Div, Tag.P, Tag.Li, Tag.Tr, Tag.Pre);
const KEEPS_SPACING = /white-space\s*:\s*(?:pre|break-spaces)/;
const NEVER_WRAPS = /white-space\s*:\s*pre(?![\w-])/;
const MONOSPACE = /font-family\s*:[^;]{0,200}(?:monospace|courier|consolas|menlo)/i;

/** Whether an inline style makes a listing of an element's lines. */
export function isStyledAsCode(tree: Tree, node: number, style: string): boolean {
  const isMonospace = MONOSPACE.test(style);
  if (!isMonospace) {
    // Word processors put this style on tabs and, with a fallback that wraps, on all their prose.
    const neverWraps = NEVER_WRAPS.test(style) && !style.includes('pre-wrap');
    return neverWraps && findBelow(tree, node, 1, (first) => /\S *\n\s*\S/.test(tree.text(first).slice(0, 1000))) >= 0;
  }
  const keepsSpacing = KEEPS_SPACING.test(style);
  if (keepsSpacing && tree.tags[node] === Tag.Div) return true;
  return (keepsSpacing || /code/i.test(classOf(tree, node))) && breaksLines(tree, node, keepsSpacing);
}

function breaksLines(tree: Tree, root: number, newlinesCount: boolean): boolean {
  const breaks = (node: number): boolean =>
    tree.tags[node] === Tag.Br || (newlinesCount && tree.tags[node] === Tag.Text && tree.text(node).includes('\n'));
  return findBelow(tree, root, 64, breaks) >= 0;
}

/** Whether an element holds only the line numbers of the listing beside it. */
export function isGutterBeside(tree: Tree, node: number, classes: string): boolean {
  if (!GUTTER_CLASS.test(classes)) return false;
  const next = nextSibling(tree, node);
  const precedesCode =
    next >= 0 && (tree.tags[next] === Tag.Pre || holdsCode(tree, next) || CONTAINER_CLASS.test(classOf(tree, next)));
  return (precedesCode || followsListing(tree, node)) && firstNonNumber(tree, node) < 0;
}

function followsListing(tree: Tree, node: number): boolean {
  const pre = findBelow(tree, tree.parents[node], 12, (below) => tree.tags[below] === Tag.Pre);
  return pre >= 0 && nextSibling(tree, pre) === node;
}

function holdsCode(tree: Tree, node: number): boolean {
  return findBelow(tree, node, 6, (below) => tree.tags[below] === Tag.Pre || tree.tags[below] === Tag.Code) >= 0;
}

export function isCodeContainer(tree: Tree, node: number, classes: string): boolean {
  if (tree.tags[node] !== Tag.Div) return false;
  if (CONTAINER_CLASS.test(classes)) return true;
  if (!GENERIC_CONTAINER_CLASS.test(classes)) return false;
  const first = tree.isBlank(node + 1) ? node + 2 : node + 1;
  if (first >= tree.ends[node]) return false;
  return KEEPS_SPACING.test(tree.attribute(node, 'style') ?? '') || LINE_CLASS.test(classOf(tree, first));
}

/** Whether a `code` element outside any `pre` shows lines of its own. */
export function standsAsBlock(tree: Tree, code: number): boolean {
  const style = tree.attribute(code, 'style') ?? '';
  if (/display\s*:\s*block/.test(style)) return true;
  const hasLineTags = findBelow(tree, code, 64, (node) => LINE_TAGS[tree.tags[node]] === 1) >= 0;
  if (hasLineTags) return true;
  const parent = tree.parents[code];
  const keepsSpacing = KEEPS_SPACING.test(style) || /whitespace-pre|hljs|language-|block/.test(classOf(tree, code));
  const next = nextSibling(tree, code);
  const standsAlone = opens(tree, parent, code) && next < 0;
  const isInSentence = next >= 0 && tree.tags[next] === Tag.Text;
  if (!keepsSpacing && isInSentence) return false;
  const newlinesCount = KEEPS_SPACING.test(style) || (standsAlone && (keepsSpacing || tree.tags[parent] === Tag.Div));
  return breaksLines(tree, code, newlinesCount);
}

/** Whether a table is a listing beside its line numbers. */
export function isCodeTable(tree: Tree, table: number): boolean {
  const cell = findBelow(tree, table, 8, (node) => tree.tags[node] === Tag.Td || tree.tags[node] === Tag.Th);
  const next = cell < 0 || tree.tags[cell] === Tag.Th ? -1 : nextSibling(tree, cell);
  if (next < 0 || nextSibling(tree, next) >= 0) return false;
  const holdsPre = findBelow(tree, next, 6, (below) => tree.tags[below] === Tag.Pre) >= 0;
  const isNamed =
    GUTTER_CLASS.test(classOf(tree, cell)) && (/code|line|content/i.test(classOf(tree, next)) || holdsCode(tree, next));
  const isOneRow = nextSibling(tree, tree.parents[cell]) < 0;
  return (
    (isNamed || (holdsPre && (isOneRow || /code|highlight/i.test(classOf(tree, table))))) &&
    firstNonNumber(tree, cell) < 0
  );
}

/** The first node in a subtree that is a table, or text other than line numbers; else -1. */
export function firstNonNumber(tree: Tree, root: number): number {
  const isNonNumber = (node: number): boolean =>
    tree.tags[node] === Tag.Table || (tree.tags[node] === Tag.Text && /[^\d\s.:|]/.test(tree.text(node)));
  return findBelow(tree, root, tree.size, isNonNumber);
}
