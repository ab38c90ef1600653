import type { FeatureTable } from './feature-table.js';
import { LANDMARKS } from './markup.js';
import type { Survey } from './survey.js';
import { PAGE_KINDS, type TokenScores } from './token-model.js';

const KIND_CODES = { paragraph: 0, heading: 1, code: 2, table: 3, math: 4, rule: 5 };
const QUOTED_LENGTH = 30;
const MAX_QUOTE_SEARCHES = 400;

function endingOf(text: string): number {
  if (/(?:\.\.\.|…)[\])]?$/.test(text.slice(-4))) return 0;
  return 1 + '?？:：.。!！"”」)'.indexOf(text[text.length - 1]) + 1;
}

/** Whether the page's own description or structured data quotes the start of each block. */
function quotedBlocks({ texts, hints }: Survey): Uint8Array {
  const quoted = new Uint8Array(texts.length);
  let searches = 0;
  for (let block = 0; block < texts.length && searches < MAX_QUOTE_SEARCHES; block++) {
    if (texts[block].length < QUOTED_LENGTH) continue;
    const start = texts[block].slice(0, QUOTED_LENGTH);
    if (hints.body.includes(start)) quoted[block] = 2;
    else if (hints.description.includes(start)) quoted[block] = 1;
    searches++;
  }
  return quoted;
}

/** What can be said of a block by looking at it alone. */
export function addBlockFeatures(table: FeatureTable, page: Survey, scores: TokenScores): void {
  const { counts, words, markup, segments, texts, tree } = page;
  table.put('words', words);
  table.add('word_length', (block) => (texts[block].length + 2 * counts[block].cjkCharacters) / words[block]);
  table.add('capitalised', (block) => counts[block].capitalised / words[block]);
  table.add('numbers', (block) => counts[block].numbers / words[block]);
  table.add('commas', (block) => counts[block].commas / words[block]);
  table.add('sentences', (block) => counts[block].sentences);
  table.add('currency', (block) => counts[block].currencySigns);
  table.add('separators', (block) => counts[block].separators);
  table.add('ending', (block) => endingOf(texts[block]));
  table.add('topic', (block) => counts[block].topicWords / (counts[block].longWords + 1));
  table.put('quoted', quotedBlocks(page));
  table.constant('page_has_body', Math.sign(page.hints.body.length));
  table.put('copies', page.copies);
  table.put('earlier_copies', page.earlierCopies);

  table.add('kind', (block) => KIND_CODES[segments[block].kind]);
  table.add('level', (block) => segments[block].level ?? 0);
  table.add('is_p', (block) => tree.name(segments[block].element) === 'p');
  table.put('link_share', markup.linkShare);
  table.put('links', markup.links);
  table.put('fragment_link', markup.fragmentLinks);
  table.put('outward_link', markup.outwardLinks);
  table.put('control_share', markup.controlShare);
  table.put('bold_share', markup.boldShare);
  table.put('images', markup.images);
  table.put('times', markup.times);
  table.put('line_breaks', markup.lineBreaks);
  table.add('element_density', (block) => markup.elements[block] / words[block]);
  LANDMARKS.forEach((tag, position) => {
    table.add(`in_${tag}`, (block) => (markup.landmarks[block] >> position) & 1);
  });

  table.put('token_score', scores.total);
  table.put('text_score', scores.text);
  table.put('heading_score', scores.heading);
  table.put('markup_score', scores.markup);
  table.put('worst_markup', scores.worstMarkup);
  table.put('best_markup', scores.bestMarkup);
  table.put('own_markup', scores.ownMarkup);
  PAGE_KINDS.forEach((kind, position) => {
    // Rounded, so that the trees cannot tell one training page from another by it.
    table.constant(`page_${kind}`, Math.round(scores.kinds[position] * 5));
  });
}
