import { type FeatureTable, ROW_LENGTH } from './features/table.js';

export const TREE_DEPTH = 7;
export const LEAVES_PER_TREE = 2 ** TREE_DEPTH;
/** Trees are walked four at a time, so a forest has a multiple of four. */
export const TREES_PER_STEP = 4;

/**
 * Boosted decision trees, each filled out to the same depth and stored as a heap: the children of node `n` are
 * `2n` and `2n + 1`. A walk then needs no branch, and mispredicted branches are what trees usually cost.
 */
export interface Forest {
  features: string[];
  /** `LEAVES_PER_TREE` for each tree; the first is unused. A value above the threshold goes right. */
  splitFeatures: Uint8Array;
  thresholds: Float32Array;
  leaves: Float32Array;
}

/** Later trees only refine: log-odds this far from zero will not cross the cut. Each further tree leaves less to come. */
const SETTLED_LOG_ODDS = 2.6;
const SETTLING_PER_TREE = 0.012;
const TREES_BEFORE_SETTLING = 20;

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

function logOddsOf({ splitFeatures, thresholds, leaves }: Forest, values: Float32Array, row: number): number {
  let sum = 0;
  for (let one = 0; one < leaves.length; one += TREES_PER_STEP * LEAVES_PER_TREE) {
    const two = one + LEAVES_PER_TREE;
    const three = two + LEAVES_PER_TREE;
    const four = three + LEAVES_PER_TREE;
    let a = 1;
    let b = 1;
    let c = 1;
    let d = 1;
    for (let depth = 0; depth < TREE_DEPTH; depth++) {
      a = 2 * a + +(values[row + splitFeatures[one + a]] > thresholds[one + a]);
      b = 2 * b + +(values[row + splitFeatures[two + b]] > thresholds[two + b]);
      c = 2 * c + +(values[row + splitFeatures[three + c]] > thresholds[three + c]);
      d = 2 * d + +(values[row + splitFeatures[four + d]] > thresholds[four + d]);
    }
    sum += leaves[one + a - LEAVES_PER_TREE] + leaves[two + b - LEAVES_PER_TREE];
    sum += leaves[three + c - LEAVES_PER_TREE] + leaves[four + d - LEAVES_PER_TREE];
    const spare = one / LEAVES_PER_TREE - TREES_BEFORE_SETTLING;
    if (spare >= 0 && Math.abs(sum) > SETTLED_LOG_ODDS - spare * SETTLING_PER_TREE) break;
  }
  return sum;
}

/** Stores the probability of each of the table's blocks, with `bias` added to its log-odds. */
export function predict(
  forest: Forest,
  { blocks, values }: FeatureTable,
  bias: number,
  probabilities: Float32Array,
): void {
  for (let row = 0; row < blocks.length; row++) {
    probabilities[blocks[row]] = sigmoid(logOddsOf(forest, values, row * ROW_LENGTH) + bias);
  }
}
