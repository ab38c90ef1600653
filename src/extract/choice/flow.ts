import { Tag } from '../../html/tag.js';
import { commonContainer } from '../model/containers.js';
import type { Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';
import { isNoise } from './noise.js';

const MAX_GAP_BLOCKS = 60;
const MAX_LINK_SHARE = 0.5;

/** Whether the blocks of one box show no sign of being an advert, a form, a toolbar or teasers. */
function isHarmless(page: Survey, from: number, to: number, flow: number): boolean {
  let [total, linked, noisy] = [0, 0, 0];
  for (let block = from; block < to; block++) {
    if (page.segments[block].level && page.markup[block].linkShare > MAX_LINK_SHARE && !page.markup[block].staysOnPage)
      return false;
    total += page.words[block];
    linked += page.words[block] * page.markup[block].linkShare;
    if (isNoise(page, block, flow)) noisy += page.words[block];
  }
  return linked < MAX_LINK_SHARE * total && noisy < 0.2 * total;
}

/** Where the child of `flow` that holds a block ends. */
function endOfBox({ containers }: Survey, block: number, flow: number): number {
  let end = block + 1;
  for (
    let node = containers.around[block];
    containers.rank[node] > containers.rank[flow];
    node = containers.larger[node]
  ) {
    end = containers.to[node];
  }
  return end;
}

/**
 * What stands in the flow of an article, between blocks that were kept, stays unless something marks it as noise.
 * Notes, callouts and side boxes are marked up like a site's sidebar, and the model alone would drop them.
 */
export function keepFlow(page: Survey, { parts }: Choice, part: Part): void {
  const { around, rank } = page.containers;
  let before = -1;
  for (let after = 0; after < page.size; after++) {
    if (parts[after] !== Part.Body) continue;
    if (before >= 0 && after - before > 1 && after - before <= MAX_GAP_BLOCKS) {
      const flow = commonContainer(page.containers, before, after);
      const isInFlow = Math.min(rank[around[before]], rank[around[after]]) - rank[flow] <= 1;
      for (let from = before + 1; isInFlow && from < after; ) {
        const to = Math.min(after, endOfBox(page, from, flow));
        if (isHarmless(page, from, to, flow)) for (let block = from; block < to; block++) parts[block] ||= part;
        from = to;
      }
    }
    before = after;
  }
}

function isListed({ segments, tree }: Survey, block: number): boolean {
  const tag = tree.tags[segments[block].element];
  return tag === Tag.Dt || tag === Tag.Dd || segments[block].nest?.[0].kind === 'item';
}

/** A plain list right after kept text, in the same container, goes on from it: specifications, steps, sources. */
export function keepFollowingLists(page: Survey, { parts }: Choice): void {
  const { around, to: ends } = page.containers;
  for (let from = 1; from < page.size; from++) {
    if (parts[from] || parts[from - 1] !== Part.Body || !isListed(page, from) || isListed(page, from - 1)) continue;
    const flow = around[from - 1];
    const to = endOfBox(page, from, flow);
    let isList = to <= ends[flow] && page.tree.tags[flow] !== Tag.Body;
    for (let block = from; isList && block < to; block++) isList = isListed(page, block);
    if (isList && isHarmless(page, from, to, flow)) parts.fill(Part.Body, from, to);
  }
}
