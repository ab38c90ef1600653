import { Tag } from '../../html/tag.js';
import { CUES } from './cues.js';
import type { Survey } from './survey.js';
import { hashOf, mix, scanName } from './word-scan.js';

/** Bags of hashed tokens for the linear model. Blocks share the bags of the elements above them. */
export interface Evidence {
  tokens: number[];
  /** Bag `b` is the tokens from `bagStarts[b]` up to `bagStarts[b + 1]`. Bag 0 is empty. */
  bagStarts: number[];
  /** The bag that tells what kind of page this is. */
  pageBag: number;
  /** Each block's bags: first those of `Source`, then the markup's from the inside out. */
  blockBags: number[];
  blockStarts: Int32Array;
}

export enum Source {
  Text,
  Shape,
  Heading,
  Markup,
}

/** Keeps one word apart in its different roles. */
enum Role {
  Name = 1,
  WrapperName,
  InlineName,
  OwnName,
  ShortText,
  LongText,
  FirstWord,
  WholeText,
  Heading,
  Shape,
  Cue,
  Link,
  PageName,
  PageHint,
  PageUrl,
  PageText,
}

const MAX_NAME_WORDS = 12;
const MAX_BAGS_PER_BLOCK = 48;
const SHORT_BLOCK_WORDS = 12;
const HEADING_WORDS = 8;
/** An element with more of the page's text than this is its wrapper, whose names (`has-sidebar`) mean something else. */
const WRAPPER_SHARE = 0.6;
const MAX_PAGE_TOKENS = 3000;

class Bags {
  readonly tokens: number[] = [];
  readonly starts = [0, 0];

  add(role: Role, token: number): void {
    this.tokens.push(mix(token, role));
  }

  addAll(role: Role, tokens: ArrayLike<number>, from = 0, to = tokens.length): void {
    for (let at = from; at < to; at++) this.tokens.push(mix(tokens[at], role));
  }

  /** Ends the bag being filled, and returns its number. */
  close(): number {
    return this.tokens.length === this.starts[this.starts.length - 1] ? 0 : this.starts.push(this.tokens.length) - 2;
  }
}

function wordsOf(name: string | undefined, maxWords = MAX_NAME_WORDS): number[] {
  const words: number[] = [];
  if (name) scanName(name, maxWords, words);
  return words;
}

/** With the first pair too, since `entry-content` says more than `entry` and `content`. */
function wordsOfClass(value: string): number[] {
  const words = wordsOf(value);
  if (words.length > 1) words.push(mix(words[0], words[1]));
  return words;
}

/** 0, 1, 2, 3-4, 5-8 and so on. */
function magnitude(value: number): number {
  return value < 1 ? 0 : 33 - Math.clz32(value - 1);
}

function addShape(
  bags: Bags,
  { segments, tree, words, markup, counts, headline, copies, size }: Survey,
  block: number,
): void {
  const length = magnitude(words[block]);
  const tag = tree.tags[segments[block].element];
  const linked = Math.ceil(markup[block].linkShare * 3);
  const fromHeadline = headline < 0 ? 99 : Math.sign(block - headline) * magnitude(Math.abs(block - headline));
  const shapes = [
    length * 4 + linked,
    tag * 16 + Math.min(length, 6),
    fromHeadline,
    Math.floor((10 * block) / size),
    magnitude(counts[block].sentences) * 2 + (counts[block].currencySigns > 0 ? 1 : 0),
    magnitude(copies[block]) * 2 + (length > 4 ? 1 : 0),
    counts[block].longWords ? Math.ceil((4 * counts[block].topicWords) / counts[block].longWords) : -1,
  ];
  for (let at = 0; at < shapes.length; at++) bags.add(Role.Shape, Math.imul(shapes[at] * 8 + at, 0x9e3779b1));
}

function addCues(bags: Bags, { cues }: Survey, block: number, context: number): void {
  for (let cue = 0; cue < CUES.length; cue++) {
    const count = cues[block * CUES.length + cue];
    if (count > 0) bags.add(Role.Cue, Math.imul((context * 16 + cue) * 8 + Math.min(count, 5), 0x9e3779b1));
  }
}

/** The first words of a link's path, such as `tag`, `user` or `products`. */
function addLink(bags: Bags, href: string | undefined): void {
  if (href === undefined) return;
  const path = href.slice(href.indexOf('/', href.startsWith('http') ? 8 : 0) + 1, 80);
  bags.addAll(Role.Link, wordsOf(path, 2));
}

function addText(bags: Bags, { wordHashes, wordStarts, words, counts }: Survey, block: number): void {
  const from = wordStarts[block];
  const to = wordStarts[block + 1];
  const isShort = words[block] <= SHORT_BLOCK_WORDS;
  bags.addAll(isShort ? Role.ShortText : Role.LongText, wordHashes, from, to);
  if (to > from) bags.add(Role.FirstWord, wordHashes[from]);
  if (to > from + 1) bags.add(Role.FirstWord, mix(wordHashes[from], wordHashes[from + 1]));
  if (isShort) bags.add(Role.WholeText, counts[block].hash);
}

