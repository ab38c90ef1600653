import { Tag } from '../html/tag.js';
import { findBelow, smallText } from './nodes.js';
import type { PlainText } from './plain-text.js';
import { Role } from './role.js';
import type { Source } from './source.js';
import { TablePart, tablePart } from './table-kind.js';

export interface Cell {
  node: number;
  /** On one line. */
  text: string;
  isHeader: boolean;
  isAbsent: boolean;
}

/** A data table's rows as they stand in the source, before spans are resolved. */
export interface TableRows {
  rows: Cell[][];
  /** How many of the first rows are the header. */
  headerRows: number;
}

const MAX_HEADER_ROWS = 4;

export function readRows(source: Source, plainText: PlainText, table: number): TableRows {
  const { tree, roles } = source;
  const byAria = tree.tags[table] !== Tag.Table;
  const rows: Cell[][] = [];
  const footer: Cell[][] = [];
  let row: Cell[] | undefined;
  for (let node = table + 1; node < tree.ends[table]; ) {
    const part = tablePart(tree, node, byAria);
    const isAbsent = roles[node] === Role.Absent;
    if (!isAbsent && (part === TablePart.Row || (part >= TablePart.Cell && row === undefined))) {
      row = [];
      (tree.tags[tree.parents[node]] === Tag.Tfoot ? footer : rows).push(row);
    }
    if (part >= TablePart.Cell) {
      // A hidden cell keeps its place, or its neighbours would move to the wrong column.
      const text = isAbsent ? '' : plainText.read(node + 1, tree.ends[node]).replaceAll('\n', ' ');
      const inHead = tree.tags[tree.parents[tree.parents[node]]] === Tag.Thead;
      row?.push({ node, text, isAbsent, isHeader: inHead || part === TablePart.HeaderCell });
    }
    node = isAbsent || part >= TablePart.Cell || tree.tags[node] === Tag.Caption ? tree.ends[node] : node + 1;
  }
  const all = rows.concat(footer).filter((cells) => cells.length > 0);
  return { rows: all, headerRows: countHeaderRows(source, all) };
}

function countHeaderRows(source: Source, rows: Cell[][]): number {
  const isHeaderRow = (cells: Cell[]): boolean =>
    cells.some((cell) => cell.isHeader) && cells.every((cell) => cell.isHeader || cell.text === '');
  const marked = rows.findIndex((cells) => !isHeaderRow(cells));
  if (marked < 0 || marked > MAX_HEADER_ROWS) return 1;
  // Under a row of column names, one wide header cell opens a group of rows.
  if (marked > 1 && rows[marked - 1].length === 1 && rows[0].length > 1 && !spansRows(source, rows[0]))
    return marked - 1;
  if (marked > 0) return marked;
  return rows.length > 1 && looksLikeHeader(source, rows) ? 1 : 0;
}

function spansRows({ tree }: Source, cells: Cell[]): boolean {
  return cells.some((cell) => Number(tree.attribute(cell.node, 'rowspan')) > 1);
}

/** Whether a first row of plain cells names the columns: it is bold, or has words over numbers or links. */
function looksLikeHeader({ tree, roles }: Source, [first, ...body]: Cell[][]): boolean {
  const named = first.filter((cell) => cell.text !== '');
  if (named.length < 2 || first[0].isHeader) return false;
  const holds = (cell: Cell, role: Role): number => findBelow(tree, cell.node, 6, (node) => roles[node] === role);
  const isBold = (cell: Cell): boolean => {
    const strong = holds(cell, Role.Strong);
    return strong >= 0 && (smallText(tree, strong)?.length ?? 0) >= cell.text.length;
  };
  if (named.every(isBold)) return !body[0].every(isBold);
  const isDatum = (cell?: Cell): boolean => cell !== undefined && (/\d/.test(cell.text) || holds(cell, Role.Link) >= 0);
  if (named.some((cell) => isDatum(cell) || cell.text.length > 40 || /[:：]$/.test(cell.text))) return false;
  const sample = body.slice(0, 8);
  return sample.length >= 2 && first.slice(0, 32).some((_, column) => sample.every((cells) => isDatum(cells[column])));
}

/** One line for the header, if there is one, and one for each row that has text; tabs part the cells. */
export function tableText({ rows, headerRows }: TableRows): string {
  const lines = headerRows > 1 ? [rows.slice(0, headerRows).flat(), ...rows.slice(headerRows)] : rows;
  return lines
    .filter((cells) => cells.some((cell) => cell.text !== ''))
    .map((cells) =>
      cells
        .map((cell) => cell.text)
        .join('\t')
        .trimEnd(),
    )
    .join('\n');
}
