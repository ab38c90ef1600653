import { Landmark, PERIPHERY } from '../model/markup.js';
import { RangeSums } from '../model/range-sums.js';
import { namesAround, type Survey } from '../model/survey.js';
import type { PageKind } from '../model/token-model.js';
import { type Choice, Part } from './choice.js';

const PROFILE_LINK =
  /(?:^|\/)(?:u|users?|members?|profiles?|people|author|benutzer|mitglied(?:er)?)(?:[/?]|\.php|$)|memberlist|viewprofile|\/@/i;
const AUTHOR_NAME = /author|user-?_?name|poster|creator|nickname|\bh?n?user\b/i;
const MAX_NAME_WORDS = 10;
const MAX_POST_LEVELS = 4;
const PRICE = /[$£€¥￥₹]\s?\d|\d\s?(?:[€円]|(?:EUR|USD|GBP|CHF|JPY)\b)/;
const MAX_PRICE_WORDS = 14;
const MAX_BLOCKS_TO_PRICE = 30;
const MIN_LISTED_ITEMS = 6;
/** Without prices, cards may as well be teasers, so the model must half believe in them. */
const MIN_UNPRICED_SCORE = 0.2;

function keep({ parts, scores }: Choice, block: number): void {
  parts[block] = Part.Body;
  scores[block] = 1;
}

/** In each post that has kept text, the first short block that names a member. */
function keepAuthors(page: Survey, choice: Choice): void {
  const { containers, words, markup } = page;
  const { from, to } = containers;
  const kept = new RangeSums(page.size, (block) => (choice.parts[block] === Part.Body && words[block] > 3 ? 1 : 0));
  const signedPosts = new Set<number>();
  for (let block = choice.headline + 1; block < page.size; block++) {
    if (
      words[block] > MAX_NAME_WORDS ||
      words[block] < 0.5 ||
      markup[block].landmarks & (Landmark.nav | Landmark.quote)
    )
      continue;
    if (!PROFILE_LINK.test(markup[block].href ?? '') && !AUTHOR_NAME.test(namesAround(page, block))) continue;
    let post = containers.around[block];
    const othersKept = (): number => kept.of(from[post], to[post]) - kept.of(block, block + 1);
    for (let level = 1; level < MAX_POST_LEVELS && post > 0 && othersKept() === 0; level++)
      post = containers.larger[post];
    const isOnePost = othersKept() > 0 && (othersKept() < kept.total || from[post] > choice.headline);
    if (!isOnePost || signedPosts.has(post) || page.texts[block].length < 2) continue;
    signedPosts.add(post);
    keep(choice, block);
  }
}

function isPrice({ words, texts }: Survey, block: number): boolean {
  return words[block] <= MAX_PRICE_WORDS && PRICE.test(texts[block]);
}

function keepNameAndPrice(page: Survey, choice: Choice): void {
  if (choice.headline < 0) return;
  keep(choice, choice.headline);
  const near = Array.from(
    { length: Math.min(MAX_BLOCKS_TO_PRICE, page.size - choice.headline - 1) },
    (_, at) => choice.headline + 1 + at,
  );
  const prices = near.filter((block) => isPrice(page, block));
  const price = prices.find((block) => /price|preis/i.test(namesAround(page, block))) ?? prices[0];
  if (price !== undefined) keep(choice, price);
}

/** The groups of lookalike cards below the headline, each card as its node. */
function cardGroups({ containers, tree, markup, size }: Survey, headline: number): number[][] {
  const groups = new Map<number, number[]>();
  for (let block = headline + 1; block < size; block++) {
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
  for (const cards of cardGroups(page, choice.headline)) {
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

const KEEPERS: Partial<Record<PageKind, (page: Survey, choice: Choice) => void>> = {
  forum: keepAuthors,
  product: keepNameAndPrice,
  listing: keepItems,
};

/** Keeps the few words without which a page of this kind is of no use, whatever the model thinks of them. */
export function keepEssentials(page: Survey, kind: PageKind, choice: Choice): void {
  const { parts, headline } = choice;
  KEEPERS[kind]?.(page, choice);
  if (headline >= 0 && !parts[headline]) parts[headline] = Part.Furniture;
}
