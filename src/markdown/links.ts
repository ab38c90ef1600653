import type { Block } from './block.js';
import { Side, sideOf } from './emphasis.js';
import { escapeLineStart } from './escape.js';
import { type FoundLink, scanInline, stripInline, urlOf } from './scan.js';

export interface MarkdownLink {
  url: string;
  /** The label, or an image's description, without markup. */
  text: string;
  image: boolean;
}

/** Keeps two delimiters apart, or a delimiter from a letter, and shows nothing. */
const SPACER = '<!-- -->';
const MAX_LABEL_CHARACTERS = 2000;

function holdsLinks({ kind, markdown }: Block): boolean {
  return kind !== 'code' && kind !== 'math' && (markdown.includes('](') || markdown.includes('<http'));
}

function describe(markdown: string, link: FoundLink): MarkdownLink {
  const label = markdown.slice(link.labelStart, Math.min(link.labelEnd, link.labelStart + MAX_LABEL_CHARACTERS));
  const text = link.labelStart === link.urlStart ? label : stripInline(label).replace(/\s+/g, ' ').trim();
  return { url: urlOf(markdown, link), text, image: link.image };
}

/** A block's links and images, in order. */
export function listLinks(block: Block): MarkdownLink[] {
  if (!holdsLinks(block)) return [];
  const { links } = scanInline(block.markdown);
  return links.sort((a, b) => a.start - b.start).map((link) => describe(block.markdown, link));
}

/**
 * The block without the chosen links and images. A link leaves its label and an image nothing, so the Markdown
 * may become empty. A URL that is its own label stays.
 */
export function dropLinks<Kept extends Block>(block: Kept, drop: (link: MarkdownLink) => boolean): Kept {
  if (!holdsLinks(block)) return block;
  const { markdown } = block;
  const cuts: [number, number][] = [];
  let droppedImage: FoundLink | undefined;
  for (const link of scanInline(markdown).links) {
    if (link.labelStart === link.urlStart) continue;
    const isEmptied = droppedImage?.start === link.labelStart && droppedImage.end === link.labelEnd;
    if (!isEmptied && !drop(describe(markdown, link))) continue;
    if (link.image) {
      droppedImage = link;
      cuts.push([link.start, link.end]);
    } else cuts.push([link.start, link.labelStart], [link.labelEnd, link.end]);
  }
  if (cuts.length === 0) return block;
  const kept = joinParts(partsBetween(markdown, cuts));
  return { ...block, markdown: block.kind === 'paragraph' ? tidyLines(kept) : kept.trimEnd() };
}

function partsBetween(markdown: string, cuts: [number, number][]): string[] {
  const parts: string[] = [];
  let from = 0;
  for (const [start, end] of cuts.sort((a, b) => a[0] - b[0])) {
    if (start > from) parts.push(markdown.slice(from, start));
    from = Math.max(from, end);
  }
  return from < markdown.length ? [...parts, markdown.slice(from)] : parts;
}

/** Joins what stood around the cuts, so that no new syntax arises where two parts meet. */
function joinParts(parts: string[]): string {
  const joined: string[] = [];
  let delimiters = 0;
  for (const part of parts) {
    const [left, right] = meet(joined.pop() ?? '', part, delimiters % 2 === 0);
    delimiters += part.replace(/\\./g, '').match(/\*+|~~/g)?.length ?? 0;
    // A short part is joined to the one before, so that the next seam sees enough of its left side.
    if (right.length < 8 && left.length < 64) joined.push(left + right);
    else joined.push(left, right);
  }
  return joined.join('');
}

function meet(left: string, right: string, leftIsClosed: boolean): [string, string] {
  const tail = left.slice(-8).replace(/\\[\\*~`<!&\]]/g, '..');
  const last = tail.at(-1) ?? '';
  const [, inner, closing] = /([^*~]?)([*~]*)$/.exec(tail) as string[];
  const [, opening, next] = /^([*~]*)(.?)/s.exec(right) as string[];
  if (last === ' ' && /^ (?! \n)/.test(right)) return [left, right.slice(1)];
  if (last === ' ' && opening && !leftIsClosed && sideOf(next || undefined) !== Side.Word)
    return [left.trimEnd(), right];
  if (closing && !leftIsClosed && !opening && right[0] === ' ') return [left, right.trimStart()];
  if (closing === opening && closing !== '') return [left.slice(0, -closing.length), right.slice(opening.length)];
  if (last === ']' && /^[(:]/.test(right)) return [left, `\\${right}`];
  if ((last === '!' && right[0] === '[') || (last === '&' && /^#?\w+;/.test(right)))
    return [`${left.slice(0, -1)}\\${last}`, right];
  const collides =
    (closing !== '' && opening !== '') || (last === '`' && right[0] === '`') || (last === '[' && right[0] === '^');
  const losesCloser =
    closing !== '' && leftIsClosed && sideOf(inner || undefined) === Side.Punctuation && sideOf(right[0]) === Side.Word;
  const losesOpener =
    opening !== '' &&
    leftIsClosed &&
    sideOf(next || undefined) === Side.Punctuation &&
    sideOf(last || undefined) === Side.Word;
  return [collides || losesCloser || losesOpener ? left + SPACER : left, right];
}

/** A label may now start a line, and a line that held only images is empty. */
function tidyLines(markdown: string): string {
  const task = /^\[[ x]\] /.exec(markdown)?.[0] ?? '';
  const lines = markdown
    .slice(task.length)
    .split('\n')
    .filter((line) => line.trim() !== '');
  const kept = lines
    .map((line) => escapeLineStart(line.trim()) + (line.endsWith('  ') ? '  ' : ''))
    .join('\n')
    .trimEnd();
  return kept && task + kept;
}
