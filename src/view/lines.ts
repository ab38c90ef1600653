import { BREAK_COST, replyBudget } from './budget.js';
import { type Field, headerRoom, oneLine, withHeader } from './header.js';
import { pageField, pickPage, WIDEST_PAGE_FIELD } from './pages.js';
import type { Limits } from './reading.js';

export type { Field };

interface LinesPage {
  text: string;
  header: string;
  body: string;
  page: number;
  pageCount: number;
  /** The lines from `start` up to `end` are on this page. */
  start: number;
  end: number;
}

/** One page of a list under a header. A line that no page could hold is cut short. */
export function pageLines(fields: Field[], lines: string[], request: Limits & { page?: number }): LinesPage {
  const { page = 1 } = request;
  const budget = replyBudget(request);
  const room = budget.limit - headerRoom([...fields, WIDEST_PAGE_FIELD], budget);
  const starts = [0];
  let left = room;
  for (const [index, line] of lines.entries()) {
    const cost = Math.min(room, budget.cost(line) + BREAK_COST);
    if (cost > left) {
      starts.push(index);
      left = room;
    }
    left -= cost;
  }
  const start = pickPage(starts, page);
  const end = starts[page] ?? lines.length;
  const shown = lines.slice(start, end).map((line) => budget.clip(oneLine(line, line.length), room - BREAK_COST));
  const reply = withHeader([...fields, pageField(page, starts.length)], shown.join('\n'), budget);
  return { ...reply, page, pageCount: starts.length, start, end };
}
