import type { Block } from '../markdown/block.js';
import { layOut } from '../markdown/lay-out.js';
import { rank } from '../text/rank.js';
import { BREAK_COST, type Budget } from './budget.js';
import { type Snippet, type Source, snippetsOf } from './snippets.js';
import { blockCost, frameOf } from './split-block.js';

/** What a query picked from one source, verbatim and in order. */
export interface Passage<S extends Source = Source> {
  source: S;
  blocks: Block[];
  score: number;
}

const GAP = '…';
/** After this many snippets that do not fit, the budget counts as full. */
const MAX_MISFITS = 12;

/** The chosen snippets of one block as one block, with a mark wherever prose or code was skipped. */
function excerpt(block: Block, chosen: Snippet[]): Block {
  const { open, close, start, end } = frameOf(block);
  const gap = { paragraph: `${GAP} `, table: '' }[block.kind as string] ?? `${GAP}\n`;
  let [text, at] = ['', start];
  for (const snippet of chosen) {
    if (snippet.start > at) text += block.kind !== 'paragraph' && /[^\n]$/.test(text.slice(-1)) ? `\n${gap}` : gap;
    text += block.markdown.slice(snippet.start, snippet.end);
    at = snippet.end;
  }
  if (at < end) text = (text + gap).trimEnd();
  return { ...block, markdown: open + text + close };
}

/** Keeps track of what is chosen and of what it will cost when it is written. */
class Selection {
  readonly #chosen = new Set<number>();
  readonly #sources = new Set<Source>();
  readonly #blocks = new Set<Block>();

  constructor(
    readonly snippets: Snippet[],
    readonly budget: Budget,
    public room: number,
  ) {}

  get isEmpty(): boolean {
    return this.#chosen.size === 0;
  }

  /** Adds the snippets, of one source, if they all fit. */
  add(indexes: number[]): boolean {
    const fresh = [...new Set(indexes)].filter((index) => !this.#chosen.has(index));
    const { source } = this.snippets[indexes[0]];
    let cost = this.#sources.has(source) ? 0 : this.budget.cost(source.label) + BREAK_COST;
    for (const index of fresh) cost += this.#cost(index);
    if (cost > this.room) return false;
    this.room -= cost;
    this.#sources.add(source);
    for (const index of fresh) {
      const { block } = this.snippets[index];
      this.#chosen.add(index);
      if (block) this.#blocks.add(block);
    }
    return true;
  }

  #cost(index: number): number {
    const { block, start, end } = this.snippets[index];
    if (!block) return 0;
    const text = block.markdown.slice(start, end);
    const frame = this.#blocks.has(block) ? { open: '', close: '' } : frameOf(block);
    const gaps = [index - 1, index + 1].filter(
      (next) => this.snippets[next]?.block === block && !this.#chosen.has(next),
    );
    const markdown = frame.open + text.trimEnd() + frame.close;
    return (
      blockCost({ ...block, markdown }, this.budget) +
      (block.kind === 'table' ? 0 : gaps.length * (block.kind === 'paragraph' ? 1 : 2))
    );
  }

  /** Costs were added up with room to spare. This takes them again from what would be written. */
  recount(room: number, scores: Float32Array): void {
    const written = this.passages(scores).map(({ source, blocks }) => `${source.label}\n\n${layOut(blocks)}`);
    this.room = room - this.budget.cost(written.join('\n\n'));
  }

  passages(scores: Float32Array): Passage[] {
    const bySource = new Map<Source, { score: number; blocks: Map<Block, Snippet[]> }>();
    for (const index of [...this.#chosen].sort((a, b) => a - b)) {
      const snippet = this.snippets[index];
      const found = bySource.get(snippet.source) ?? { score: 0, blocks: new Map<Block, Snippet[]>() };
      bySource.set(snippet.source, found);
      found.score = Math.max(found.score, scores[index]);
      if (!snippet.block) continue;
      if (!found.blocks.get(snippet.block)?.push(snippet)) found.blocks.set(snippet.block, [snippet]);
    }
    return Array.from(bySource, ([source, { score, blocks }]) => ({
      source,
      score,
      blocks: Array.from(blocks, ([block, chosen]) => excerpt(block, chosen)),
    }));
  }
}

/** The part of a snippet that a very small budget can hold: from just before the words that match best. */
function squeezed(snippet: Snippet, query: string, budget: Budget, room: number): Passage {
  const words = snippet.text.match(/\S{1,12}\s*/gu) ?? [];
  const { scores } = rank(
    words.map((text) => ({ text, headings: [], gap: 'none' })),
    query,
  );
  const from = Math.max(0, scores.indexOf(Math.max(...scores)) - 2);
  const label = budget.clip(snippet.source.label, room / 3);
  const text = budget.clip(
    `${from > 0 ? `${GAP} ` : ''}${words.slice(from).join('')}`,
    room - budget.cost(label) - 2 * BREAK_COST,
  );
  return { source: { ...snippet.source, label }, score: 1, blocks: [{ kind: 'paragraph', markdown: text, text }] };
}

/** The passages that answer a query best and fit in `room`, in the order of the sources. None if nothing matches. */
export function findPassages<S extends Source>(
  sources: S[],
  query: string,
  budget: Budget,
  room: number,
): Passage<S>[] {
  const snippets = snippetsOf(sources);
  const { scores, matches, coverage } = rank(snippets, query);
  if (!matches.includes(true)) return [];
  let best = 0;
  for (const [index, { source, block }] of snippets.entries()) {
    scores[index] *= source.weight * (block ? 1 : 0.8);
    best = Math.max(best, scores[index]);
  }
  const floor = (index: number): number => best * (snippets[index].source.isFallback ? 0.5 : 0.25 * coverage ** 3);
  // An answer tends to run on, so what follows a good snippet is good too.
  const own = scores.slice();
  for (let at = 1; at < scores.length; at++) {
    const { gap } = snippets[at];
    const carry = gap === 'none' ? 0.7 : gap === 'block' ? (snippets[at - 1].block ? 0.6 : 0.9) : 0;
    scores[at] = Math.max(scores[at], scores[at - 1] * carry);
    if (gap === 'none') scores[at - 1] = Math.max(scores[at - 1], own[at] * 0.6);
  }
  const worth = scores.map((score, at) => score / (1 + (snippets[at].end - snippets[at].start) / 200) ** 0.2);
  const ranked = [...scores.keys()].filter((index) => scores[index] > floor(index)).sort((a, b) => worth[b] - worth[a]);

  const selection = new Selection(snippets, budget, room);
  const said = new Set<string>();
  let misfits = 0;
  for (const index of ranked) {
    const { text, needs, headings } = snippets[index];
    const saying = `${headings[0]}\n${text}`;
    if (said.has(saying) && text.length > 40) continue;
    said.add(saying);
    if (selection.add([index, ...needs]) || (selection.isEmpty && selection.add([index]))) continue;
    if (selection.isEmpty) return [squeezed(snippets[index], query, budget, room) as Passage<S>];
    if (misfits < 2) selection.recount(room, scores);
    if (!selection.add([index, ...needs]) && ++misfits > MAX_MISFITS) break;
  }
  return selection.passages(scores) as Passage<S>[];
}
