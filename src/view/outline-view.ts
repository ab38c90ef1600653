import { type Draft, lineBlock, type Scope } from './draft.js';
import { outlineEntries, outlineLines } from './outline.js';
import { paginate, pickPage } from './pages.js';

/** The outline of the page or of one section. Deep levels fold to fit, and what still does not fit is paged. */
export function outlineView({ blocks, contents, start, end, request, budget, room }: Scope): Draft {
  const sections = contents.sections.filter((section) => section.start >= start && section.end <= end);
  const { lines, folded } = outlineLines(outlineEntries(blocks, sections), budget, room);
  const lineBlocks = lines.map(lineBlock);
  const sheets = paginate(lineBlocks, budget, room);
  const { page = 1 } = request;
  return {
    kind: 'outline',
    blocks: lineBlocks,
    sectionIds: lines.map(() => ''),
    sheet: pickPage(sheets, page),
    page,
    pageCount: sheets.length,
    fields: [['note', folded > 0 ? `${folded} deeper sections are folded (outline a section to see its own)` : null]],
  };
}
