import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { toLine } from './line.js';
import { findBodyStart } from './title.js';
import type { VisibleBlock } from './visible-block.js';

/** A place where a byline or a dateline may stand. */
export interface Spot {
  node: number;
  /** 0 just below the headline, rising with the distance from it; the end of the content counts as `END_DISTANCE`. */
  distance: number;
}

export interface Line extends Spot {
  text: string;
}

/** An element with the words by which its markup says what it is. */
export interface Labelled extends Spot {
  label: string;
}

export const END_DISTANCE = 20;
export const FAR_DISTANCE = 40;
const BLOCKS_BEFORE = 6;
const BLOCKS_AFTER = 14;
const MAX_ELEMENTS = 400;
const MAX_TEXT_NODES = 60;

const OTHER_CONTENT =
  /(?:^|[\s_-])(?:comments?|commentlist|kommentare?|repl(?:y|ies)|respond|related\w*|recommend\w*|teasers?|sidebar|trending|popular|latest|recent|prev|previous|next|pingback|trackback)(?:$|[\s_-])/i;

/** The lines and elements around the start and the end of the main content, nearest first. */
export class Surroundings {
  readonly lines: Line[] = [];
  private readonly anchorNode: number;
  private readonly bodyNode: number;
  private readonly spots: (Spot & { index: number })[] = [];
  private labelled: Labelled[] | undefined;

  constructor(
    private readonly tree: Tree,
    private readonly blocks: readonly VisibleBlock[],
    headline: number,
  ) {
    const bodyStart = findBodyStart(blocks);
    const anchor = headline >= 0 ? headline : bodyStart;
    const last = blocks.findLastIndex(({ main }) => main);
    this.anchorNode = blocks[anchor]?.node ?? 0;
    this.bodyNode = blocks[bodyStart]?.node ?? 0;

    const distances = new Map<number, number>();
    const visit = (from: number, to: number, distanceOf: (index: number) => number): void => {
      for (let index = Math.max(0, from); index <= Math.min(to, blocks.length - 1); index++) {
        distances.set(index, Math.min(distanceOf(index), distances.get(index) ?? FAR_DISTANCE));
      }
    };
    visit(anchor - BLOCKS_BEFORE, anchor - 1, (index) => (anchor - index) * 2);
    visit(anchor, anchor + BLOCKS_AFTER, (index) => Math.max(0, index - anchor - 1));
    visit(bodyStart - BLOCKS_BEFORE, bodyStart + 2, (index) => 6 + Math.abs(bodyStart - index));
    if (last >= 0) visit(last - 3, last + 12, (index) => END_DISTANCE + Math.abs(index - last));

    for (const [index, distance] of distances) this.spots.push({ index, distance, node: blocks[index].node });
    this.spots.sort((one, other) => one.distance - other.distance);
    for (const { index, distance, node } of this.spots) {
      if (index !== headline) this.lines.push({ node, distance, text: blocks[index].text });
    }
  }

  /** The elements in and between those lines that have a class, a microdata property or the like. */
  get elements(): Labelled[] {
    if (this.labelled !== undefined) return this.labelled;
    const { tree, blocks } = this;
    const seen = new Set<number>();
    this.labelled = [];
    for (const { index, node, distance } of this.spots) {
      const previous = blocks[index - 1]?.node ?? 0;
      const from = Math.max(
        node - 40,
        previous < node && tree.ends[previous] <= node ? tree.ends[previous] : Math.min(previous, node),
      );
      const to = Math.min(tree.ends[node], node + 60);
      for (let element = from; element < to && seen.size < MAX_ELEMENTS; element++) {
        if (tree.tags[element] === Tag.Text || seen.has(element)) continue;
        seen.add(element);
        const label = labelOf(tree, element);
        if (label !== '') this.labelled.push({ node: element, distance, label });
      }
    }
    return this.labelled;
  }

  /** Whether a node belongs to a comment, a teaser or the site's frame rather than to the content. */
  isElsewhere(node: number): boolean {
    const { tree } = this;
    const holds = (outer: number, inner: number): boolean => outer <= inner && inner < tree.ends[outer];
    for (let at = node; at > 0 && !holds(at, this.anchorNode) && !holds(at, this.bodyNode); at = tree.parents[at]) {
      const tag = tree.tags[at];
      if (tag === Tag.Nav || tag === Tag.Template || tag === Tag.Figcaption || tag === Tag.Blockquote) return true;
      if (OTHER_CONTENT.test(`${tree.attribute(at, 'class') ?? ''} ${tree.attribute(at, 'id') ?? ''}`)) return true;
    }
    return false;
  }

  /** The start of an element's text, with a bar wherever a line ends. */
  textOf(node: number): string {
    const { tree } = this;
    let text = '';
    for (let inner = node; inner < Math.min(tree.ends[node], node + MAX_TEXT_NODES); inner++) {
      const tag = tree.tags[inner];
      if (tag === Tag.Text) text += tree.text(inner);
      else if (tag === Tag.Script || tag === Tag.Style || tag === Tag.Svg) inner = tree.ends[inner] - 1;
      else
        text += tag === Tag.Br || tag === Tag.Div || tag === Tag.P || tag === Tag.Li || tag === Tag.Time ? ' | ' : ' ';
    }
    return toLine(text).replace(/^[| ]+/, '');
  }
}

export function labelOf(tree: Tree, node: number): string {
  let label = tree.tags[node] === Tag.Time ? 'time' : '';
  if (tree.attributeCount(node) === 0) return label;
  for (const name of ['class', 'id', 'itemprop', 'rel', 'property', 'data-testid']) {
    const value = tree.attribute(node, name);
    if (value !== undefined) label += ` ${value.slice(0, 300)}`;
  }
  if (
    tree.tags[node] === Tag.A &&
    /\/(?:authors?|autor(?:en|in)?|auteurs?)\/./.test(tree.attribute(node, 'href') ?? '')
  )
    label += ' author';
  return label;
}
