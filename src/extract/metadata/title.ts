import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import type { Declarations } from './declarations.js';
import { declaredLine, keyOf, toLine } from './line.js';
import type { Site } from './site.js';
import type { VisibleBlock } from './visible-block.js';

export interface Title {
  text: string | undefined;
  /** The index of the block that shows it, or -1. */
  headline: number;
  /** The part of the `title` element that names the site. */
  sitename: string | undefined;
}

interface DeclaredTitle {
  text: string;
  key: string;
}

const SEPARATOR =
  /( (?:[-–—―‐−·•»«›‹<>~*/\\⋆★☆♥]|::?|--|\/\/|>>|<<) | ?[|｜│]+ ?|(?<=[^\0-\u2fff]) ?[_＿] ?| ?::+ (?=\S))/;
const MAX_HEADLINE_LENGTH = 300;
const MAX_CANDIDATES = 400;
const LEVEL_SCORES = [-0.5, 3, 1, 0.5, 0, 0, 0];
const MIN_HEADLINE_SCORE = 3.5;

/** The headline that a reader sees, where the page's declared titles or its position bear it out; else the declared one. */
export function readTitle(tree: Tree, declared: Declarations, site: Site, blocks: readonly VisibleBlock[]): Title {
  const element = tree.byTag(Tag.Title)[0];
  const windowTitle = element === undefined ? '' : declaredLine(tree.textContent(element));
  const texts = [
    declared.meta('citation_title'),
    declared.property('headline'),
    declared.meta('og:title'),
    declared.meta('twitter:title', 'dc.title', 'dcterms.title', 'title'),
    windowTitle,
  ].filter((text): text is string => !!text);
  const titles = [...new Set(texts)]
    .map((text) => withoutSite(text.slice(0, MAX_HEADLINE_LENGTH * 2), site))
    .filter((text) => !site.isNamed(text))
    .map((text) => ({ text, key: keyOf(text) }))
    .filter(({ key }) => key !== '');

  const headline = findHeadline(tree, blocks, titles, site);
  const text =
    headline >= 0 ? headlineText(blocks[headline]) : titles[0] ? leadingPart(titles[0].text, windowTitle) : texts[0];
  return { text, headline, sitename: sitePart(windowTitle, text, site) };
}

