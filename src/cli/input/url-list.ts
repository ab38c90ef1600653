import { invalidArgument } from '../../errors.js';
import { textLines } from './text-lines.js';
import { cleanCell, hasScheme, isRemark, isUrlLike, splitRow, urlsInLine } from './url-cells.js';
import { detectTable, isUrlHeader, type UrlTable } from './url-table.js';

const SAMPLE_LINES = 200;
const MAX_CELL_LINES = 1000;

export interface UrlListOptions {
  /** The column of a table that holds the URLs, by its header or counted from 1. */
  column?: string;
  warn: (warning: string) => void;
}

/** Takes each line with its number and returns its URLs. A last call with null ends the list. */
type LineReader = (line: string | null, number: number) => string[];

/**
 * The URLs of a list or of a spreadsheet's export, as they arrive. An entry that is no URL is passed on, to be
 * reported as an error of the batch; whatever else is passed over gets a warning.
 */
export async function* readUrlList(source: AsyncIterable<Buffer>, options: UrlListOptions): AsyncGenerator<string> {
  let read: LineReader | undefined;
  let waiting: string[] = [];
  let [lineNumber, urlCount] = [0, 0];
  function* drain(): Generator<string> {
    read ??= chooseReader(waiting, options);
    for (const line of waiting.splice(0)) {
      const urls = read(line, ++lineNumber);
      urlCount += urls.length;
      yield* urls;
    }
  }
  for await (const lines of textLines(source)) {
    waiting = waiting.concat(lines);
    // A slow producer's first URL must not wait for its second.
    if (read || waiting.length >= SAMPLE_LINES || lines.some((line) => !isRemark(line) && line.includes('://'))) {
      yield* drain();
    }
  }
  yield* drain();
  read?.(null, lineNumber);
  if (urlCount === 0)
    throw invalidArgument('The list has no URLs.', 'Put one on each line, such as https://example.com/.');
}

function chooseReader(lines: string[], { column, warn }: UrlListOptions): LineReader {
  const sample = lines.filter((line) => !isRemark(line)).slice(0, SAMPLE_LINES);
  const isJson = /^\s*[[{]\s*"/.test(sample[0] ?? '');
  if (isJson) return listReader(warn);
  const isOutputOfLinks = /^url: .+\nsource: /.test(lines.slice(0, 2).join('\n'));
  if (isOutputOfLinks) return (line) => line?.match(/^https?:\S+/) ?? [];
  const table = detectTable(lines.slice(0, SAMPLE_LINES), column);
  if (table) return tableReader(table, warn);
  const separators = new Set(sample.map((line) => line.replace(/[^,;]/g, '')));
  if (sample.length > 1 && separators.size === 1 && !separators.has('') && sample.every(isUrlLike)) {
    warn('Every line has commas or semicolons, which were taken as part of its URL. For a table, give --url-column 1.');
  }
  return listReader(warn);
}

function listReader(warn: UrlListOptions['warn']): LineReader {
  let [started, toldOfText] = [false, false];
  return (line, number) => {
    if (line === null || isRemark(line)) return [];
    const urls = urlsInLine(line);
    started ||= urls.length > 0;
    const text = cleanCell(line);
    if (!toldOfText && urls.length === 1 && text.startsWith(`${urls[0]} `) && /^\S+ [^\s#]/.test(text)) {
      toldOfText = true;
      warn(`Text after a URL is left out, first on line ${number}. A space within a URL must be written %20.`);
    }
    // Rules, the brackets of a JSON list and a repeated header are no entries.
    if (urls.length > 0 || !hasWords(text) || isUrlHeader(text)) return urls;
    if (started || text.includes(':/')) return [text];
    warn(`Line ${number} was taken as a heading: ${text.slice(0, 80)}`);
    return [];
  };
}

function tableReader(table: UrlTable, warn: UrlListOptions['warn']): LineReader {
  const { delimiter, header, column, rivals } = table;
  const name = (index: number): string => (header?.[index] ? `"${header[index]}"` : String(index + 1));
  if (header && rivals.length > 0) {
    warn(`Column ${name(column)} was read, but ${name(rivals[0])} holds URLs too. Choose with --url-column.`);
  }
  let open: string[] = [];
  let started = false;
  return (line, number) => {
    if (open.length > 0 && (line === null || open.length > MAX_CELL_LINES)) {
      const first = number - open.length + (line === null ? 1 : 0);
      throw invalidArgument(
        `The quote on line ${first} of the list is never closed.`,
        'Close it, or export the list again.',
      );
    }
    if (line === null) return [];
    if (open.length === 0 && isRemark(line)) {
      if (column > 0 && started && line.includes('://')) warn(`Line ${number} starts with # and was passed over.`);
      return [];
    }
    open.push(line);
    const cells = open.length === 1 || line.includes('"') ? splitRow(open.join('\n'), delimiter) : null;
    if (!cells) return [];
    open = [];

    const urls = urlsInRow(cells, table);
    const cell = cells[column] ?? '';
    const isHeader = cell !== '' && cell === header?.[column];
    started ||= isHeader || urls.length > 0;
    if (urls.length > 0 || !started || isHeader || !hasWords(cells.join(''))) return urls;
    warn(`Line ${number} has no URL in column ${name(column)}${cell ? `, but "${cell.slice(0, 80)}"` : ''}.`);
    return [];
  };
}

function urlsInRow(cells: string[], { header, column, rivals }: UrlTable): string[] {
  const cell = cells[column] ?? '';
  // With no header to choose by, "a,b,c" is as likely a list as a row.
  if (cells.length === 1 || (!header && rivals.length > 0)) return cells.filter(hasScheme).flatMap(urlsInLine);
  return urlsInLine(cell);
}

function hasWords(text: string): boolean {
  return /[\p{L}\d]/u.test(text);
}
