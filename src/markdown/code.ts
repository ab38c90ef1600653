import { Tag, tagSet } from '../html/tag.js';
import type { Tree } from '../html/tree.js';
import { cleanCode } from './characters.js';
import { classOf, findBelow, isBlankText, nextSibling, opens, smallText } from './nodes.js';

/** Editors and highlighters that build a listing from `div`s. */
const CONTAINER_CLASS =
  /(?:^|\s)(?:syntaxhighlighter|CodeMirror-code|cm-content|view-lines|ace_text-layer|enlighter|crayon-pre|urvanov-syntax-highlighter-pre|w3-code|codecolorer)(?:\s|$)/;
const GENERIC_CONTAINER_CLASS = /(?:^|\s)(?:code-?block|highlight|sourceCode|code)(?:\s|$)/i;
const GUTTER_CLASS =
  /gutter|line-?_?n(?:um|o|r)|(?:^|[\s_-])(?:ln|lnt|nums?|gl|lnr)(?:\s|$)|ln-numbers|blob-num|select-none|numbering/i;
const DEBRIS_CLASS =
  /(?:^|\s)(?:toolbar|copy(?:-?(?:button|btn|code)\S*)?|code-(?:header|toolbar|lang\S*)|hljs-button|enlighter-raw|twoslash-popup\S*|tooltip|linenos?|line-numbers-rows)(?:\s|$)/i;
const LINE_CLASS = /(?:^|\s)(?:(?:code|token|cm|ec|view|giallo)[-_])?line(?:\s|$)/;
const LINE_TAGS = tagSet(Tag.Div, Tag.P, Tag.Li, Tag.Tr, Tag.Pre);
const DEBRIS_TAGS = tagSet(
  Tag.Button,
  Tag.Script,
  Tag.Style,
  Tag.Svg,
  Tag.Template,
  Tag.Textarea,
  Tag.Select,
  Tag.Rt,
  Tag.Rp,
);
const KEEPS_SPACING = /white-space\s*:\s*(?:pre|break-spaces)/;
const MONOSPACE = /font-family\s*:[^;]{0,200}(?:monospace|courier|consolas|menlo)/i;

export function isStyledAsCode(style: string): boolean {
  return KEEPS_SPACING.test(style) && MONOSPACE.test(style);
}

export function isCodeContainer(tree: Tree, node: number, classes: string): boolean {
  if (tree.tags[node] !== Tag.Div) return false;
  if (CONTAINER_CLASS.test(classes)) return findBelow(tree, node, 3, (below) => tree.tags[below] === Tag.Pre) < 0;
  if (!GENERIC_CONTAINER_CLASS.test(classes)) return false;
  const first = isBlankText(tree, node + 1) ? node + 2 : node + 1;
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
  const standsAlone = opens(tree, parent, code) && nextSibling(tree, code) < 0;
  if (!keepsSpacing && !standsAlone) return false;
  const newlinesCount = KEEPS_SPACING.test(style) || (standsAlone && (keepsSpacing || tree.tags[parent] === Tag.Div));
  const breaksLine = (node: number): boolean =>
    tree.tags[node] === Tag.Br || (newlinesCount && tree.tags[node] === Tag.Text && tree.text(node).includes('\n'));
  return findBelow(tree, code, 64, breaksLine) >= 0;
}

/** Whether a table is a listing beside its line numbers. */
export function isCodeTable(tree: Tree, table: number): boolean {
  const cell = findBelow(tree, table, 8, (node) => tree.tags[node] === Tag.Td || tree.tags[node] === Tag.Th);
  const next = cell < 0 || tree.tags[cell] === Tag.Th ? -1 : nextSibling(tree, cell);
  if (next < 0 || nextSibling(tree, next) >= 0) return false;
  const holdsPre = (node: number): boolean => findBelow(tree, node, 6, (below) => tree.tags[below] === Tag.Pre) >= 0;
  const isNamed = GUTTER_CLASS.test(classOf(tree, cell)) && /code|line|content/i.test(classOf(tree, next));
  const isOneRow = nextSibling(tree, tree.parents[cell]) < 0;
  return (isNamed || (isOneRow && holdsPre(next))) && firstNonNumber(tree, cell) < 0;
}

