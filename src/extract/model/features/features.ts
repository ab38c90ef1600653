import type { Survey } from '../survey.js';
import type { TokenScores } from '../token-model.js';
import { addCohesion, addItems, addPaths } from './alike.js';
import { addAnchor } from './anchor.js';
import { Guess } from './guess.js';
import { addContainers, addFittings, addNeighbours, addSections } from './nearby.js';
import { addOwnFeatures } from './own.js';
import { FeatureTable } from './table.js';

/** Half of a page's blocks are menus and the like, which the linear model rejects beyond doubt. */
const HOPELESS = 0.04;

function candidatesOf(probability: Float32Array): Int32Array {
  const floor = Math.min(HOPELESS, probability.reduce((best, value) => Math.max(best, value)) / 10);
  const candidates: number[] = [];
  for (let block = 0; block < probability.length; block++) {
    const isBesideLikely =
      (block > 0 && probability[block - 1] > 0.5) || (block + 1 < probability.length && probability[block + 1] > 0.5);
    if (probability[block] >= floor || isBesideLikely) candidates.push(block);
  }
  return Int32Array.from(candidates);
}

/** Everything that the trees may ask about the blocks that stand a chance. */
export function featureTable(page: Survey, scores: TokenScores): FeatureTable {
  const guess = new Guess(page, scores.probability);
  const table = new FeatureTable(candidatesOf(scores.probability));
  addOwnFeatures(table, page, scores);
  table.addAll(['place', 'kept_before', 'kept_after', 'page_kept_words'], (block, values, at) => {
    values[at] = block / page.size;
    values[at + 1] = guess.share(0, block);
    values[at + 2] = guess.share(block + 1, page.size);
    values[at + 3] = Math.min(11, 32 - Math.clz32(guess.keptTotal));
  });
  for (const add of [addNeighbours, addContainers, addSections, addFittings, addItems, addCohesion])
    add(table, page, guess);
  const core = addPaths(table, page, guess);
  addAnchor(table, 'core', page, guess, core);
  addAnchor(table, 'headline', page, guess, page.headline < 0 ? core : page.headline);
  return table;
}
