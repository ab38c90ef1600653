import type { Block } from '../markdown/block.js';
import { oneLine } from './header.js';
import { type Contents, joinPath, type Section, titlesTo } from './sections.js';
import type { Source } from './snippets.js';

export interface SectionSource extends Source {
  id: string;
  path: string;
}

const MAX_ANCESTORS = 2;
const MAX_ANCESTOR_CHARS = 40;
/** The page's own headline is not repeated at the start of every path, unless it is as short as this. */
const MAX_HEADLINE_BYTES = 24;

function pathOf(section: Section, headline: string | undefined): string {
  const ancestors = titlesTo(section.parent).filter(
    (title) => title !== headline || Buffer.byteLength(title) <= MAX_HEADLINE_BYTES,
  );
  return joinPath([
    ...ancestors.slice(-MAX_ANCESTORS).map((title) => oneLine(title, MAX_ANCESTOR_CHARS)),
    section.title,
  ]);
}

/** The blocks from `start` up to `end`, section by section, each under its id and heading path. */
export function sectionSources(
  blocks: Block[],
  { sections, owners }: Contents,
  start = 0,
  end = blocks.length,
): SectionSource[] {
  const roots = sections.filter(({ depth, title }) => depth === 0 && title);
  const headline = roots.find(({ start: at }) => roots.length === 1 || blocks[at].level === 1)?.title;
  const sources: SectionSource[] = [];
  for (let at = start; at < end; at++) {
    const section = owners[at];
    if (at === start || section !== owners[at - 1]) {
      // A part is named after its first words, which say nothing about the rest of it.
      const headed = section.title && blocks[section.start].kind !== 'heading' ? section.parent : section;
      const path = headed ? pathOf(headed, headline) : '';
      const label = `[${section.id}] ${path}`.trimEnd();
      sources.push({ id: section.id, path, label, headings: titlesTo(headed).reverse(), blocks: [], weight: 1 });
    }
    // The label shows the heading, but not where it links to.
    const inLabel =
      at === section.start &&
      blocks[at].kind === 'heading' &&
      section.title === blocks[at].text &&
      !blocks[at].markdown.includes('](');
    if (!inLabel && blocks[at].markdown !== '') sources[sources.length - 1].blocks.push(blocks[at]);
  }
  return sources;
}