/** The first node in a subtree that is a table, or text other than line numbers; else -1. */
function firstNonNumber(tree: Tree, root: number): number {
  const isNonNumber = (node: number): boolean =>
    tree.tags[node] === Tag.Table || (tree.tags[node] === Tag.Text && /[^\d\s.:|]/.test(tree.text(node)));
  return findBelow(tree, root, tree.size, isNonNumber);
}

function mayBeGutter(tree: Tree, node: number, classes: string): boolean {
  if (tree.tags[node] === Tag.Td) return opens(tree, tree.parents[node], node) && nextSibling(tree, node) >= 0;
  if (tree.tags[node] === Tag.Code || (tree.tags[node] === Tag.Pre && /line-numbers/.test(classes))) return false;
  // Highlighters also call a numeric literal `num`.
  if (classes !== 'num' && GUTTER_CLASS.test(classes)) return true;
  return /user-select\s*:\s*none/.test(tree.attribute(node, 'style') ?? '');
}

function isDebris(tree: Tree, node: number, classes: string): boolean {
  if (DEBRIS_TAGS[tree.tags[node]]) return true;
  return (
    DEBRIS_CLASS.test(classes) &&
    tree.tags[node] !== Tag.Code &&
    !classes.includes('token') &&
    !/^\s*$/.test(smallText(tree, node) ?? 'long')
  );
}

/** A listing's lines, without line numbers, copy buttons and blank lines at either end. */
export function codeText(tree: Tree, skipped: Uint8Array, root: number): string {
  const { tags, ends } = tree;
  const parts: string[] = [];
  const lineEnds: number[] = [];
  let atLineStart = true;
  /** A line element has ended. The newline is written only if the source does not go on with its own. */
  let owesNewline = false;
  let knownText = -1;
  let partsAtLineStart = 0;
  const write = (text: string): void => {
    if (owesNewline && text[0] !== '\n' && text[0] !== '\r') parts.push('\n');
    parts.push(text);
    owesNewline = false;
    atLineStart = text.endsWith('\n');
  };
  for (let node = root + 1; node < ends[root]; ) {
    while (lineEnds.length > 0 && lineEnds[lineEnds.length - 1] <= node) {
      lineEnds.pop();
      owesNewline ||= !atLineStart || parts.length === partsAtLineStart;
    }
    const tag = tags[node];
    let isLeftOut = skipped[node] === 1;
    if (tag === Tag.Text) {
      if (!isLeftOut && !isIndentation(tree, node, root)) write(tree.text(node));
    } else if (tag === Tag.Br) write('\n');
    else if (!isLeftOut) {
      const classes = classOf(tree, node);
      isLeftOut = isDebris(tree, node, classes);
      if (!isLeftOut && node > knownText && mayBeGutter(tree, node, classes) && !LINE_CLASS.test(classes)) {
        knownText = firstNonNumber(tree, node);
        isLeftOut = knownText < 0;
      }
      if (
        !isLeftOut &&
        (LINE_TAGS[tag] || LINE_CLASS.test(classes) || tree.attribute(node, 'data-line') !== undefined)
      ) {
        if (owesNewline || (!atLineStart && LINE_TAGS[tag])) write('\n');
        lineEnds.push(ends[node]);
        partsAtLineStart = parts.length;
      }
    }
    node = isLeftOut ? ends[node] : node + 1;
  }
  return trimBlankLines(cleanCode(parts.join('')));
}

/** Whether a text node only lays out the HTML source of a listing that is built from rows. */
function isIndentation(tree: Tree, text: number, root: number): boolean {
  if (!tree.isBlank(text)) return false;
  const parent = tree.parents[text];
  const parentTag = tree.tags[parent];
  if (parentTag === Tag.Tr || parentTag === Tag.Tbody || parentTag === Tag.Table || parentTag === Tag.Ol) return true;
  if (tree.tags[root] === Tag.Pre || !tree.text(text).includes('\n')) return false;
  const isLast = text + 1 === tree.ends[parent];
  if (!isLast) return LINE_TAGS[tree.tags[text + 1]] === 1;
  return parentTag === Tag.Td || (parentTag === Tag.Div && text > parent + 1);
}

export function trimBlankLines(code: string): string {
  const first = code.search(/\S/);
  return first < 0 ? '' : code.slice(code.lastIndexOf('\n', first) + 1).trimEnd();
}
