export enum Part {
  Rejected,
  Body,
  /** See `PageBlock.furniture`. */
  Furniture,
}

/** What became of each block that has text. */
export interface Choice {
  parts: Uint8Array;
  scores: Float32Array;
  /** The block that is the page's own heading, or -1. */
  headline: number;
  /** Whether pictures and rules are main wherever they stand, rather than beside main text only. */
  takesAll?: boolean;
}

/** Takes exactly the blocks that pass a test, with no doubt about any. */
export function certainChoice(size: number, isMain: (block: number) => boolean): Choice {
  const parts = Uint8Array.from({ length: size }, (_, block) => (isMain(block) ? Part.Body : Part.Rejected));
  return { parts, scores: Float32Array.from(parts), headline: -1 };
}
