import type { Block } from '../markdown/block.js';
import { sentenceEnds } from '../text/sentences.js';
import { tokenCeiling } from '../text/tokens.js';
import { BREAK_COST, type Budget } from './budget.js';
import { memo } from './memo.js';

/** What every part of a block repeats to stay well-formed, and where the rest lies in its Markdown. */
interface Frame {
  open: string;
  close: string;
  start: number;
  end: number;
}

export function frameOf({ kind, markdown }: Block): Frame {
  if (kind === 'paragraph' || kind === 'heading') return bareFrame(markdown);
  const firstBreak = markdown.indexOf('\n');
  const lastBreak = markdown.lastIndexOf('\n');
  if (firstBreak === lastBreak) return bareFrame(markdown);
  const start = (kind === 'table' ? markdown.indexOf('\n', firstBreak + 1) : firstBreak) + 1;
  const end = kind === 'table' ? markdown.length : lastBreak;
  return { open: markdown.slice(0, start), close: markdown.slice(end), start, end };
}

function bareFrame(markdown: string): Frame {
  return { open: '', close: '', start: 0, end: markdown.length };
}

/** What the markers and indentation of a block's containers add to each of its lines. */
function marginCost({ nest }: Block, budget: Budget): number {
  return nest?.length ? budget.cost(nest.map(({ marker }) => marker).join('')) : 0;
}

function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

const LONG_BLOCK_CHARS = 20_000;
/** A shorter block is counted sooner than it is looked up. */
const MIN_REMEMBERED_CHARS = 100;
const rememberedCeiling = memo(({ markdown }: Block) => tokenCeiling(markdown));

function ceilingOf(block: Block): number {
  return block.markdown.length < MIN_REMEMBERED_CHARS ? tokenCeiling(block.markdown) : rememberedCeiling(block);
}

/** The cost of a block in its containers, with the break before it. Past `room`, it is only known to be more. */
export function blockCost(block: Block, budget: Budget, room = Number.POSITIVE_INFINITY): number {
  const { markdown, nest = [] } = block;
  if (markdown.length > Math.max(room, LONG_BLOCK_CHARS) && budget.reach(markdown, 0, room).end < markdown.length)
    return Number.POSITIVE_INFINITY;
  // In a quote, the empty line before the block has markers too.
  const lines = nest.length === 0 ? 0 : countLines(markdown) + Number(nest.some(({ kind }) => kind === 'quote'));
  return budget.cost(markdown, budget.bounded ? ceilingOf(block) : 0) + lines * marginCost(block, budget) + BREAK_COST;
}

/** Where to end a part that cannot go past the end of `text`: after a line, else a sentence, else a word. */
function naturalEnd(text: string, byLine: boolean): number {
  const line = text.lastIndexOf('\n') + 1;
  if (byLine && line > 0) return line;
  const candidates = [line, sentenceEnds(text).at(-2) ?? 0, text.lastIndexOf(' ') + 1];
  return candidates.find((end) => end > text.length / 2) ?? text.length;
}

interface BlockPart {
  block: Block;
  cost: number;
  /** The offset in the whole block's Markdown at which the next part starts. */
  end: number;
}

/** Cuts a block that is too large for a page. A table repeats its header, and code stays fenced. */
export function* splitBlock(whole: Block, budget: Budget, room: number, firstRoom: number): Generator<BlockPart> {
  // On a very small page, a frame or deep nesting would leave no room for content.
  const block = marginCost(whole, budget) * 8 > room ? { ...whole, nest: undefined } : whole;
  let frame = frameOf(block);
  const frameCost = (): number => blockCost({ ...block, markdown: frame.open + frame.close }, budget, room);
  if (frameCost() > room * 0.7) frame = bareFrame(block.markdown);
  const overhead = frameCost();
  const inner = block.markdown.slice(0, frame.end);

  const partFrom = (start: number, space: number): BlockPart => {
    for (let allowed = space - overhead; ; allowed *= 0.8) {
      const reached = budget.reach(inner, start, allowed);
      let { end } = reached;
      const stuck = end === start;
      if (stuck) end += String.fromCodePoint(inner.codePointAt(start) ?? 0).length;
      else if (end < inner.length) end = start + naturalEnd(inner.slice(start, end), block.kind !== 'paragraph');
      const slice = inner.slice(start, end);
      const part = {
        ...block,
        markdown: frame.open + (end < inner.length ? slice.replace(/\n$/, '') : slice) + frame.close,
      };
      // Only the margins of a nested block are not known yet.
      const cost = block.nest?.length ? blockCost(part, budget) : overhead + reached.cost;
      if (cost <= space || stuck) return { block: part, cost, end };
    }
  };

  for (let start = frame.start; start < inner.length; ) {
    let part = partFrom(start, start === frame.start ? firstRoom : room);
    // What is left of a page is used only for whole rows and lines.
    const cutShort = block.kind !== 'paragraph' && part.end < inner.length && inner[part.end - 1] !== '\n';
    if (start === frame.start && cutShort) part = partFrom(start, room);
    start = part.end;
    yield start < inner.length ? part : { ...part, end: block.markdown.length };
  }
}
