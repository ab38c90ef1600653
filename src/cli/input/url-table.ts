import { invalidArgument } from '../../errors.js';
import { hasScheme, isRemark, isUrlLike, splitRow } from './url-cells.js';

/** How a spreadsheet's export holds its URLs. */
export interface UrlTable {
  delimiter: string;
  header: string[] | null;
  column: number;
  /** Further columns that hold URLs, where the header leaves a doubt. */
  rivals: number[];
}

const delimiters = ['\t', ';', ',', '|'];

/** From the surest name of a column of URLs to the least sure. */
const urlHeaders = [
  /^ur[il]s?$/i,
  /^(?:(?:page|web|site|source|target)[ _-]?)?(?:ur[il]|link|href|loc|address|adresse|site|seite|page)s?$|^(?:リンク|アドレス|网址|ＵＲＬ)$/i,
];

export function isUrlHeader(cell: string): boolean {
  return urlHeaders.some((pattern) => pattern.test(cell));
}

/** Judges from the first lines whether a list is a table. `column` is the user's choice: a header or a number. */
export function detectTable(lines: string[], column: string | undefined): UrlTable | null {
  const declared = /^"?sep=(.)/i.exec(lines[0] ?? '')?.[1];
  for (const delimiter of declared ? [declared] : delimiters) {
    const rows = splitRows(lines, delimiter).filter((row) => row.some(Boolean));
    const start = firstDataRow(rows);
    if (start < 0) continue;
    const data = rows.slice(start);
    const headings = rows.slice(0, start).filter((row) => row.length > 1);
    const header = headings.findLast((row) => row.some(isUrlHeader)) ?? headings.findLast(holdsWords) ?? null;
    if (data.filter((row) => row.length > 1).length <= data.length / 2) continue;
    if (!(declared || column || header?.length === data[0].length || looksLikeCells(data, delimiter))) continue;
    return { delimiter, header, ...chooseColumn(data, header, column) };
  }
  return null;
}

function splitRows(lines: string[], delimiter: string): string[][] {
  const rows: string[][] = [];
  let open: string | undefined;
  for (const line of lines) {
    if (open === undefined && isRemark(line)) continue;
    const text: string = open === undefined ? line : `${open}\n${line}`;
    const cells = splitRow(text, delimiter);
    open = cells ? undefined : text;
    if (cells) rows.push(cells);
  }
  return rows;
}

/** A bare `example.com` may be only a title, so it counts where no cell has a scheme. */
function urlTest(rows: string[][]): (cell?: string) => boolean {
  const test = rows.some((row) => row.some(hasScheme)) ? hasScheme : isUrlLike;
  return (cell = '') => test(cell);
}

function firstDataRow(rows: string[][]): number {
  const isUrl = urlTest(rows);
  return rows.findIndex((row) => row.some(isUrl));
}

function holdsWords(row: string[]): boolean {
  return row.some((cell) => /\p{L}/u.test(cell));
}

/** URLs hold commas and semicolons too, so a table with no header must show something that no URL has. */
function looksLikeCells(data: string[][], delimiter: string): boolean {
  const isUrl = urlTest(data);
  const couldBeOneUrl = ([first, ...others]: string[]): boolean =>
    isUrl(first) && others.every((cell) => /^[!-~]+$/.test(cell) && !hasScheme(cell));
  return delimiter === '\t' || data.some((row) => row.some(isUrl) && !couldBeOneUrl(row));
}

function chooseColumn(data: string[][], header: string[] | null, wanted?: string): Pick<UrlTable, 'column' | 'rivals'> {
  if (wanted !== undefined) return { column: findColumn(wanted, header, data[0].length), rivals: [] };
  const isUrl = urlTest(data);
  const holding = (test: (cell: string) => boolean): number[] => [
    ...new Set(data.flatMap((row) => row.flatMap((cell, index) => (test(cell) ? [index] : [])))),
  ];
  for (const pattern of urlHeaders) {
    const [column, ...rivals] = holding(isUrlLike).filter((index) => pattern.test(header?.[index] ?? ''));
    if (column !== undefined) return { column, rivals };
  }
  const [column, ...rivals] = holding(isUrl).sort((a, b) => a - b);
  return { column, rivals };
}

function findColumn(wanted: string, header: string[] | null, count: number): number {
  const named = header?.findIndex((name) => name.toLowerCase() === wanted.trim().toLowerCase()) ?? -1;
  const column = named >= 0 ? named : Number(wanted) - 1;
  if (Number.isInteger(column) && column >= 0 && column < count) return column;
  const hint = header ? `Its columns are ${header.join(', ')}.` : `It has no header: give a number from 1 to ${count}.`;
  throw invalidArgument(`The list has no column "${wanted}".`, hint);
}
