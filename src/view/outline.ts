import type { Block } from '../markdown/block.js';
import { estimateTokens } from '../text/tokens.js';
import { BREAK_COST, type Budget } from './budget.js';
import { memo } from './memo.js';
import type { Section } from './sections.js';

const TOP_TITLE = '(before the first heading)';
const UNTITLED = '(the whole text)';
/** Text past this is sized at the rate of the text before it. */
const MAX_COUNTED_CHARS = 1_000_000;

interface OutlineEntry {
  section: Section;
  /** What reading the section costs, subsections included. */
  tokens: number;
}

/** For each block and for the end, how many tokens come before it. */
const tokenOffsets = memo((blocks: Block[]): number[] => {
  const before = [0];
  const counted = { chars: 0, tokens: 0 };
  for (const [index, { markdown, nest }] of blocks.entries()) {
    const text = markdown && `${nest?.at(-1)?.marker ?? ''}${markdown}\n\n`;
    const sample = text.slice(0, Math.max(0, MAX_COUNTED_CHARS - counted.chars));
    const tokens = sample ? estimateTokens(sample) : 0;
    counted.chars += sample.length;
    counted.tokens += tokens;
    const rest = text.length - sample.length;
    before.push(before[index] + tokens + (rest && Math.ceil((rest * counted.tokens) / counted.chars)));
  }
  return before;
});

export function outlineEntries(blocks: Block[], sections: Section[]): OutlineEntry[] {
  const before = tokenOffsets(blocks);
  return sections.map((section) => ({ section, tokens: before[section.end] - before[section.start] }));
}

/** Drops the deepest levels until the rest fits, or only one level with a choice of sections is left. */
function fold(entries: OutlineEntry[], cost: (entry: OutlineEntry) => number, room: number): OutlineEntry[] {
  const levels: OutlineEntry[][] = [];
  for (const entry of entries) {
    levels[entry.section.depth] ??= [];
    levels[entry.section.depth].push(entry);
  }
  let [depth, left, shown] = [0, room, 0];
  for (; depth < levels.length; depth++) {
    for (const entry of levels[depth] ?? []) if (left >= 0) left -= cost(entry);
    // A title and the text before it are not yet an outline.
    if (left < 0 && shown > 2) break;
    shown += levels[depth]?.length ?? 0;
  }
  return entries.filter(({ section }) => section.depth < depth);
}

/** One line for each section, and how many sections were folded away to fit. */
export function outlineLines(
  entries: OutlineEntry[],
  budget: Budget,
  room: number,
  topTitle = entries.some(({ section }) => section.depth === 0 && section.title) ? TOP_TITLE : UNTITLED,
): { lines: string[]; folded: number } {
  const line = ({ section, tokens }: OutlineEntry): string =>
    `${'  '.repeat(section.depth - entries[0].section.depth)}[${section.id}] ${section.title || topTitle} (~${tokens} tokens)`;
  const shown = fold(entries, (entry) => budget.cost(line(entry)) + BREAK_COST, room);
  return { lines: shown.map(line), folded: entries.length - shown.length };
}

/** The outline as one line of ids and sizes, for the header of a first page. */
export function compactOutline(entries: OutlineEntry[], budget: Budget, room: number): string {
  const item = ({ section, tokens }: OutlineEntry): string => `[${section.id}] ~${tokens}`;
  const cost = (entry: OutlineEntry): number => budget.cost(`, ${item(entry)}`);
  const more = (count: number): string => `${count} more with mode outline`;
  let left = room - budget.cost(`outline: , ${more(entries.length)}\n`);
  const items = fold(entries, cost, left)
    .filter((entry) => {
      if (left >= 0) left -= cost(entry);
      return left >= 0;
    })
    .map(item);
  if (items.length === 0) return '';
  return [...items, ...(items.length < entries.length ? [more(entries.length - items.length)] : [])].join(', ');
}
