import { cueCount } from '../model/cues.js';
import { Landmark } from '../model/markup.js';
import { RangeSums } from '../model/range-sums.js';
import { namesAround, type Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';
import { isButton } from './noise.js';
import { SHORT_PAGE_BLOCKS } from './short-page.js';

/** "Read more:" and its like, before a link to another story. */
const POINTER =
  /^\W{0,3}(?:(?:also |must )?read(?: more| also| next| this)?|related(?: \w+)?|more(?: on this)?|watch|recommended|don.t miss|(?:lesen sie|lies) (?:auch|mehr|dazu)|auch (?:interessant|lesen\w*)|mehr (?:zum thema|dazu)|weiterlesen|schon gelesen|(?:[àa] )?(?:lire|voir) (?:aussi|également)|(?:lea|lee|leer|vea|ver|mira|leia|veja)(?: también| más| também| mais)?|(?:le|te) puede interesar|leggi anche|(?:czytaj|zobacz) (?:też|także|więcej)|читайте также|関連記事|あわせて読みたい)\s*[:：?】>»|–-]/i;
const CREDIT =
  /^\W{0,2}(?:©|(?:photos?|images?|pictures?|credits?|illustration|fotos?|bild(?:er|quelle|nachweis)?|(?:titel|beitrags)bild|grafik|crédits?(?: photos?)?|imagen)(?: credits?| source)?\s*(?::|by |via |courtesy |©))|(?:getty images|shutterstock|istock(?:photo)?|unsplash|pixabay)(?:\.com)?\W{0,2}$/i;
const FIGURE_NUMBER = /^(?:abb(?:ildung|\.)|fig(?:ure|\.)?|図)\s?\d+\s?[:：.]/i;
const CAPTION_NAME = /caption|bildunterschrift/i;
const STORY_TYPE = /^(?:og:article|article:published_time|\w*Article|BlogPosting)$/;

const MAX_CREDIT_WORDS = 25;
const MAX_CAPTION_WORDS = 60;
const MAX_POINTER_WORDS = 35;
const MAX_APPEAL_WORDS = 60;
const APPEAL_PLACES_FROM_END = 3;
/** Above these scores the model has seen enough of the same on the page to overrule the look of one block. */
const SURE_OF_CAPTION = 0.8;
const SURE_OF_POINTER = 0.9;
const SURE_OF_APPEAL = 0.95;
const MAX_FIGURES_IN_A_ROW = 3;
const MAX_TOOLBAR_WORDS = 4;

export function isCaption(page: Survey, block: number): boolean {
  return (page.markup[block].landmarks & Landmark.caption) !== 0 || CAPTION_NAME.test(namesAround(page, block));
}

/** A caption stays with its picture wherever that stands inside the kept text. */
export function keepCaptions(page: Survey, { parts }: Choice): void {
  const { containers, markup, size } = page;
  const kept = new RangeSums(size, (block) => Math.sign(parts[block]));
  for (let block = 0; block < size; block++) {
    const isInside = kept.of(Math.max(0, block - 2), block) > 0 && kept.of(block + 1, Math.min(size, block + 4)) > 0;
    if (parts[block] || !isInside || markup[block].linkShare > 0.8 || markup[block].landmarks & Landmark.aside)
      continue;
    const isGallery = containers.lookalikes[containers.item[block]] > MAX_FIGURES_IN_A_ROW;
    if (!isGallery && isCaption(page, block)) parts[block] = Part.Furniture;
  }
}

/** A news story or a post, as against a manual. */
export function isStory({ hints, segments }: Survey): boolean {
  return hints.types.some((type) => STORY_TYPE.test(type)) && !segments.some(({ kind }) => kind === 'code');
}

function isAppeal({ cues, words, markup }: Survey, block: number): boolean {
  const cued = cueCount(cues, block, 'appeal') + cueCount(cues, block, 'social');
  return words[block] < MAX_APPEAL_WORDS && markup[block].links > 0 && cued >= 2;
}

function isPictureText(page: Survey, block: number, score: number): boolean {
  const { texts, words } = page;
  if (score < SURE_OF_CAPTION && isCaption(page, block)) return true;
  if (words[block] < MAX_CAPTION_WORDS && FIGURE_NUMBER.test(texts[block])) return true;
  return words[block] < MAX_CREDIT_WORDS && CREDIT.test(texts[block]);
}

/**
 * Publishers put credits, pointers to other stories and a closing appeal in paragraphs just like the story's own,
 * where only their wording gives them away. A manual's pointer to another page stays in the Markdown.
 */
export function trimArticle(page: Survey, { parts, scores }: Choice, story: boolean): void {
  const { texts, words, markup, segments } = page;
  let placeFromEnd = 0;
  for (let block = page.size - 1; block >= 0; block--) {
    const { kind, nest } = segments[block];
    if (parts[block] === Part.Body) placeFromEnd++;
    if (!parts[block] || (kind !== 'paragraph' && kind !== 'heading')) continue;
    if (kind === 'paragraph' && isPictureText(page, block, scores[block])) {
      parts[block] = Part.Furniture;
    } else if (!nest && words[block] < MAX_POINTER_WORDS && POINTER.test(texts[block])) {
      if (story && markup[block].linkShare > 0.3) parts[block] = Part.Rejected;
      else if (scores[block] < SURE_OF_POINTER) parts[block] = Part.Furniture;
    } else if (story && !nest && kind === 'paragraph' && placeFromEnd <= APPEAL_PLACES_FROM_END) {
      const isClosing = scores[block] < SURE_OF_APPEAL && scores[block - 1] > 0.5;
      if (isClosing && isAppeal(page, block)) parts[block] = Part.Rejected;
    }
  }
}

/** "Reply", "Quote" or "Vote up", once on every post. */
export function dropToolbars(page: Survey, { parts }: Choice, isThread: boolean): void {
  const { copies, words, markup, cues } = page;
  for (let block = 0; block < page.size; block++) {
    if (!parts[block] || copies[block] < 2 || words[block] > MAX_TOOLBAR_WORDS) continue;
    const isControl = copies[block] > 2 && markup[block].linkShare + markup[block].controlShare > 0.9;
    const isCued = cueCount(cues, block, 'comments') + cueCount(cues, block, 'social') > 0;
    if (isControl && isCued) parts[block] = Part.Rejected;
    else if (markup[block].controlShare > 0.9 && isButton(page, block) && (isThread || page.size <= SHORT_PAGE_BLOCKS))
      parts[block] = Part.Rejected;
  }
}
