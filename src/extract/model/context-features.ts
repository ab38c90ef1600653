import { type FeatureTable, RangeSums } from './feature-table.js';
import type { Survey } from './survey.js';

const CONTAINER_LEVELS = 4;

/** A guess at each block's probability, with the sums that let any range of blocks be judged by it. */
class Guess {
  readonly words: RangeSums;
  readonly kept: RangeSums;
  readonly linked: RangeSums;
  readonly prose: RangeSums;
  readonly topical: RangeSums;
  readonly total: number;

  constructor(
    { size, words, markup, counts }: Survey,
    readonly probability: Float32Array,
  ) {
    this.words = new RangeSums(size, (block) => words[block]);
    this.kept = new RangeSums(size, (block) => words[block] * probability[block]);
    this.linked = new RangeSums(size, (block) => words[block] * markup.linkShare[block]);
    this.prose = new RangeSums(size, (block) => (counts[block].sentences > 0 && words[block] >= 12 ? words[block] : 0));
    this.topical = new RangeSums(
      size,
      (block) => (words[block] * counts[block].topicWords) / (counts[block].longWords + 1),
    );
    this.total = this.kept.total + 1;
  }

  mean(from: number, to: number): number {
    return this.kept.of(from, to) / (this.words.of(from, to) + 0.01);
  }

  share(from: number, to: number): number {
    return this.kept.of(from, to) / this.total;
  }
}

function addNeighbours(table: FeatureTable, { size, words, markup, containers, segments }: Survey, guess: Guess): void {
  const { probability } = guess;
  for (const [side, step] of [
    ['previous', -1],
    ['next', 1],
  ] as const) {
    const beside = (name: string, values: ArrayLike<number>, distance = 1): void =>
      table.add(`${side}_${name}`, (block) => {
        const other = block + step * distance;
        return other >= 0 && other < size ? values[other] : -1;
      });
    beside('guess', probability);
    beside('but_one_guess', probability, 2);
    beside('words', words);
    beside('link_share', markup.linkShare);
    beside(
      'level',
      Int8Array.from(segments, ({ level }) => level ?? 0),
    );
    // How many containers end or begin between the two blocks.
    table.add(`${side}_distance`, (block) => {
      const other = block + step;
      if (other < 0 || other >= size) return 20;
      let steps = 0;
      for (let node = containers.around[block]; node > 0 && steps < 20; node = containers.larger[node], steps++) {
        if (other >= containers.from[node] && other < containers.to[node]) break;
      }
      return steps;
    });
    for (const reach of [4, 16]) {
      table.add(`${side}_${reach}_guess`, (block) =>
        step < 0
          ? guess.mean(Math.max(0, block - reach), block)
          : guess.mean(block + 1, Math.min(size, block + 1 + reach)),
      );
    }
  }
}

function addRange(table: FeatureTable, name: string, guess: Guess, from: Int32Array, to: Int32Array): void {
  const words = (block: number): number => guess.words.of(from[block], to[block]) + 0.01;
  table.add(`${name}_guess`, (block) => guess.mean(from[block], to[block]));
  table.add(`${name}_kept_share`, (block) => guess.share(from[block], to[block]));
  table.add(`${name}_link_share`, (block) => guess.linked.of(from[block], to[block]) / words(block));
  table.add(`${name}_prose_share`, (block) => guess.prose.of(from[block], to[block]) / words(block));
  table.add(`${name}_block_words`, (block) => words(block) / (to[block] - from[block] || 1));
}

function addContainers(table: FeatureTable, { containers, headline }: Survey, guess: Guess): void {
  let nodes = containers.around;
  for (let level = 1; level <= CONTAINER_LEVELS; level++) {
    const from = nodes.map((node) => containers.from[node]);
    const to = nodes.map((node) => containers.to[node]);
    addRange(table, `up${level}`, guess, from, to);
    if (level <= 2) {
      table.add(`up${level}_blocks`, (block) => to[block] - from[block]);
      table.add(`up${level}_place`, (block) => (block - from[block]) / Math.max(1, to[block] - from[block] - 1));
      table.add(`up${level}_has_headline`, (block) => headline >= from[block] && headline < to[block]);
    }
    nodes = nodes.map((node) => containers.larger[node]);
  }
}

/** For each block, the largest container around it that does not hold `anchor`: the branch on which it hangs. */
function branchesFrom(
  { containers, size }: Survey,
  anchor: number,
): { from: Int32Array; to: Int32Array; fork: Int32Array } {
  const [from, to, fork] = Array.from({ length: 3 }, () => new Int32Array(size));
  for (let block = 0; block < size; ) {
    let [start, end] = [block, block + 1];
    let node = containers.around[block];
    while (node > 0 && (anchor < containers.from[node] || anchor >= containers.to[node])) {
      [start, end] = [containers.from[node], containers.to[node]];
      node = containers.larger[node];
    }
    from.fill(start, block, end);
    to.fill(end, block, end);
    fork.fill(node, block, end);
    block = end;
  }
  return { from, to, fork };
}

