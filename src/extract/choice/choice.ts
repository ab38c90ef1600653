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
  /**
   * Which pictures and rules are main: all, those near main text, or only those in the same container as main text.
   * The last spares the avatars of a thread and the thumbnails of a listing.
   */
  pictures: 'all' | 'nearby' | 'inline';
}

/** Takes exactly the blocks that pass a test, with no doubt about any. */
export function certainChoice(size: number, isMain: (block: number) => boolean): Choice {
  const parts = Uint8Array.from({ length: size }, (_, block) => (isMain(block) ? Part.Body : Part.Rejected));
  return { parts, scores: Float32Array.from(parts), headline: -1, pictures: 'nearby' };
}
