import type { Box } from '../extract/marks.js';
import { camouflageCheck } from './camouflage.js';
import type { ShownNode, Style } from './capture.js';

/** What an element passes down to everything in it. */
interface Surroundings {
  transparent: boolean;
  /** The element that cuts its content down to nothing. */
  clipper: ShownNode | null;
  /** In a pane or carousel, where content beyond the page's edge can be brought into view. */
  movable: boolean;
  /** In something that the reader can open, or that has no layout of its own, and that is shown or not as a whole. */
  wholeShown?: boolean;
}

const PAGE: Surroundings = { transparent: false, clipper: null, movable: false };

const MIN_FONT_PX = 2;
const FAR_RIGHT_PX = 8000;

const notContent = new Set(['head', 'script', 'style', 'noscript', 'template']);
const wholes = new Set(['svg', 'math', 'select', 'textarea', 'canvas', 'video', 'audio', 'object']);

/** The topmost nodes that are out of sight with all their content. A wrapper that is merely left empty is not one. */
export function hiddenNodes(nodes: ShownNode[]): Set<ShownNode> {
  const unseen: ShownNode[] = [];
  const withContent = new Set<ShownNode>();
  const withSeen = new Set<ShownNode>();
  const mark = (set: Set<ShownNode>, leaf: ShownNode): void => {
    for (let node: ShownNode | null = leaf; node && !set.has(node); node = node.parent) set.add(node);
  };
  const blendsIn = camouflageCheck(nodes);
  const inside = new Map<ShownNode | null, Surroundings>([[null, PAGE]]);

  for (const node of nodes) {
    const around = inside.get(node.parent);
    if (!around || notContent.has(node.name)) continue;
    const own = node.name === '#text' ? around : surroundingsIn(node, around);
    if (node.children.length > 0) inside.set(node, own);
    const seen = isSeen(node, own) && !blendsIn(node);
    if (!seen) unseen.push(node);
    if (!isContent(node)) continue;
    mark(withContent, node);
    if (seen) mark(withSeen, node);
  }
  // A page with nothing to see is waiting to be revealed, and its text is better than none.
  if (withSeen.size === 0) return withSeen;
  return topmost(nodes, new Set(unseen.filter((node) => withContent.has(node) && !withSeen.has(node))));
}

function topmost(nodes: ShownNode[], chosen: Set<ShownNode>): Set<ShownNode> {
  const covered = new Set<ShownNode | null>();
  for (const node of nodes) {
    if (covered.has(node.parent)) chosen.delete(node);
    if (covered.has(node.parent) || chosen.has(node)) covered.add(node);
  }
  return chosen;
}

function isContent({ name, text }: ShownNode): boolean {
  return name === '#text' ? /\S/.test(text) : name === 'img' || name === 'math';
}

function surroundingsIn(element: ShownNode, around: Surroundings): Surroundings {
  if (!element.layout || around.wholeShown !== undefined) return around;
  const { style, box } = element.layout;
  const isPage = element.name === 'html' || element.name === 'body';
  const escapes = style.position === 'fixed' || (style.position === 'absolute' && isStatic(around.clipper));
  const own: Surroundings = {
    // What has a transition is about to fade in.
    transparent: around.transparent || (style.opacity === '0' && style['transition-duration'] === '0s'),
    clipper: !isPage && clipsAll(style, box) ? element : escapes ? null : around.clipper,
    movable: around.movable || (!isPage && moves(style)),
  };
  const opens = element.name === 'details' && !element.attributes.has('open');
  const isFindable = element.attributes.get('hidden') === 'until-found';
  if (opens || isFindable || wholes.has(element.name)) own.wholeShown = isSeen(element, own);
  return own;
}

function isStatic(element: ShownNode | null): boolean {
  return element?.layout?.style.position === 'static';
}

function clipsAll(style: Style, { width, height }: Box): boolean {
  if (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) && style.position === 'absolute') return true;
  if (/^inset\((50|100)%\)$/.test(style['clip-path'])) return true;
  if (style.display === 'inline') return false;
  const cuts = (overflow: string): boolean => overflow !== 'visible' && overflow !== '';
  return (width <= 1 && cuts(style['overflow-x'])) || (height <= 1 && cuts(style['overflow-y']));
}

function moves(style: Style): boolean {
  return /auto|scroll/.test(style['overflow-x'] + style['overflow-y']) || style.transform.startsWith('matrix');
}

function isSeen({ name, layout }: ShownNode, around: Surroundings): boolean {
  if (name === '#document') return true;
  // Typeset formulas keep their source in a copy that is hidden from the eye.
  if (name === 'math' && layout) return true;
  if (around.wholeShown !== undefined) return around.wholeShown;
  if (!layout || around.transparent || around.clipper || layout.style.visibility !== 'visible') return false;
  if (name === '#text' && Number.parseFloat(layout.style['font-size']) < MIN_FONT_PX) return false;
  const { x, y, width, height } = layout.box;
  return around.movable || (x + width >= 0 && y + height >= 0 && x < FAR_RIGHT_PX);
}