function addAnchor(table: FeatureTable, name: string, page: Survey, guess: Guess, anchor: number): void {
  const { containers } = page;
  const { from, to, fork } = branchesFrom(page, anchor);
  const between = (sums: RangeSums, block: number): number =>
    block > anchor ? sums.of(anchor + 1, block) : sums.of(Math.min(block + 1, anchor), anchor);
  addRange(table, `${name}_branch`, guess, from, to);
  table.add(
    `${name}_branch_topic`,
    (block) => guess.topical.of(from[block], to[block]) / guess.words.of(from[block], to[block]),
  );
  table.add(`${name}_blocks_away`, (block) => block - anchor);
  table.add(`${name}_rejected_between`, (block) => between(guess.words, block) - between(guess.kept, block));
  table.add(`${name}_fork_above`, (block) => containers.rank[containers.around[anchor]] - containers.rank[fork[block]]);
  table.add(`${name}_fork_below`, (block) => containers.rank[containers.around[block]] - containers.rank[fork[block]]);
  table.add(`${name}_fork_guess`, (block) => guess.mean(containers.from[fork[block]], containers.to[fork[block]]));
  table.add(`${name}_fork_share`, (block) => guess.share(containers.from[fork[block]], containers.to[fork[block]]));
}

/** Blocks with the same tags and classes above them tend to stand or fall together. Returns a block of the richest such group. */
function addPaths(table: FeatureTable, { containers, size, words, markup, counts }: Survey, guess: Guess): number {
  const { path, pathCount } = containers;
  const [blocks, pathWords, kept, linked, sentences] = Array.from({ length: 5 }, () => new Float32Array(pathCount));
  const best = new Int32Array(pathCount).fill(-1);
  const worth = (block: number): number => (block < 0 ? -1 : Math.min(words[block], 60) * guess.probability[block]);
  for (let block = 0; block < size; block++) {
    const group = path[block];
    blocks[group]++;
    pathWords[group] += words[block];
    kept[group] += words[block] * guess.probability[block];
    linked[group] += words[block] * markup.linkShare[block];
    sentences[group] += counts[block].sentences;
    if (worth(block) > worth(best[group])) best[group] = block;
  }
  const richest = kept.reduce((top, value, group) => (value > kept[top] ? group : top), 0);
  table.add('path_blocks', (block) => blocks[path[block]]);
  table.add('path_block_words', (block) => pathWords[path[block]] / blocks[path[block]]);
  table.add('path_guess', (block) => kept[path[block]] / pathWords[path[block]]);
  table.add('path_kept_share', (block) => kept[path[block]] / guess.total);
  table.add('path_against_richest', (block) => kept[path[block]] / (kept[richest] + 0.01));
  table.add('path_link_share', (block) => linked[path[block]] / pathWords[path[block]]);
  table.add('path_sentences', (block) => sentences[path[block]] / blocks[path[block]]);
  const first = path.indexOf(richest);
  const last = path.lastIndexOf(richest);
  table.add('outside_richest', (block) => (block < first ? block - first : block > last ? block - last : 0));
  table.constant('richest_share', Math.round((5 * kept[richest]) / guess.total));
  return best[richest];
}

function addSections(table: FeatureTable, { segments, size }: Survey, guess: Guess): void {
  const from = new Int32Array(size);
  const to = new Int32Array(size).fill(size);
  for (let block = 1; block < size; block++) from[block] = segments[block].level ? block : from[block - 1];
  for (let block = size - 2; block >= 0; block--) to[block] = segments[block + 1].level ? block + 1 : to[block + 1];
  addRange(table, 'section', guess, from, to);
  table.add('section_heading_guess', (block) => guess.probability[from[block]]);
  table.add('section_level', (block) => segments[from[block]].level ?? 0);
  table.add('section_offset', (block) => block - from[block]);
}

function addItems(table: FeatureTable, { containers, tree, counts, size }: Survey, guess: Guess): void {
  const { item, from, to } = containers;
  const prices = new RangeSums(size, (block) => Math.sign(counts[block].currencySigns));
  const ofItem = (name: string, value: (node: number, list: number, block: number) => number): void =>
    table.add(name, (block) => (item[block] ? value(item[block], tree.parents[item[block]], block) : -1));
  ofItem('item_count', (node) => containers.lookalikes[node]);
  ofItem('item_number', (node) => containers.earlierLookalikes[node]);
  ofItem('item_words', (node) => guess.words.of(from[node], to[node]));
  ofItem('item_offset', (node, _, block) => block - from[node]);
  ofItem('item_prices', (node) => prices.of(from[node], to[node]));
  ofItem('items_guess', (_, list) => guess.mean(from[list], to[list]));
  ofItem('items_kept_share', (_, list) => guess.share(from[list], to[list]));
}

/** What the rest of the page says about each block, given a first guess at every block's probability. */
export function addContextFeatures(table: FeatureTable, page: Survey, probability: Float32Array): void {
  const guess = new Guess(page, probability);
  table.add('place', (block) => block / page.size);
  table.add('kept_before', (block) => guess.share(0, block));
  table.add('kept_after', (block) => guess.share(block + 1, page.size));
  table.add('own_share', (block) => page.words[block] / guess.total);
  table.constant('page_kept_words', Math.round(Math.log2(guess.total)));
  table.constant('page_has_headline', Number(page.headline >= 0));
  addNeighbours(table, page, guess);
  addContainers(table, page, guess);
  addSections(table, page, guess);
  addItems(table, page, guess);
  const core = addPaths(table, page, guess);
  addAnchor(table, 'core', page, guess, core);
  addAnchor(table, 'headline', page, guess, page.headline < 0 ? core : page.headline);
}
