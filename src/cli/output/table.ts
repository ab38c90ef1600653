import { displayWidth, truncate } from './display-width.js';

const GAP = '  ';
const MIN_COLUMN_WIDTH = 8;

/** Aligned lines under a header. Cells are cut only to fit `maxWidth`, the widest columns first. */
export function* tableLines(header: string[], rows: string[][], maxWidth = Infinity): Generator<string> {
  const natural = header.map((name, column) =>
    rows.reduce((width, row) => Math.max(width, displayWidth(row[column])), displayWidth(name)),
  );
  const cap = widthCap(natural, maxWidth - GAP.length * (header.length - 1));
  const widths = natural.map((width) => Math.min(width, cap));
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) => padded(cell, widths[column]))
      .join(GAP)
      .trimEnd();

  yield line(header);
  yield line(widths.map((width) => '-'.repeat(width)));
  for (const row of rows) yield line(row);
}

/** The width to which the wide columns must shrink so that all fit in `available`. */
function widthCap(widths: number[], available: number): number {
  let left = available;
  for (const [index, width] of widths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (widths.length - index));
    if (width > share) return Math.max(share, MIN_COLUMN_WIDTH);
    left -= width;
  }
  return Infinity;
}

function padded(cell: string, width: number): string {
  const text = truncate(cell, width);
  return text + ' '.repeat(width - displayWidth(text));
}
