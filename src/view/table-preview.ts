import type { Block } from '../markdown/block.js';
import type { Draft, Scope } from './draft.js';
import { paginate } from './pages.js';
import { frameOf } from './split-block.js';

const PREVIEW_ROWS = 20;
/** A table that is hardly longer than its preview is simply shown. */
const MIN_ROWS = 50;

/** The first view of a CSV within a budget: its columns, how many rows it has, and the first of them. */
export function tablePreview(scope: Scope, blocks: Block[]): Pick<Draft, 'sheet' | 'fields'> | null {
  const { page, request, budget, room } = scope;
  if (page.format !== 'csv' || !budget.bounded || request.page !== undefined) return null;
  const at = blocks.findIndex(({ kind }) => kind === 'table');
  if (at < 0) return null;
  const { markdown } = blocks[at];
  const { open, start } = frameOf(blocks[at]);
  const rows = markdown.slice(start).split('\n');
  if (rows.length <= MIN_ROWS) return null;

  const head = [...blocks.slice(0, at), { ...blocks[at], markdown: open + rows.slice(0, PREVIEW_ROWS).join('\n') }];
  const note = `the first of ${rows.length} rows (query finds rows; page 1 starts them all)`;
  const [sheet] = paginate(head, budget, room - Math.min(room / 3, budget.cost(`note: ${note}\n`)));
  return { sheet, fields: [['note', note]] };
}
