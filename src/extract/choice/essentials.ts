import { Landmark, PERIPHERY } from '../model/markup.js';
import { RangeSums } from '../model/range-sums.js';
import { namesAround, type Survey } from '../model/survey.js';
import type { PageKind } from '../model/token-model.js';
import { type Choice, Part } from './choice.js';

const PROFILE_LINK =
  /(?:^|\/)(?:u|users?|members?|profiles?|people|author|benutzer|mitglied(?:er)?)(?:[/?]|\.php|$)|memberlist|viewprofile|\/@/i;
const AUTHOR_NAME = /author|user-?_?name|poster|creator|nickname|\bh?n?user\b/i;
const MAX_NAME_WORDS = 10;
const MAX_POST_LEVELS = 5;
/** An editor may be named before the author. */
const MAX_NAMES_PER_POST = 2;
const SPECIFICATION_NAME = /spec(?!ial|t)|attributes?\b|technical|technische|tech-?details/i;
const PRICE = /[$£€¥￥₹]\s?\d|\d\s?(?:[€円]|(?:EUR|USD|GBP|CHF|JPY)\b)/;
const MAX_PRICE_WORDS = 14;
const MAX_BLOCKS_TO_PRICE = 30;
const MAX_BLOCKS_TO_NAMED_PRICE = 100;
const MIN_SPECIFICATION_SCORE = 0.1;
const MIN_LISTED_ITEMS = 6;
/** Without prices, cards may as well be teasers, so the model must half believe in them. */
const MIN_UNPRICED_SCORE = 0.2;

function keep({ parts, scores }: Choice, block: number): void {
  parts[block] = Part.Body;
  scores[block] = 1;
}

/** In each post that has kept text, the short blocks that name a member, once for each name. */
function keepAuthors(page: Survey, choice: Choice): void {
  const { containers, words, markup, texts } = page;
  const { from, to } = containers;
  const kept = new RangeSums(page.size, (block) =>
    choice.parts[block] === Part.Body && (words[block] > 3 || page.counts[block].sentences > 0) ? 1 : 0,
  );
  const namesByPost = new Map<number, string[]>();
  for (let block = choice.headline + 1; block < page.size; block++) {
    const { href = '', landmarks } = markup[block];
    if (words[block] > MAX_NAME_WORDS || texts[block].length < 2 || landmarks & (Landmark.nav | Landmark.quote))
      continue;
    const isProfileLink = PROFILE_LINK.test(href);
    if (!isProfileLink && !AUTHOR_NAME.test(namesAround(page, block))) continue;
    const keptBeside = (node: number): number => kept.of(from[node], to[node]) - kept.of(block, block + 1);
    let post = containers.around[block];
    // A rejected list of likes or comments within a post has no claim to its names.
    const item = page.segments[block].nest?.at(-1)?.id;
    if (item !== undefined && containers.item[block] && keptBeside(containers.item[block]) === 0) continue;
    for (let level = 1; level < MAX_POST_LEVELS && post > 0 && keptBeside(post) === 0; level++)
      post = containers.larger[post];
    const isOnePost = keptBeside(post) > 0 && (keptBeside(post) < kept.total || from[post] > choice.headline);
    const names = namesByPost.get(post) ?? [];
    const isNew = isProfileLink ? !names.includes(href) && names.length < MAX_NAMES_PER_POST : names.length === 0;
    if (!isOnePost || !isNew) continue;
    namesByPost.set(post, [...names, href]);
    keep(choice, block);
  }
}

function isPrice({ words, texts }: Survey, block: number): boolean {
  return words[block] <= MAX_PRICE_WORDS && PRICE.test(texts[block]);
}

/** The first price soon after the name; failing that, the nearest that its markup calls a price. */
function findPrice(page: Survey, headline: number): number | undefined {
  const prices: number[] = [];
  const end = Math.min(page.size, headline + MAX_BLOCKS_TO_NAMED_PRICE);
  for (let block = headline + 1; block < end; block++) if (isPrice(page, block)) prices.push(block);
  const named = prices.find((block) => /price|preis/i.test(namesAround(page, block)));
  return named ?? prices.find((block) => block - headline <= MAX_BLOCKS_TO_PRICE);
}

