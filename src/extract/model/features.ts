import { addBlockFeatures } from './block-features.js';
import { addContextFeatures } from './context-features.js';
import { FeatureTable } from './feature-table.js';
import { sigmoid } from './forest.js';
import type { Survey } from './survey.js';
import type { TokenScores } from './token-model.js';

/** Everything that the trees may ask about each block. */
export function featureTable(page: Survey, scores: TokenScores): FeatureTable {
  const table = new FeatureTable(page.size);
  addBlockFeatures(table, page, scores);
  addContextFeatures(table, page, scores.total.map(sigmoid));
  return table;
}
