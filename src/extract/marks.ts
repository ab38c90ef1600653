import type { Tree } from '../html/tree.js';

/** A snapshot's own attributes start with this, and it drops any such attribute that the page had. */
export const MARK_PREFIX = 'data-pageskim-';

/** On the topmost element that is out of sight with all that it holds. */
export const HIDDEN_MARK = `${MARK_PREFIX}hidden`;

/** Where an element lies on the page, in CSS pixels: `x y width height`. */
export const BOX_MARK = `${MARK_PREFIX}box`;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Any page can write this attribute, so it means something only in a snapshot. */
export function markedBox(tree: Tree, element: number): Box | undefined {
  const mark = tree.attribute(element, BOX_MARK);
  if (mark === undefined) return undefined;
  const [x, y, width, height] = mark.split(' ').map(Number);
  return { x, y, width, height };
}
