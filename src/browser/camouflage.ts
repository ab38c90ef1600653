import type { Box } from '../extract/marks.js';
import type { ShownNode } from './capture.js';

const NO_COLOR = 'rgba(0, 0, 0, 0)';
const PAPER = 'rgb(255, 255, 255)';

/** Each check looks at everything that is painted, so their number is bounded. */
const MAX_CHECKS = 500;

const pictures = new Set(['img', 'svg', 'canvas', 'video', 'iframe']);

/** Makes a test for text in the very colour of its background. In doubt, the text counts as readable. */
export function camouflageCheck(nodes: ShownNode[]): (node: ShownNode) => boolean {
  const painted = nodes.filter((node) => paintOf(node) !== NO_COLOR);
  const grounds = new Map<ShownNode, { color: string; painter: ShownNode }>();
  for (const node of nodes) {
    const color = paintOf(node);
    const ground = color === NO_COLOR ? grounds.get(node.parent as ShownNode) : { color, painter: node };
    if (ground) grounds.set(node, ground);
  }

  let checks = 0;
  return (node) => {
    const { name, layout } = node;
    if (name !== '#text' || !layout || !/\S/.test(node.text) || layout.style['text-shadow'] !== 'none') return false;
    const { color = PAPER, painter } = grounds.get(node) ?? {};
    if (layout.style.color !== color || ++checks > MAX_CHECKS) return false;
    // Text may stick out of its ground, or lie over a picture that is placed behind it.
    if (painter?.layout && !overlap(painter.layout.box, layout.box)) return false;
    const covered = new Set<ShownNode>();
    for (let above = painter?.parent; above; above = above.parent) covered.add(above);
    return painted.every(
      (other) => covered.has(other) || paintOf(other) === color || !overlap(other.layout?.box as Box, layout.box),
    );
  };
}

function paintOf({ name, layout }: ShownNode): string {
  if (!layout || name.startsWith('#')) return NO_COLOR;
  return pictures.has(name) || layout.style['background-image'] !== 'none'
    ? 'picture'
    : layout.style['background-color'];
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
