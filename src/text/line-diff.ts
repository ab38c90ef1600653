/** Stretches between anchors are searched for anchors of their own, this many levels down. */
const MAX_DEPTH = 6;

type Pair = [before: number, after: number];

/** The longest subsequence of pairs that rises on both sides. They come sorted by their second. */
function longestRising(pairs: Pair[]): Pair[] {
  const tails: number[] = [];
  const previous = pairs.map(([value], index) => {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pairs[tails[middle]][0] < value) low = middle + 1;
      else high = middle;
    }
    tails[low] = index;
    return tails[low - 1] ?? -1;
  });
  const rising: Pair[] = [];
  for (let at = tails.at(-1) ?? -1; at >= 0; at = previous[at]) rising.push(pairs[at]);
  return rising.reverse();
}

/** The place of each line between two offsets, or -1 for one that occurs more than once. */
function places(lines: string[], start: number, end: number): Map<string, number> {
  const found = new Map<string, number>();
  for (let at = start; at < end; at++) found.set(lines[at], found.has(lines[at]) ? -1 : at);
  return found;
}

/**
 * For each line of `after`, the index of the same line in `before`, or -1 if it is new. This is patience diff:
 * lines that occur once on both sides are the anchors, so time stays near linear however much has changed.
 */
export function matchLines(before: string[], after: string[]): Int32Array {
  const origins = new Int32Array(after.length).fill(-1);
  const match = ([oldStart, start]: Pair, [oldEnd, end]: Pair, depth: number): void => {
    while (oldStart < oldEnd && start < end && before[oldStart] === after[start]) origins[start++] = oldStart++;
    while (oldStart < oldEnd && start < end && before[oldEnd - 1] === after[end - 1]) origins[--end] = --oldEnd;
    if (oldStart === oldEnd || start === end || depth === MAX_DEPTH) return;

    const old = places(before, oldStart, oldEnd);
    const pairs = Array.from(places(after, start, end), ([line, at]): Pair => [old.get(line) ?? -1, at]);
    const anchors = longestRising(pairs.filter((pair) => !pair.includes(-1)));
    if (anchors.length === 0) return;
    let from: Pair = [oldStart, start];
    for (const anchor of anchors) {
      match(from, anchor, depth + 1);
      origins[anchor[1]] = anchor[0];
      from = [anchor[0] + 1, anchor[1] + 1];
    }
    match(from, [oldEnd, end], depth + 1);
  };
  match([0, 0], [before.length, after.length], 0);
  return origins;
}
