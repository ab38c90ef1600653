/** What metadata needs to know of a block that a reader sees. */
export interface VisibleBlock {
  text: string;
  /** The element that holds it. */
  node: number;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  main: boolean;
}

const MIN_PROSE_LENGTH = 100;
const MAX_OPENING_BLOCKS = 12;

/** The first main block that is running text, or else the first main block. */
export function findBodyStart(blocks: readonly VisibleBlock[]): number {
  const first = Math.max(
    0,
    blocks.findIndex(({ main }) => main),
  );
  const prose = blocks
    .slice(first, first + MAX_OPENING_BLOCKS)
    .findIndex(({ main, level, text }) => main && level === 0 && text.length > MIN_PROSE_LENGTH);
  return first + Math.max(0, prose);
}
