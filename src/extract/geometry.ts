import { Tag } from '../html/tag.js';
import type { Tree } from '../html/tree.js';
import type { Segment } from '../markdown/segment.js';
import { type Box, markedBox } from './marks.js';

interface Placed extends Box {
  /** The segment's position in the document. */
  index: number;
  characters: number;
}

/** The blocks that share a left and a right edge. */
interface Column {
  left: number;
  right: number;
  characters: number;
  blocks: Placed[];
}

/** What a block's place multiplies its odds by. */
const ODDS = { column: 12, sidebar: 1 / 200, band: 1 / 12 };

const EDGE_TOLERANCE_PX = 24;
const MIN_COLUMN_SHARE_OF_WIDTH = 0.3;
const MAX_SIDEBAR_SHARE_OF_COLUMN = 0.6;
const MIN_SHARE_OF_TEXT = 0.15;
const COLUMNS_TRIED = 3;

/**
 * Adjusts the probabilities of a rendered page whose markup does not say where its content is. If it is laid out as
 * a wide column with narrow ones beside it, the wide one gains, and the sidebars and the bands above and below lose.
 */
export function applyGeometry(
  tree: Tree,
  segments: readonly Segment[],
  texts: readonly string[],
  probabilities: Float32Array,
): void {
  const page = markedBox(tree, tree.byTag(Tag.Html)[0]);
  if (!page || hasLandmark(tree, segments, texts)) return;
  const blocks = place(tree, segments, texts);
  const scale = ({ index }: Placed, odds: number): void => {
    const gained = probabilities[index] * odds;
    probabilities[index] = gained / (gained + 1 - probabilities[index]);
  };

  for (const column of centralColumns(blocks, page.width)) {
    const sidebars = new Set(sidebarsOf(column, blocks));
    if (sidebars.size === 0) continue;
    const { top, bottom } = extent(column.blocks);
    for (const block of blocks) {
      const level = block.y < bottom && block.y + block.height > top;
      if (sidebars.has(block)) scale(block, ODDS.sidebar);
      else if (isWithin(block, column)) scale(block, level ? ODDS.column : 1);
      // A headline often spans the sidebar too.
      else if (!level && segments[block.index].kind !== 'heading') scale(block, ODDS.band);
    }
    return;
  }
}

function hasLandmark(tree: Tree, segments: readonly Segment[], texts: readonly string[]): boolean {
  const inside = new Uint8Array(tree.size);
  const roles = tree.byTag(Tag.Div).filter((div) => tree.attribute(div, 'role') === 'main');
  for (const landmark of [...tree.byTag(Tag.Main), ...tree.byTag(Tag.Article), ...roles]) {
    if (!inside[landmark]) inside.fill(1, landmark, tree.ends[landmark]);
  }
  let all = 0;
  let marked = 0;
  for (const [index, { element }] of segments.entries()) {
    all += texts[index].length;
    if (inside[element]) marked += texts[index].length;
  }
  return marked > all * MIN_SHARE_OF_TEXT;
}

function place(tree: Tree, segments: readonly Segment[], texts: readonly string[]): Placed[] {
  return segments.flatMap(({ element }, index) => {
    const box = markedBox(tree, element);
    return box ? [{ ...box, index, characters: texts[index].length }] : [];
  });
}

/** The wide columns that cross the middle of the page and hold a fair part of its text, the fullest first. */
function centralColumns(blocks: Placed[], pageWidth: number): Column[] {
  const columns = new Map<string, Column>();
  let characters = 0;
  for (const block of blocks) {
    characters += block.characters;
    const [left, right] = [block.x, block.x + block.width];
    if (left > pageWidth / 2 || right < pageWidth / 2 || block.width < pageWidth * MIN_COLUMN_SHARE_OF_WIDTH) continue;
    const edges = `${Math.round(left / EDGE_TOLERANCE_PX)} ${Math.round(right / EDGE_TOLERANCE_PX)}`;
    const column = columns.get(edges) ?? { left, right, characters: 0, blocks: [] };
    column.characters += block.characters;
    column.blocks.push(block);
    columns.set(edges, column);
  }
  const fullest = [...columns.values()].sort((a, b) => b.characters - a.characters).slice(0, COLUMNS_TRIED);
  const enough = Math.max(characters * MIN_SHARE_OF_TEXT, (fullest[0]?.characters ?? 0) / 2);
  return fullest.filter((column) => column.characters >= enough);
}

function sidebarsOf(column: Column, blocks: Placed[]): Placed[] {
  const { top, bottom } = extent(column.blocks);
  const first = column.blocks[0].index;
  const last = column.blocks[column.blocks.length - 1].index;
  const narrow = blocks.filter(({ width }) => width <= (column.right - column.left) * MAX_SIDEBAR_SHARE_OF_COLUMN);
  const sides = [
    narrow.filter(({ x, width }) => x + width <= column.left + EDGE_TOLERANCE_PX),
    narrow.filter(({ x }) => x >= column.right - EDGE_TOLERANCE_PX),
  ];
  return sides
    .filter((side) => side.some(({ y, height }) => y < bottom && y + height > top))
    .filter((side) => {
      // Blocks that alternate with the column's in the source label its rows: authors of posts, dates, terms.
      return !side.some(({ index }) => index > first && index < last);
    })
    .flat();
}

function isWithin({ x, width }: Box, { left, right }: Column): boolean {
  return x >= left - EDGE_TOLERANCE_PX && x + width <= right + EDGE_TOLERANCE_PX;
}

function extent(boxes: Box[]): { top: number; bottom: number } {
  return {
    top: boxes.reduce((top, { y }) => Math.min(top, y), Number.POSITIVE_INFINITY),
    bottom: boxes.reduce((bottom, { y, height }) => Math.max(bottom, y + height), 0),
  };
}
