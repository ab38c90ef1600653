import { Tag } from '../../html/tag.js';
import { commonContainer } from '../model/containers.js';
import { Landmark } from '../model/markup.js';
import type { Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';
import { isNoise, isNoiseLabel } from './noise.js';

export const SHORT_PAGE_BLOCKS = 50;
const MAX_LINK_SHARE = 0.5;

/** The container of the kept text, or the `article` or `main` around that. */
function regionOf({ tree, containers }: Survey, first: number, last: number): number {
  const container = commonContainer(containers, first, last);
  for (let node = container; node > 0; node = tree.parents[node]) {
    if (tree.tags[node] === Tag.Article || tree.tags[node] === Tag.Main) return node;
  }
  return container;
}

/**
 * The model judges a block by its neighbours and lookalikes, and a short page has too few. There, whatever shares a
 * region with the kept text stays in the Markdown unless it looks like noise: it costs few tokens.
 */
export function keepRestOfShortPage(page: Survey, { parts }: Choice): void {
  const { tree, containers, markup } = page;
  const [first, last] = [parts.findIndex(Boolean), parts.lastIndexOf(Part.Body)];
  if (page.size > SHORT_PAGE_BLOCKS || last < 0) return;
  const region = regionOf(page, first, last);
  const isWholePage =
    containers.to[region] - containers.from[region] === page.size && tree.tags[region] !== Tag.Article;
  const end = isWholePage ? last : containers.to[region];
  let isUnderLabel = false;
  for (let block = first; block < end; block++) {
    isUnderLabel = !parts[block] && (isUnderLabel || isNoiseLabel(page, block, true));
    if (parts[block] || isUnderLabel || markup[block].landmarks & Landmark.form || isNoise(page, block, region))
      continue;
    const isAside = markup[block].linkShare > MAX_LINK_SHARE || markup[block].landmarks & Landmark.aside;
    if (!isAside || (block < last && !isWholePage)) parts[block] = Part.Furniture;
  }
}
