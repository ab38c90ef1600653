import { keyOf } from './line.js';
import type { Site } from './site.js';

const SEPARATOR =
  /( (?:[-–—―‐−－／·•»«›‹<>~*/\\⋆★☆♥]|::?|--|\/\/|>>|<<) | ?[|｜│￨┃]+ ?|(?<=[^\0-\u2fff]) ?[_＿] ?| ?::+ )/;
const BAR = /[|｜│￨┃]/;
const LOOSE_SPLITS = [
  /^([^:：]{2,40})[:：] ?(.+)/,
  /^【(.{2,40}?)】 ?(.+)/,
  /^(.+?) ?[(（【]([^(（【]{2,40})[)）】]$/,
  /^(.*[\u3001-\u9fff])[-：／―－\u3000 ]+(.{2,40})$/,
];
const MAX_PIECES = 21;

/** The parts of a title between its separators. */
export function partsOf(title: string): string[] {
  return title.split(SEPARATOR).filter((part, at) => at % 2 === 0 && part !== '');
}

/** Drops the site's name from either end, with whatever lies beyond it. */
export function withoutSite(title: string, site: Site): string {
  const pieces = title.split(SEPARATOR);
  if (pieces.length > MAX_PIECES) return title;
  for (let at = 2; at < pieces.length; at += 2) {
    const head = pieces.slice(0, at - 1).join('');
    const tail = pieces.slice(at).join('');
    if (site.isNamed(tail) || site.isNamed(pieces[at])) return head;
    if (site.isNamed(head)) return tail;
  }
  if (pieces.length > 1 && site.resembles(pieces[pieces.length - 1])) return pieces.slice(0, -2).join('');
  return splitAtName(title, site)?.rest ?? title;
}

/** Signs that titles also use in themselves part them only where one side is the site's name. */
function splitAtName(title: string, site: Site): { name: string; rest: string } | undefined {
  for (const pattern of LOOSE_SPLITS) {
    const [, head, tail] = pattern.exec(title) ?? [];
    if (head === undefined) continue;
    if (site.isNamed(head)) return { name: head, rest: tail };
    if (site.isNamed(tail)) return { name: tail, rest: head };
  }
  return undefined;
}

/** Drops what a bar sets off, which is a section or a slogan if it is not the site. */
export function beforeBar(title: string): string {
  const [first, ...others] = title.split(BAR).map((part) => part.trim());
  return others.find((part) => part.length > first.length * 2.5) ?? first;
}

/** Drops the last part, which by custom is the site, unless it is much the longer. */
export function withoutLastPart(title: string): string {
  const pieces = title.split(SEPARATOR);
  const head = pieces.slice(0, -2).join('');
  return head.length > pieces[pieces.length - 1].length * 0.7 ? head : title;
}

/** A declared site name without the slogan or the page's title that some sites add to it. */
export function withoutSlogan(name: string, title: string): string {
  const parts = partsOf(name);
  return (parts.length > 1 && parts.find((part) => keyOf(part) !== keyOf(title))) || name;
}

/** The part of a window title that names the site. */
export function sitePart(windowTitle: string, title: string, site: Site): string | undefined {
  const parts = partsOf(windowTitle);
  const titleKey = keyOf(title);
  if (parts.length < 2) {
    const [, head = '', tail] = /^(.+)／(.{2,40})$/.exec(windowTitle) ?? [];
    return splitAtName(windowTitle, site)?.name ?? (keyOf(head) === titleKey ? tail : undefined);
  }
  const isInTitle = (part: string): boolean => titleKey.includes(keyOf(part));
  const edges = [parts[parts.length - 1], parts[0]];
  const named = edges.find((part) => site.resembles(part));
  return named ?? (parts.some(isInTitle) ? edges.find((part) => !isInTitle(part)) : undefined);
}
