import type { BlockKind, Nesting } from './block.js';

/** The place of one block in the tree. Finding segments is cheap; only those that are wanted get written. */
export interface Segment {
  kind: BlockKind;
  /** The nearest block-level element: the heading, `pre` or data table itself, or the one around a run of text. */
  element: number;
  /** The segment holds the nodes from `start` up to `end`, less the skipped ones. */
  start: number;
  end: number;
  level?: number;
  nest?: Nesting[];
}
