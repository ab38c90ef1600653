import { commonContainer } from '../model/containers.js';
import { Landmark, PERIPHERY } from '../model/markup.js';
import type { Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';

/** A list of plain items, as against one whose items are cards or posts with their own clutter. */
const MAX_BLOCKS_PER_PLAIN_ITEM = 2;
const MAX_GAP_BLOCKS = 3;
/** Below this the model has recognised something, such as an advert or a share bar, and is not merely unsure. */
const RECOGNISED_AS_NOISE = 0.1;

/** Gives all items of a plain list one score, so that the list stands or falls whole. */
export function levelLists({ segments, words, size }: Survey, scores: Float32Array): void {
  const listOf = (block: number): number | undefined =>
    segments[block].nest?.find(({ kind }) => kind !== 'quote')?.list;
  for (let from = 0, to = 1; from < size; from = to++) {
    const list = listOf(from);
    if (list === undefined) continue;
    while (to < size && listOf(to) === list) to++;
    const items = new Set<number | undefined>();
    let [sum, total] = [0, 0];
    for (let block = from; block < to; block++) {
      items.add(segments[block].nest?.at(-1)?.id);
      sum += scores[block] * words[block];
      total += words[block];
    }
    if (to - from <= MAX_BLOCKS_PER_PLAIN_ITEM * items.size) scores.fill(sum / total, from, to);
  }
}

/** Whether a block stands in the same flow as the kept blocks on both sides of it, rather than in a box of its own. */
function isInFlow(page: Survey, block: number, before: number, after: number): boolean {
  const { around, larger } = page.containers;
  const flow = commonContainer(page.containers, before, after);
  const isNear = (other: number): boolean => around[other] === flow || larger[around[other]] === flow;
  return around[block] === flow && isNear(before) && isNear(after);
}

function fillGaps(page: Survey, { parts, scores }: Choice): void {
  const { segments, markup, containers } = page;
  let before = -1;
  for (let after = 0; after < page.size; after++) {
    if (parts[after] !== Part.Body) continue;
    const isShortGap = before >= 0 && after - before - 1 <= MAX_GAP_BLOCKS;
    for (let block = before + 1; isShortGap && block < after; block++) {
      const { kind } = segments[block];
      const isUnit = kind === 'table' || kind === 'code' || kind === 'math';
      const isSameMake =
        containers.path[block] === containers.path[before] || containers.path[block] === containers.path[after];
      const isProse = isSameMake && markup[block].linkShare < 0.5 && scores[block] >= RECOGNISED_AS_NOISE;
      if (isUnit || (isProse && isInFlow(page, block, before, after))) parts[block] = Part.Body;
    }
    before = after;
  }
}

/** In a thread or a listing, blocks of one make are the same field of every post or card: all stay if most do. */
export function levelPaths({ containers, size, words }: Survey, { parts, headline }: Choice): void {
  const surplus = new Float32Array(containers.pathCount);
  for (let block = 0; block < size; block++)
    surplus[containers.path[block]] += Math.min(words[block], 20) * (parts[block] ? 1 : -1);
  for (let block = headline + 1; block < size; block++)
    if (surplus[containers.path[block]] > 0) parts[block] = Part.Body;
}

/** Code and tables next to kept text, in its own container, belong to it however many links they hold. */
function keepAdjoiningUnits(page: Survey, { parts, scores }: Choice): void {
  const { segments, containers, markup } = page;
  const adjoins = (block: number, other: number): boolean =>
    parts[other] === Part.Body &&
    containers.rank[containers.around[other]] ===
      containers.rank[commonContainer(page.containers, Math.min(block, other), Math.max(block, other))];
  segments.forEach(({ kind }, block) => {
    if (parts[block] || markup[block].landmarks & PERIPHERY) return;
    const isUnit = kind === 'code' || kind === 'math' || (kind === 'table' && scores[block] >= RECOGNISED_AS_NOISE);
    if (isUnit && adjoins(block, block - 1)) parts[block] = Part.Body;
  });
}

/** Whether the heading stands right above kept text, in the same part of the page. */
function opensKeptText(page: Survey, { scores, headline }: Choice, block: number): boolean {
  const { segments, containers, markup } = page;
  const { around, larger, to } = containers;
  const next = block + 1;
  if (block < headline || next === headline || markup[block].landmarks & Landmark.nav) return false;
  const isAbove = (segments[next].level ?? 7) > (segments[block].level ?? 0) && next < to[larger[around[block]]];
  return isAbove && (scores[block] >= RECOGNISED_AS_NOISE || around[block] === around[next]);
}

/** A heading goes with its section. Backwards, so that a kept subheading keeps the heading above it. */
function matchHeadings(page: Survey, choice: Choice): void {
  const { parts, headline } = choice;
  const firstKept = parts.indexOf(Part.Body);
  let isTextKeptBelow = false;
  for (let block = page.size - 1; block >= 0; block--) {
    if (page.segments[block].level && block !== headline) {
      // A card's heading, or a linked one, is an item in its own right.
      const isItem = page.markup[block].linkShare > 0 || page.containers.item[block] > 0;
      if (parts[block + 1] === Part.Body && opensKeptText(page, choice, block)) parts[block] = Part.Body;
      else if (!isTextKeptBelow && !isItem && block + 1 < page.size && firstKept < block) parts[block] = Part.Rejected;
    }
    isTextKeptBelow ||= parts[block] === Part.Body;
  }
}

/** Mends a choice made block by block, so that no table, listing, heading or paragraph is missing from kept text. */
export function completeUnits(page: Survey, choice: Choice): void {
  fillGaps(page, choice);
  keepAdjoiningUnits(page, choice);
  matchHeadings(page, choice);
}
