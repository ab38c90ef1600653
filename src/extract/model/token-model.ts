import { type Evidence, Source } from './evidence.js';
import { sigmoid } from './forest.js';

/** What a word says about a block depends on the kind of page: `comment` is noise under an article, not in a forum. */
export const PAGE_KINDS = ['article', 'forum', 'product', 'listing', 'landing'] as const;
export type PageKind = (typeof PAGE_KINDS)[number];
export const KIND_COUNT = PAGE_KINDS.length;

/** The linear model's verdict on each block, and the log-odds of which it is the sum. */
export interface TokenScores {
  /** The probability of each of `PAGE_KINDS`. */
  kinds: Float32Array;
  probability: Float32Array;
  text: Float32Array;
  heading: Float32Array;
  markup: Float32Array;
  /** The lowest and highest that any one element above the block gave. */
  worstMarkup: Float32Array;
  bestMarkup: Float32Array;
  /** What the block's own element and its contents gave. */
  ownMarkup: Float32Array;
}

/** A long bag must not outvote a short one by its length. */
export function bagScale(tokenCount: number): number {
  return 1 / Math.sqrt(tokenCount || 1);
}

export function softmax(scores: Float32Array): Float32Array {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const sum = odds.reduce((total, value) => total + value);
  return odds.map((value) => value / sum);
}

/** One weight for each token and kind of page, in a hash table with open addressing. */
export class TokenModel {
  private readonly slots: Int32Array;
  private readonly shift: number;

  /** `weights` has a row of `KIND_COUNT` for each of `tokens`, in steps of `unit`. */
  constructor(
    readonly tokens: Int32Array,
    readonly weights: Int8Array,
    readonly unit: number,
  ) {
    this.shift = Math.clz32(Math.max(tokens.length, 1) * 2);
    this.slots = new Int32Array(2 ** (32 - this.shift));
    for (let row = 0; row < tokens.length; row++) this.slots[this.slotOf(tokens[row])] = row + 1;
  }

  score(evidence: Evidence): TokenScores {
    const kinds = this.classify(evidence);
    const bagScores = this.scoreBags(evidence, kinds);
    const { blockBags, blockStarts } = evidence;
    const size = blockStarts.length - 1;
    const [probability, text, heading, markup, worstMarkup, bestMarkup, ownMarkup] = Array.from(
      { length: 7 },
      () => new Float32Array(size),
    );
    for (let block = 0; block < size; block++) {
      const start = blockStarts[block];
      for (let at = start + Source.Markup; at < blockStarts[block + 1]; at++) {
        const score = bagScores[blockBags[at]];
        markup[block] += score;
        if (score < worstMarkup[block]) worstMarkup[block] = score;
        if (score > bestMarkup[block]) bestMarkup[block] = score;
      }
      ownMarkup[block] = bagScores[blockBags[start + Source.Markup]] + bagScores[blockBags[start + Source.Markup + 1]];
      text[block] = bagScores[blockBags[start + Source.Text]];
      heading[block] = bagScores[blockBags[start + Source.Heading]];
      probability[block] = sigmoid(
        text[block] + heading[block] + markup[block] + bagScores[blockBags[start + Source.Shape]],
      );
    }
    return { kinds, probability, text, heading, markup, worstMarkup, bestMarkup, ownMarkup };
  }

  /** The slot that holds the token, or the free one where it belongs. */
  private slotOf(token: number): number {
    const { slots, tokens } = this;
    let slot = Math.imul(token, 0x9e3779b1) >>> this.shift;
    while (slots[slot] !== 0 && tokens[slots[slot] - 1] !== token) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  private classify({ tokens, bagStarts, pageBag }: Evidence): Float32Array {
    const sums = new Float32Array(KIND_COUNT);
    for (let at = bagStarts[pageBag]; at < bagStarts[pageBag + 1]; at++) {
      const row = this.slots[this.slotOf(tokens[at])] - 1;
      if (row >= 0) for (let kind = 0; kind < KIND_COUNT; kind++) sums[kind] += this.weights[row * KIND_COUNT + kind];
    }
    const scale = this.unit * bagScale(bagStarts[pageBag + 1] - bagStarts[pageBag]);
    return softmax(sums.map((sum) => sum * scale));
  }

  private scoreBags({ tokens, bagStarts, pageBag }: Evidence, kinds: Float32Array): Float32Array {
    const { slots, weights } = this;
    const scores = new Float32Array(bagStarts.length);
    for (let bag = 1; bag < pageBag; bag++) {
      let sum = 0;
      for (let at = bagStarts[bag]; at < bagStarts[bag + 1]; at++) {
        const row = slots[this.slotOf(tokens[at])] - 1;
        if (row >= 0)
          for (let kind = 0; kind < KIND_COUNT; kind++) sum += kinds[kind] * weights[row * KIND_COUNT + kind];
      }
      scores[bag] = sum * this.unit * bagScale(bagStarts[bag + 1] - bagStarts[bag]);
    }
    return scores;
  }
}
