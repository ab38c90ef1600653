import type { Block } from '../markdown/block.js';
import type { Candidate } from '../text/rank.js';
import { characterStart, sentenceEnds } from '../text/sentences.js';
import { frameOf } from './split-block.js';

/** Blocks that follow each other under one label: a section's own text. */
export interface Source {
  /** The line above its passages. */
  label: string;
  /** Innermost first. The heading that the label shows is not among the blocks. */
  headings: string[];
  blocks: Block[];
  /** Scales the scores of its passages. */
  weight: number;
  /** Its passages are shown only if they are about as good as the best. */
  isFallback?: boolean;
}

/** The smallest thing that a query can pick: a stretch of one block's Markdown, or a bare heading. */
export interface Snippet extends Candidate {
  source: Source;
  block: Block | null;
  start: number;
  end: number;
  /** The snippets without which this one would not be understood. */
  needs: number[];
}

const MAX_TERM_CHARS = 160;
const linkTarget = /\]\([^\s)]{0,2000}\)/g;
/** A paragraph that is all bold or code, or a short question, works as a heading: a defined term, a signature, a FAQ. */
const termLike = /^(?:\*\*.*\*\*:?|`.*`|[^.!]*[?？]|[■●◆【].{0,40})$/;

/** Markdown as it is matched: words in a link's target are not the page's. */
export function withoutTargets(markdown: string): string {
  return markdown.replace(linkTarget, ']');
}

function lineEnds(text: string): number[] {
  return [...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1), text.length];
}

/** Ends that are at least `min` bytes apart where there is a choice, and never more than `max` characters. */
function regroup(text: string, ends: number[], min: number, max: number): number[] {
  const kept: number[] = [];
  let start = 0;
  for (const end of ends) {
    while (end - start > max) {
      const space = text.slice(start, start + max / 2).lastIndexOf(' ');
      start = characterStart(text, start + (space > max / 4 ? space + 1 : max / 2));
      kept.push(start);
    }
    const enough = end - start >= min || Buffer.byteLength(text.slice(start, end)) >= min;
    if (end > start && (enough || end === text.length)) {
      kept.push(end);
      start = end;
    }
  }
  return kept;
}

function snippetEnds(kind: Block['kind'], text: string): number[] {
  if (kind === 'table') return regroup(text, lineEnds(text), 0, 1200);
  if (kind === 'paragraph') return regroup(text, sentenceEnds(text), 80, 700);
  return regroup(text, lineEnds(text), text.length < 500 ? 500 : 200, 900);
}

function isTerm({ kind, markdown }: Block): boolean {
  return kind === 'paragraph' && markdown.length <= MAX_TERM_CHARS && termLike.test(markdown);
}

function addSnippets(source: Source, snippets: Snippet[]): void {
  const first = snippets.length;
  const heading = source.headings[0] ?? '';
  snippets.push({
    source,
    block: null,
    start: 0,
    end: 0,
    text: heading,
    headings: source.headings.slice(1),
    gap: 'section',
    needs: [],
  });
  let term: { at: number; headings: string[]; left: number } | null = null;
  for (const block of source.blocks) {
    if (block.kind === 'rule') continue;
    const frame = frameOf(block);
    const inner = block.markdown.slice(frame.start, frame.end);
    const before = snippets.length - 1;
    if (isTerm(block) || (term && term.left-- <= 0)) term = null;
    const above: string[] = term?.headings ?? source.headings;
    const headings = block.kind === 'table' ? [withoutTargets(frame.open), ...above] : above;
    const leadIn = block.kind === 'code' && before > first && snippets[before].block?.kind === 'paragraph';
    const needs = [...(term ? [term.at] : []), ...(leadIn ? [before] : [])];
    let start = 0;
    for (const end of snippetEnds(block.kind, inner)) {
      const text = withoutTargets(inner.slice(start, end));
      snippets.push({
        source,
        block,
        start: frame.start + start,
        end: frame.start + end,
        text,
        headings,
        gap: start === 0 ? 'block' : 'none',
        needs,
      });
      start = end;
    }
    if (isTerm(block))
      term = {
        at: before + 1,
        headings: [withoutTargets(block.markdown), ...source.headings],
        left: 3,
      };
  }
}

export function snippetsOf(sources: Source[]): Snippet[] {
  const snippets: Snippet[] = [];
  for (const source of sources) addSnippets(source, snippets);
  return snippets;
}