function addPage(bags: Bags, page: Survey, classWords: number[][]): void {
  const seen = new Set<number>();
  const addOnce = (role: Role, token: number): void => {
    const key = mix(token, role) >> 1;
    if (seen.size < MAX_PAGE_TOKENS && !seen.has(key)) bags.add(role, token);
    seen.add(key);
  };
  for (const words of classWords) for (const word of words) addOnce(Role.PageName, word);
  // Repeated, because the few words that a page says of itself weigh more than any one of its class names.
  for (let repeat = 0; repeat < 4; repeat++) {
    for (const type of page.hints.types) bags.add(Role.PageHint, hashOf(type));
    bags.addAll(Role.PageUrl, wordsOf(page.hints.path, 8));
    bags.add(Role.PageHint, magnitude(page.hints.path.split('-').length));
  }
  const prose = page.counts.filter(({ words, sentences }) => words > 25 && sentences > 0).length;
  const prices = page.counts.filter(({ words, currencySigns }) => words < 10 && currencySigns > 0).length;
  const times = page.markup.filter((markup) => markup.times > 0).length;
  const code = page.segments.filter(({ kind }) => kind === 'code').length;
  [prose, prices, times, code, page.size / (prose + 1)].forEach((count, at) => {
    for (let step = 0; step <= magnitude(count); step++) bags.add(Role.PageText, Math.imul(step * 8 + at, 0x9e3779b1));
  });
}

export function gatherEvidence(page: Survey): Evidence {
  const { tree, classes, segments, containers, words, wordHashes, wordStarts } = page;
  const bags = new Bags();
  const classWords = classes.values.map(wordsOfClass);
  const wordsBefore = new Float64Array(page.size + 1);
  for (let block = 0; block < page.size; block++) wordsBefore[block + 1] = wordsBefore[block] + words[block];

  const classBags = new Int32Array(classWords.length * 4).fill(-1);
  const classBag = (node: number, role: Role): number => {
    const position = classes.ofNode[node];
    const slot = position * 4 + role - Role.Name;
    if (classBags[slot] < 0) {
      bags.addAll(role, classWords[position]);
      classBags[slot] = bags.close();
    }
    return classBags[slot];
  };

  // Two bags for each element above a block: that of its class, and that of its tag and other names.
  const elementBags = new Int32Array(tree.size * 2);
  for (let node = 1; node < tree.size; node++) {
    const tag = tree.tags[node];
    if (containers.to[node] === 0 || tag === Tag.Html || tag === Tag.Body) continue;
    const share = (wordsBefore[containers.to[node]] - wordsBefore[containers.from[node]]) / wordsBefore[page.size];
    const role = share > WRAPPER_SHARE ? Role.WrapperName : Role.Name;
    elementBags[node * 2] = classBag(node, role);
    if (tag !== Tag.Div) bags.add(role, tag === Tag.Other ? Tag.Other : Math.imul(tag, 0x9e3779b1));
    if (tag === Tag.Other) bags.addAll(role, wordsOf(tree.name(node)));
    if (tree.attributeCount(node) > (classes.ofNode[node] ? 1 : 0)) addOtherNames(bags, page, node, role);
    elementBags[node * 2 + 1] = bags.close();
  }

  const blockBags: number[] = [];
  const blockStarts = new Int32Array(page.size + 1);
  let headingBag = 0;
  let headingEnd = 0;
  segments.forEach(({ element, level }, block) => {
    addText(bags, page, block);
    blockBags.push(bags.close());
    addShape(bags, page, block);
    addCues(bags, page, block, Math.min(4, magnitude(words[block] / 4)));
    addLink(bags, page.markup[block].href);
    blockBags.push(bags.close(), block < headingEnd && !level ? headingBag : 0);
    if (level) {
      bags.addAll(
        Role.Heading,
        wordHashes,
        wordStarts[block],
        Math.min(wordStarts[block + 1], wordStarts[block] + HEADING_WORDS),
      );
      if (words[block] <= HEADING_WORDS) addCues(bags, page, block, -1);
      headingBag = bags.close();
      headingEnd = containers.to[containers.larger[containers.around[block]]];
    }
    blockBags.push(classBag(page.markup[block].firstClassed, Role.InlineName), classBag(element, Role.OwnName));
    const limit = blockStarts[block] + MAX_BAGS_PER_BLOCK;
    for (let node = element; node > 0 && blockBags.length < limit; node = tree.parents[node]) {
      if (elementBags[node * 2]) blockBags.push(elementBags[node * 2]);
      if (elementBags[node * 2 + 1]) blockBags.push(elementBags[node * 2 + 1]);
    }
    blockStarts[block + 1] = blockBags.length;
  });

  addPage(bags, page, classWords);
  return { tokens: bags.tokens, bagStarts: bags.starts, pageBag: bags.close(), blockBags, blockStarts };
}

const NAMING_ATTRIBUTES = ['id', 'role', 'itemprop', 'aria-label', 'data-testid'];

function addOtherNames(bags: Bags, { tree }: Survey, node: number, role: Role): void {
  for (const name of NAMING_ATTRIBUTES) bags.addAll(role, wordsOf(tree.attribute(node, name), 4));
  if (tree.attribute(node, 'aria-hidden') === 'true') bags.add(role, hashOf('aria-hidden'));
}
