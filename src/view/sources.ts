import type { Block } from '../markdown/block.js';
import { oneLine } from './header.js';
import { type Contents, joinPath, type Section, titlesTo } from './sections.js';
import type { Source } from './snippets.js';

export interface SectionSource extends Source {
  id: string;
  path: string;
}

const MAX_ANCESTOR_CHARS = 40;
/** A longer title is not repeated at the start of every path. */
const MAX_ROOT_BYTES = 24;

function pathOf(section: Section, hasOneRoot: boolean): string {
  const titles = titlesTo(section);
  if (hasOneRoot && titles.length > 1 && Buffer.byteLength(titles[0]) > MAX_ROOT_BYTES) titles.shift();
  return joinPath(titles.map((title, at) => (at < titles.length - 1 ? oneLine(title, MAX_ANCESTOR_CHARS) : title)));
}

/** The blocks from `start` up to `end`, section by section, each under its id and heading path. */
export function sectionSources(
  blocks: Block[],
  { sections, owners }: Contents,
  start = 0,
  end = blocks.length,
): SectionSource[] {
  const hasOneRoot = sections.filter(({ depth, title }) => depth === 0 && title).length === 1;
  const sources: SectionSource[] = [];
  for (let at = start; at < end; at++) {
    const section = owners[at];
    if (at === start || section !== owners[at - 1]) {
      // A part is named after its first words, which say nothing about the rest of it.
      const headed = section.title && blocks[section.start].kind !== 'heading' ? section.parent : section;
      const path = headed ? pathOf(headed, hasOneRoot) : '';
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
