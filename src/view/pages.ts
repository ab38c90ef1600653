import { ReadError } from '../errors.js';
import type { Block } from '../markdown/block.js';
import type { Budget } from './budget.js';
import type { Field } from './header.js';
import { blockCost, splitBlock } from './split-block.js';

/** A stretch of content, as offsets in its blocks' Markdown put end to end. */
export interface Range {
  from: number;
  to: number;
}

/** One page of a reading. */
export interface Sheet extends Range {
  blocks: Block[];
}

export function contentLength(blocks: Block[]): number {
  return blocks.reduce((sum, { markdown }) => sum + markdown.length, 0);
}

export function wholeSheet(blocks: Block[]): Sheet {
  return { blocks, from: 0, to: contentLength(blocks) };
}

export function fitsIn(blocks: Block[], budget: Budget, room: number): boolean {
  if (!budget.bounded) return true;
  let left = room;
  return blocks.every((block) => {
    left -= blockCost(block, budget, left);
    return left >= 0;
  });
}

/** Fills pages in order. A block is cut only when no page could hold it, and a heading stays with its text. */
export function paginate(blocks: Block[], budget: Budget, room: number, firstRoom = room): Sheet[] {
  let sheet: Sheet = { blocks: [], from: 0, to: 0 };
  const sheets = [sheet];
  let left = firstRoom;
  const place = (block: Block, cost: number, to: number, keepFree = 0): void => {
    if (cost + keepFree > left && sheet.blocks.length > 0) {
      sheet = { blocks: [], from: sheet.to, to };
      sheets.push(sheet);
      left = room;
    }
    sheet.blocks.push(block);
    sheet.to = to;
    left -= cost;
  };

  const costs = blocks.map((block) => blockCost(block, budget, room));
  for (const [index, block] of blocks.entries()) {
    const [start, cost] = [sheet.to, costs[index]];
    const empty = sheet.blocks.length === 0;
    if (cost <= (empty ? left : room)) {
      place(
        block,
        cost,
        start + block.markdown.length,
        Math.min(room - cost, textAfterHeading(blocks, costs, index, room)),
      );
      continue;
    }
    for (const part of splitBlock(block, budget, empty ? left : room, empty || left > room / 4 ? left : room)) {
      place(part.block, part.cost, start + part.end);
    }
  }
  return sheets;
}

/** The room that must be free below a heading for it to be worth starting on this page. */
function textAfterHeading(blocks: Block[], costs: number[], index: number, room: number): number {
  let needed = 0;
  for (let at = index; blocks[at].kind === 'heading' && at + 1 < blocks.length && at < index + 3; at++) {
    needed += costs[at + 1] > room ? room / 4 : costs[at + 1];
  }
  return costs[index] + needed > room ? 0 : needed;
}

export function pageField(page: number, pageCount: number, isShared = false): Field {
  if (pageCount === 1) return ['page', null];
  const onward = isShared ? 'fetch it alone for more' : `next: page ${page + 1}`;
  return ['page', `${page}/${pageCount} (${page < pageCount ? onward : 'last'})`];
}

/** As costly as a page line gets, to set room aside before the pages are counted. */
export const WIDEST_PAGE_FIELD = pageField(998, 9999);

export function pickPage<T>(pages: T[], page: number): T {
  if (pages[page - 1] !== undefined) return pages[page - 1];
  throw new ReadError('page_out_of_range', `There is no page ${page}.`, {
    hint: pages.length === 1 ? 'This reading has only page 1.' : `This reading has pages 1 to ${pages.length}.`,
  });
}
