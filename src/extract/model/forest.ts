import type { FeatureTable } from './feature-table.js';

/** Boosted decision trees, flattened. A child below zero is the leaf `~child`. */
export interface Forest {
  features: string[];
  roots: Int32Array;
  /** By split: the feature tested, and the two children to take at or below the threshold and above it. */
  splitFeatures: Uint8Array;
  thresholds: Float32Array;
  children: Int32Array;
  leaves: Float32Array;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The probability that the forest gives each block. */
export function predict(forest: Forest, table: FeatureTable): Float32Array {
  const { roots, splitFeatures, thresholds, children, leaves } = forest;
  const columns = forest.features.map((name) => table.columns[table.names.indexOf(name)]);
  const row = new Float32Array(columns.length);
  const probabilities = new Float32Array(table.size);
  for (let block = 0; block < table.size; block++) {
    for (let feature = 0; feature < columns.length; feature++) row[feature] = columns[feature][block];
    let sum = 0;
    for (let tree = 0; tree < roots.length; tree++) {
      let node = roots[tree];
      while (node >= 0) node = children[2 * node + (row[splitFeatures[node]] > thresholds[node] ? 1 : 0)];
      sum += leaves[~node];
    }
    probabilities[block] = sigmoid(sum);
  }
  return probabilities;
}
