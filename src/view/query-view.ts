import type { Page } from '../extract/page.js';
import type { Block } from '../markdown/block.js';
import { type Draft, lineBlock, type Scope } from './draft.js';
import { disarm, oneLine } from './header.js';
import { withLinkTargets, withoutCostlyTargets } from './link-targets.js';
import { memo } from './memo.js';
import { outlineView } from './outline-view.js';
import { pickPage, wholeSheet } from './pages.js';
import { findPassages } from './passages.js';
import type { LinkTargets } from './reading.js';
import type { Source } from './snippets.js';
import { sectionSources } from './sources.js';

const REJECTED_WEIGHT = 0.7;
const REJECTED_LABEL = '(outside the main content)';
/** The header lines that an outline has and passages do not. */
const NO_MATCH_TOKENS = 50;

function forPassages(blocks: Block[], linkTargets: LinkTargets): Block[] {
  if (linkTargets !== 'lean') return blocks;
  return blocks.map((block) => (block.markdown.includes('](') ? withoutCostlyTargets(block) : block));
}

/** Most of these are menus, whose targets would cost more than their words. */
const rejectedBlocks = memo((page: Page) =>
  withLinkTargets(
    page.blocks.filter(({ main }) => !main),
    'none',
    page,
  ),
);

/** What was judged not to be content competes at a discount, so that a wrong judgement never hides an answer. */
function rejectedSources(page: Page): Source[] {
  const sources: Source[] = [];
  for (const block of rejectedBlocks(page)) {
    const title = block.kind === 'heading' ? oneLine(block.text, 80) : '';
    if (title || sources.length === 0) {
      const label = `${REJECTED_LABEL} ${title}`.trimEnd();
      sources.push({ label, headings: title ? [title] : [], blocks: [], weight: REJECTED_WEIGHT, isFallback: true });
    }
    if (!title && block.markdown !== '') sources[sources.length - 1].blocks.push(block);
  }
  return sources;
}

/** The passages that answer the query, or the outline if nothing matches. */
export function queryView(scope: Scope, query: string): Draft {
  const { page, request, blocks, contents, start, end, place, budget, room } = scope;
  const { linkTargets = 'all' } = request;
  const rejected = place || request.wholePage ? [] : rejectedSources(page);
  const passages = findPassages(
    [...sectionSources(forPassages(blocks, linkTargets), contents, start, end), ...rejected],
    query,
    budget,
    room,
  );
  if (passages.length === 0) {
    const outline = outlineView({ ...scope, room: room - Math.min(room / 2, NO_MATCH_TOKENS) });
    return { ...outline, fields: [['note', 'no match for the query; this is the outline'], ...outline.fields] };
  }
  const shown = passages.flatMap(({ source, blocks: found }) => [lineBlock(source.label), ...found.map(disarm)]);
  const sheet = pickPage([wholeSheet(shown)], request.page ?? 1);
  return { kind: 'passages', blocks: shown, sectionIds: shown.map(() => ''), sheet, page: 1, pageCount: 1, fields: [] };
}