function headlineText({ text }: VisibleBlock): string {
  return toLine(text).replace(/ ?[¶§🔗]$| #$/u, '');
}

function findHeadline(tree: Tree, blocks: readonly VisibleBlock[], titles: DeclaredTitle[], site: Site): number {
  const bodyStart = findBodyStart(blocks);
  let best = -1;
  let bestScore = MIN_HEADLINE_SCORE;
  let candidates = 0;
  let mainAhead = 0;
  for (let index = 0; index < blocks.length && candidates < MAX_CANDIDATES; index++) {
    const block = blocks[index];
    const isNear = index <= bodyStart + 3 && index >= bodyStart - 15;
    const isCandidate = block.level === 1 || (block.level > 0 ? mainAhead < 1500 : isNear);
    if (isCandidate && block.text.length <= MAX_HEADLINE_LENGTH) {
      let score =
        LEVEL_SCORES[block.level] + (isNear ? 1 : 0) + (block.main ? 0.5 : 0) - Math.min(1.5, mainAhead / 1000);
      if (score + 5 > bestScore) {
        candidates++;
        const key = keyOf(block.text);
        score += key === '' ? -9 : 5 * Math.max(0, ...titles.map((title) => agreement(key, title)));
        if (titles.length === 0 && block.level > 0 && block.main && isNear) score += 1.5;
        if (score > bestScore && isMasthead(tree, block, site)) score -= 6;
        if (score > bestScore) {
          best = index;
          bestScore = score;
        }
      }
    }
    if (block.main) mainAhead += block.text.length;
  }
  return best;
}

/** The first main block that is running text, or else the first main block. */
export function findBodyStart(blocks: readonly VisibleBlock[]): number {
  const first = Math.max(
    0,
    blocks.findIndex(({ main }) => main),
  );
  const prose = blocks
    .slice(first, first + 12)
    .findIndex(({ main, level, text }) => main && level === 0 && text.length > 100);
  return first + Math.max(0, prose);
}

/** How well a block's text bears out a declared title, from 0 to 1. */
function agreement(key: string, title: DeclaredTitle): number {
  if (key === title.key) return 1;
  if (title.key.includes(key)) {
    const share = key.length / title.key.length;
    const parts = title.text.split(SEPARATOR).map(keyOf);
    if (title.key.startsWith(key) && parts.length > 1 && isWholeParts(key, parts)) return 0.8 + share * 0.15;
    return parts.includes(key) ? 0.2 + share * 0.7 : share * 0.8;
  }
  return key.includes(title.key) ? (title.key.length / key.length) * 0.8 : 0;
}

function isWholeParts(key: string, parts: string[]): boolean {
  let length = 0;
  return parts.some((part) => {
    length += part.length;
    return length === key.length;
  });
}

/** Whether a heading is the site's name or logo. */
function isMasthead(tree: Tree, block: VisibleBlock, site: Site): boolean {
  if (site.isNamed(block.text)) return true;
  const { node } = block;
  const names = [node, tree.parents[node]].map((at) => `${tree.attribute(at, 'class')} ${tree.attribute(at, 'id')}`);
  if (/(?:site|blog)[-_]?(?:title|name|brand|desc)|logo/i.test(names.join(' ')) && !block.main) return true;
  for (let link = tree.parents[node]; link < Math.min(tree.ends[node], node + 6); link = Math.max(link + 1, node)) {
    const href = tree.tags[link] === Tag.A ? tree.attribute(link, 'href') : undefined;
    if (href !== undefined && /^(?:(?:https?:)?\/\/[^/]+\/?|\/)(?:index\.\w+)?$/.test(href)) return true;
  }
  return false;
}

/** Drops the site's name from either end, with whatever lies beyond it. */
function withoutSite(title: string, site: Site): string {
  const pieces = title.split(SEPARATOR);
  if (pieces.length === 1 || pieces.length > 21) return title;
  for (let at = 2; at < pieces.length; at += 2) {
    const head = pieces.slice(0, at - 1).join('');
    if (site.isNamed(pieces.slice(at).join('')) || site.isNamed(pieces[at])) return head;
    if (site.isNamed(head)) return pieces.slice(at).join('');
  }
  if (site.resembles(pieces[pieces.length - 1])) return pieces.slice(0, -2).join('');
  return site.resembles(pieces[0]) ? pieces.slice(2).join('') : title;
}

/** With no headline to go by, a bar, or a short last part of the `title` element, is taken to set off the site. */
function leadingPart(title: string, windowTitle: string): string {
  const pieces = title.split(SEPARATOR);
  const bar = pieces.findIndex((piece, at) => at % 2 === 1 && /[|｜│]/.test(piece));
  if (bar > 0) {
    const head = pieces.slice(0, bar).join('');
    const longest = pieces.reduce((one, other) => (other.length > one.length ? other : one));
    return longest.length > head.length * 2.5 ? longest : head;
  }
  const head = pieces.slice(0, -2).join('');
  return title === windowTitle && head.length > pieces[pieces.length - 1].length * 0.7 ? head : title;
}

function sitePart(windowTitle: string, title: string | undefined, site: Site): string | undefined {
  const parts = windowTitle.split(SEPARATOR).filter((part, at) => at % 2 === 0 && part !== '');
  if (parts.length < 2) return undefined;
  const titleKey = keyOf(title ?? '');
  const edges = [parts[parts.length - 1], parts[0]];
  const isInTitle = (part: string): boolean => titleKey.includes(keyOf(part));
  return (
    edges.find((part) => site.resembles(part)) ??
    (parts.some(isInTitle) ? edges.find((part) => !isInTitle(part)) : undefined)
  );
}
