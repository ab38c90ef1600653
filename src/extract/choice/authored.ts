import { Tag, tagSet } from '../../html/tag.js';
import type { Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';
import { isNoise, isNoiseLabel } from './noise.js';

/** What an editor's toolbar makes. A site's template wraps its own parts in named containers instead. */
const AUTHORED = tagSet(Tag.P, Tag.Ul, Tag.Ol, Tag.Dl, Tag.Table, Tag.Pre, Tag.Blockquote, Tag.H2, Tag.H3, Tag.H4);
const EDITOR_CLASS = /^wp-block-(?:list|heading|table|quote)/;
const MIN_FLOW_WORDS = 20;

/** The elements, `body` apart, whose own paragraphs are mostly kept, each with the first of those that is. */
function flowsOf({ tree, segments, words, size }: Survey, parts: Uint8Array): [flow: number, first: number][] {
  const tallies = new Map<number, { first: number; kept: number; total: number }>();
  for (let block = 0; block < size; block++) {
    const { element } = segments[block];
    const flow = tree.parents[element];
    if (tree.tags[element] !== Tag.P || tree.tags[flow] === Tag.Body) continue;
    const isKept = parts[block] === Part.Body;
    if (isKept && !tallies.has(flow)) tallies.set(flow, { first: element, kept: 0, total: 0 });
    const tally = tallies.get(flow);
    if (!tally) continue;
    tally.total += words[block];
    if (isKept) tally.kept += words[block];
  }
  return [...tallies]
    .filter(([, { kept, total }]) => kept >= MIN_FLOW_WORDS && 2 * kept >= total)
    .map(([flow, { first }]) => [flow, first]);
}

function isAuthored(page: Survey, node: number, flow: number): boolean {
  const { tree, classes, containers } = page;
  const names = classes.values[classes.ofNode[node]];
  if (!AUTHORED[tree.tags[node]] || (names && !EDITOR_CLASS.test(names))) return false;
  let noisy = 0;
  for (let block = containers.from[node]; block < containers.to[node]; block++) noisy += +isNoise(page, block, flow);
  return 2 * noisy < containers.to[node] - containers.from[node];
}

/** Links to a site's own pages that no heading or colon leads up to. */
function isUnannounced({ markup, segments, texts }: Survey, block: number): boolean {
  const isInward = markup[block].linkShare > 0.5 && !markup[block].leadsAway;
  return isInward && !segments[block - 1].level && !/[:：]$/.test(texts[block - 1]);
}

/**
 * Lists of sources or downloads look like a site's menus to the model. Written plainly beside kept paragraphs, they
 * are the author's, and stay as furniture. A label such as "More on this" goes, with the links under it.
 */
export function keepAuthored(page: Survey, { parts, scores }: Choice, story: boolean): void {
  const { tree, containers, segments } = page;
  for (const [flow, first] of flowsOf(page, parts)) {
    let isUnderLabel = false;
    let waitingHeading = -1;
    for (let node = first; node < tree.ends[flow]; node = tree.ends[node]) {
      const [from, to] = [containers.from[node], containers.to[node]];
      if (to === 0) continue;
      const isHeading = to - from === 1 && segments[from].level !== undefined;
      if (isHeading || parts[from]) [isUnderLabel, waitingHeading] = [false, -1];
      if (to - from === 1 && parts[to] !== Part.Body && isNoiseLabel(page, from, story)) {
        parts[from] = Part.Rejected;
        isUnderLabel = true;
      }
      if (isUnderLabel || parts[from] || !isAuthored(page, node, flow) || (story && isUnannounced(page, from)))
        continue;
      if (isHeading && scores[from] < 0.5) {
        waitingHeading = from;
        continue;
      }
      for (let block = from; block < to; block++) parts[block] ||= Part.Furniture;
      if (waitingHeading >= 0) parts[waitingHeading] = Part.Furniture;
    }
  }
}
