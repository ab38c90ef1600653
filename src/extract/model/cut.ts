/**
 * The probability at and above which blocks are kept: of all cuts, the one with the highest expected F1 in words.
 * A page on which the model is sure of nothing thus still gives its likeliest blocks.
 */
export function bestCut(probabilities: Float32Array, words: Float32Array): number {
  const order = Array.from(probabilities.keys()).sort((a, b) => probabilities[b] - probabilities[a]);
  const expected = order.reduce((sum, block) => sum + probabilities[block] * words[block], 0);
  let [hits, kept, bestF1, cut] = [0, 0, -1, 1];
  for (const block of order) {
    hits += probabilities[block] * words[block];
    kept += words[block];
    const f1 = (2 * hits) / (kept + expected);
    if (f1 > bestF1) [bestF1, cut] = [f1, probabilities[block]];
  }
  return cut;
}
