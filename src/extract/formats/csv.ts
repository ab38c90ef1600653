import { paragraphBlock, tableBlock } from '../../markdown/make-block.js';
import type { Content } from './content.js';

const DELIMITERS = [',', '\t', ';', '|'];
const SAMPLE_CHARACTERS = 32_768;
const MAX_PREAMBLE_ROWS = 10;
const NUMBER = /^[-+]?[\d.,]+%?$/;

/** A CSV or TSV file as a table, after its size and any title lines above the header. */
export function csvContent(file: string): Content {
  const declared = /^"?sep=(.)"?\n/i.exec(file);
  const text = file.slice(declared?.[0].length);
  const delimiter = declared?.[1] ?? detectDelimiter(text.slice(0, SAMPLE_CHARACTERS));
  const { rows, hasOpenQuote } = parseRows(text, delimiter);
  if (rows.length === 0) return { format: 'csv', blocks: [] };

  const start = headerPosition(rows);
  const records = rows.slice(start);
  const width = records.reduce((most, cells) => Math.max(most, cells.length), 0);
  // Column names can be years, but then the first column has a name.
  const hasHeader = records.length === 1 || !NUMBER.test(records[0][0]);
  const header = Array.from({ length: width }, (_, column) => (hasHeader && records[0][column]) || '');
  const body = records.slice(hasHeader ? 1 : 0);
  const preamble = rows.slice(0, start).map((cells) => paragraphBlock(cells.filter(Boolean).join(' ')));
  const size = paragraphBlock(`${count(body.length, 'row')}, ${count(width, 'column')}.`);
  const warnings = hasOpenQuote ? ['A quotation mark in this file is never closed, and was read as text.'] : [];
  return { format: 'csv', blocks: [...preamble, size, tableBlock(header, body)], warnings };
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** The delimiter that gives most rows the same number of cells. */
function detectDelimiter(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const widths = parseRows(sample, delimiter).widths.slice(0, 50);
    const [width, rows] = commonest(widths.filter((each) => each > 1));
    // On a tie, commas are more likely to be part of the values than the other signs are.
    return rows * 2 < widths.length - MAX_PREAMBLE_ROWS || width === 0
      ? 0
      : rows + (delimiter === ',' ? 0.25 : delimiter === '|' ? 0 : 0.5);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

function commonest(values: number[]): [value: number, count: number] {
  const counts = new Map<number, number>([[0, 0]]);
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0];
}

/** Titles and notes above the header fill fewer cells than it does. */
function headerPosition(rows: string[][]): number {
  const filled = rows.slice(0, 50).map((cells) => cells.filter(Boolean).length);
  const [usual] = commonest(filled);
  const position = filled.findIndex(
    (cells, row) =>
      (cells * 2 > usual && (cells > 1 || usual === 1) && !rows[row][0].startsWith('# ')) ||
      (cells > 1 && rows[row].length >= usual),
  );
  return position >= 0 && position <= MAX_PREAMBLE_ROWS ? position : 0;
}

interface Parsed {
  /** Without blank rows, and without empty cells at the end of a row. */
  rows: string[][];
  /** How many cells each of those rows had in the file. */
  widths: number[];
  hasOpenQuote: boolean;
}

function parseRows(text: string, delimiter: string): Parsed {
  const parsed: Parsed = { rows: [], widths: [], hasOpenQuote: false };
  let cells: string[] = [];
  for (let at = 0; at <= text.length; at++) {
    let quoted = '';
    while (text[at] === ' ' && delimiter !== ' ') at++;
    if (text[at] === '"') {
      const closing = closingQuote(text, at);
      const next = text[closing + (text[closing + 1] === ' ' ? 2 : 1)] ?? '\n';
      if (closing < 0) parsed.hasOpenQuote = true;
      // A cell that only begins with a quotation is not a quoted cell.
      else if (next === delimiter || next === '\n') {
        quoted = text.slice(at + 1, closing).replaceAll('""', '"');
        at = closing + 1;
      }
    }
    const start = at;
    while (at < text.length && text[at] !== delimiter && text[at] !== '\n') at++;
    cells.push((quoted + text.slice(start, at)).trim());
    if (text[at] === delimiter) continue;
    const width = cells.length;
    while (cells.at(-1) === '') cells.pop();
    if (cells.length > 0) {
      parsed.rows.push(cells);
      parsed.widths.push(width);
    }
    cells = [];
  }
  return parsed;
}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}
