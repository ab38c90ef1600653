import type { Block } from '../markdown/block.js';
import { oneLine } from './header.js';
import { sectionIds, TOP_ID } from './section-ids.js';

export interface Section {
  id: string;
  title: string;
  parent: Section | null;
  /** How many ancestors it has. */
  depth: number;
  /** Its blocks, with those of its subsections, are from `start` up to `end`. */
  start: number;
  end: number;
  /** It is a stretch of its parent's text, and has no heading. */
  isPart?: boolean;
}

export interface Contents {
  /** In page order. */
  sections: Section[];
  /** The innermost section of each block. */
  owners: Section[];
}

const PATH_SEPARATOR = ' › ';
const MAX_TITLE_CHARS = 120;
const PART_TITLE_CHARS = 48;
/** Text is divided into parts of about this size, where it runs on without a heading for several times as long. */
export const PART_BYTES = 4000;
const PARTS_WITHOUT_HEADINGS = 2;
const PARTS_UNDER_A_HEADING = 5;

function opensSection({ kind, text, nest }: Block): boolean {
  return kind === 'heading' && text !== '' && !nest?.some((container) => container.kind === 'quote');
}

/** The blocks at which the parts of a stretch without headings start. A short stretch has none. */
function partStarts(blocks: Block[], start: number, end: number, minParts: number): number[] {
  const starts: number[] = [];
  let [size, total] = [PART_BYTES, 0];
  for (let at = start; at < end; at++) {
    const bytes = Buffer.byteLength(blocks[at].text);
    if (size >= PART_BYTES && bytes > 0) {
      starts.push(at);
      size = 0;
    }
    size += bytes;
    total += bytes;
  }
  if (size < PART_BYTES / 4) starts.pop();
  return starts.length > 1 && total >= minParts * PART_BYTES ? starts : [];
}

function newSection(title: string, parent: Section | null, start: number, end: number): Section {
  return { id: '', title, parent, depth: parent ? parent.depth + 1 : 0, start, end };
}

function headedSections(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  const open: { section: Section; level: number }[] = [];
  for (const [index, block] of blocks.entries()) {
    if (!opensSection(block)) continue;
    const level = block.level ?? 1;
    while (open.length > 0 && open[open.length - 1].level >= level) open.splice(-1)[0].section.end = index;
    const section = newSection(
      oneLine(block.text, MAX_TITLE_CHARS),
      open.at(-1)?.section ?? null,
      index,
      blocks.length,
    );
    sections.push(section);
    open.push({ section, level });
  }
  const topEnd = sections[0]?.start ?? blocks.length;
  return topEnd > 0 ? [{ ...newSection('', null, 0, topEnd), id: TOP_ID }, ...sections] : sections;
}

function withParts(blocks: Block[], sections: Section[]): Section[] {
  const minParts = sections.length <= 2 ? PARTS_WITHOUT_HEADINGS : PARTS_UNDER_A_HEADING;
  return sections.flatMap((section, index) => {
    const end = sections[index + 1]?.start ?? blocks.length;
    const starts = partStarts(blocks, section.start + Number(section.id !== TOP_ID), end, minParts);
    const parts = starts.map((start, part) => ({
      ...newSection(oneLine(blocks[start].text, PART_TITLE_CHARS), section, start, starts[part + 1] ?? end),
      isPart: true,
    }));
    return [section, ...parts];
  });
}

export function contentsOf(blocks: Block[]): Contents {
  const sections = withParts(blocks, headedSections(blocks));
  const unnamed = sections.filter(({ id }) => id === '');
  const ids = sectionIds(
    unnamed.map(({ title, parent, start, end }) => ({
      title,
      parentTitle: parent?.title ?? '',
      opening: start + 1 < end ? blocks[start + 1].text.slice(0, 80) : '',
    })),
  );
  for (const [index, section] of unnamed.entries()) section.id = ids[index];
  const owners = new Array<Section>(blocks.length);
  for (const section of sections) owners.fill(section, section.start, section.end);
  return { sections, owners };
}

/** The innermost section over a run of blocks that no heading interrupts. */
export function sectionOver({ owners }: Contents, first: number, last: number): Section {
  return owners[first] === owners[last] ? owners[first] : (owners[last].parent ?? owners[last]);
}

/** The titles from the outermost section down to this one. */
export function titlesTo(section: Section | null): string[] {
  return section ? [...titlesTo(section.parent), section.title].filter(Boolean) : [];
}

export function joinPath(titles: string[]): string {
  return titles.join(PATH_SEPARATOR);
}
