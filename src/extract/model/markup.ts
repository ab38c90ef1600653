import { Tag } from '../../html/tag.js';
import type { ScorableDocument } from './survey.js';

/** The elements whose presence around a block the model is told of. */
export const LANDMARKS = [
  Tag.Nav,
  Tag.Aside,
  Tag.Footer,
  Tag.Header,
  Tag.Main,
  Tag.Article,
  Tag.Form,
  Tag.Figure,
  Tag.Figcaption,
  Tag.Blockquote,
  Tag.Li,
  Tag.Td,
  Tag.Details,
  Tag.Noscript,
  Tag.A,
  Tag.Button,
  Tag.Label,
  Tag.Strong,
  Tag.Em,
  Tag.Small,
  Tag.Time,
] as const;

const bitOfTag = new Int32Array(256);
LANDMARKS.forEach((tag, position) => {
  bitOfTag[tag] = 1 << position;
});
bitOfTag[Tag.B] = bitOfTag[Tag.Strong];
bitOfTag[Tag.I] = bitOfTag[Tag.Em];

const bitOfRole = new Map([
  ['navigation', bitOfTag[Tag.Nav]],
  ['menu', bitOfTag[Tag.Nav]],
  ['complementary', bitOfTag[Tag.Aside]],
  ['dialog', bitOfTag[Tag.Aside]],
  ['contentinfo', bitOfTag[Tag.Footer]],
  ['banner', bitOfTag[Tag.Header]],
  ['main', bitOfTag[Tag.Main]],
  ['article', bitOfTag[Tag.Article]],
]);

/** What the elements around and inside each block say about it. Shares are of the block's characters. */
export interface Markup {
  /** Whether any of these landmarks encloses the block. */
  isAround(block: number, ...tags: Tag[]): boolean;
  /** One bit for each of `LANDMARKS` that encloses all of a block's text. */
  landmarks: Int32Array;
  linkShare: Float32Array;
  links: Float32Array;
  /** Whether the block's first link stays on the page, or leads to a home page or to another site. */
  fragmentLinks: Float32Array;
  homeLinks: Float32Array;
  outwardLinks: Float32Array;
  controlShare: Float32Array;
  boldShare: Float32Array;
  images: Float32Array;
  times: Float32Array;
  lineBreaks: Float32Array;
  elements: Float32Array;
  /** The first element with a class inside the block, or 0. */
  firstClassed: Int32Array;
}

function landmarksOfNodes({ tree }: ScorableDocument): Int32Array {
  const { tags, parents, ends } = tree;
  const bits = new Int32Array(tree.size);
  for (let node = 1; node < tree.size; node++) {
    const tag = tags[node];
    bits[node] = bits[parents[node]] | bitOfTag[tag];
    if (tag === Tag.Div && ends[node] - node > 8) bits[node] |= bitOfRole.get(tree.attribute(node, 'role') ?? '') ?? 0;
    else if (tag === Tag.A && tree.attribute(node, 'href') === undefined) bits[node] = bits[parents[node]];
  }
  return bits;
}

function describeLink(markup: Markup, block: number, href: string, host: string): void {
  if (href === '' || href[0] === '#' || href.startsWith('javascript:')) markup.fragmentLinks[block] = 1;
  else if (/^(?:(?:https?:)?\/\/[^/]+)?\/?(?:index\.\w+)?$/.test(href)) markup.homeLinks[block] = 1;
  if (host && href.startsWith('http') && !href.includes(host)) markup.outwardLinks[block] = 1;
}

export function readMarkup(document: ScorableDocument): Markup {
  const { tree, segments, skipped, classes, hints } = document;
  const { tags, parents, ends } = tree;
  const bits = landmarksOfNodes(document);
  const column = (): Float32Array => new Float32Array(segments.length);
  const landmarks = new Int32Array(segments.length);
  const markup: Markup = {
    isAround: (block, ...wanted) => wanted.some((tag) => (landmarks[block] & bitOfTag[tag]) !== 0),
    landmarks,
    linkShare: column(),
    links: column(),
    fragmentLinks: column(),
    homeLinks: column(),
    outwardLinks: column(),
    controlShare: column(),
    boldShare: column(),
    images: column(),
    times: column(),
    lineBreaks: column(),
    elements: column(),
    firstClassed: new Int32Array(segments.length),
  };
  const linkBit = bitOfTag[Tag.A];
  const controlBits = bitOfTag[Tag.Button] | bitOfTag[Tag.Label];

  segments.forEach(({ start, end, element }, block) => {
    let characters = 0;
    let shared = -1;
    let firstLinked = 0;
    for (let node = start; node < end; node++) {
      const tag = tags[node];
      if (skipped[node] || tag === Tag.Svg || tag === Tag.Script || tag === Tag.Style || tag === Tag.Select) {
        node = ends[node] - 1;
      } else if (tag !== Tag.Text) {
        markup.elements[block]++;
        if (tag === Tag.A) markup.links[block]++;
        else if (tag === Tag.Img) markup.images[block]++;
        else if (tag === Tag.Time) markup.times[block]++;
        else if (tag === Tag.Br) markup.lineBreaks[block]++;
        if (!markup.firstClassed[block] && node !== element && classes.ofNode[node]) markup.firstClassed[block] = node;
      } else if (!tree.isBlank(node)) {
        const length = tree.text(node).trim().length;
        const around = bits[node];
        characters += length;
        shared &= around;
        if (around & linkBit) {
          markup.linkShare[block] += length;
          firstLinked ||= node;
        }
        if (around & controlBits) markup.controlShare[block] += length;
        if (around & bitOfTag[Tag.Strong]) markup.boldShare[block] += length;
      }
    }
    landmarks[block] = shared === -1 ? bits[element] : shared;
    markup.linkShare[block] /= characters || 1;
    markup.controlShare[block] /= characters || 1;
    markup.boldShare[block] /= characters || 1;
    if (!firstLinked) return;
    while (tags[firstLinked] !== Tag.A) firstLinked = parents[firstLinked];
    describeLink(markup, block, tree.attribute(firstLinked, 'href') ?? '', hints.host);
  });
  return markup;
}