function keepProductFacts(page: Survey, choice: Choice): void {
  const { headline, scores } = choice;
  if (headline < 0) return;
  for (const block of [headline, findPrice(page, headline) ?? headline]) keep(choice, block);
  for (let block = headline + 1; block < page.size; block++) {
    if (
      scores[block] < MIN_SPECIFICATION_SCORE ||
      page.earlierCopies[block] > 0 ||
      page.markup[block].landmarks & PERIPHERY
    )
      continue;
    if (page.segments[block].kind === 'table' || SPECIFICATION_NAME.test(namesAround(page, block))) keep(choice, block);
  }
}

/** The groups of lookalike cards, each card as its node. */
function cardGroups({ containers, tree, markup, size }: Survey): number[][] {
  const groups = new Map<number, number[]>();
  for (let block = 0; block < size; block++) {
    const card = containers.item[block];
    if (!card || containers.from[card] !== block || markup[block].landmarks & PERIPHERY) continue;
    const cards = groups.get(tree.parents[card]) ?? [];
    cards.push(card);
    groups.set(tree.parents[card], cards);
  }
  return [...groups.values()].filter((cards) => cards.length >= MIN_LISTED_ITEMS);
}

/** A card's name, which is its heading or else its longest link, and its price. */
function cardEssentials(page: Survey, card: number): { name?: number; price?: number } {
  const { containers, markup, segments, words } = page;
  const blocks = Array.from(
    { length: containers.to[card] - containers.from[card] },
    (_, at) => containers.from[card] + at,
  );
  const linked = blocks.filter((block) => markup[block].linkShare > 0.5 && !markup[block].staysOnPage);
  const name = linked.find((block) => segments[block].level) ?? linked.sort((a, b) => words[b] - words[a])[0];
  return { name, price: blocks.find((block) => isPrice(page, block)) };
}

/** Every card of a listing's main grid keeps its name, and with it its link, and its price. */
function keepItems(page: Survey, choice: Choice): void {
  let best: number[] = [];
  let bestWorth = 0;
  for (const cards of cardGroups(page)) {
    const found = cards.map((card) => cardEssentials(page, card));
    const names = found.flatMap(({ name }) => name ?? []);
    const prices = found.flatMap(({ price }) => price ?? []);
    const meanScore = names.reduce((sum, block) => sum + choice.scores[block], 0) / cards.length;
    const isGrid =
      names.length >= 0.8 * cards.length && (prices.length >= 0.8 * cards.length || meanScore >= MIN_UNPRICED_SCORE);
    const worth = cards.length * (meanScore + 0.1);
    if (isGrid && worth > bestWorth) [best, bestWorth] = [[...names, ...prices], worth];
  }
  for (const block of best) keep(choice, block);
}

/** Whether kept text is a run of lookalike posts that are signed by members, whatever the page says of itself. */
export function isThread({ containers, markup, words }: Survey, parts: Uint8Array): boolean {
  let [signatures, inPosts, total] = [0, 0, 0];
  for (let block = 0; block < parts.length; block++) {
    if (!parts[block]) continue;
    total += words[block];
    if (!containers.item[block]) continue;
    inPosts += words[block];
    if (words[block] <= MAX_NAME_WORDS && PROFILE_LINK.test(markup[block].href ?? '')) signatures++;
  }
  return signatures >= 2 && inPosts > 0.8 * total;
}

const KEEPERS: Partial<Record<PageKind, (page: Survey, choice: Choice) => void>> = {
  forum: keepAuthors,
  product: keepProductFacts,
  listing: keepItems,
};

/** Keeps the few words without which a page of this kind is of no use, whatever the model thinks of them. */
export function keepEssentials(page: Survey, kind: PageKind, choice: Choice): void {
  const { parts, headline } = choice;
  KEEPERS[kind]?.(page, choice);
  if (headline >= 0 && !parts[headline]) parts[headline] = Part.Furniture;
}
