import { cueCount } from '../model/cues.js';
import { Landmark, PERIPHERY } from '../model/markup.js';
import { namesAround, type Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';
import { isCaption } from './trimmings.js';

const MIN_LEAD_WORDS = 9;
const MAX_BLOCKS_FROM_HEADLINE = 4;
/** Under these scores the lead is in the Markdown, but no part of the body. */
const MIN_DECLARED_SCORE = 0.1;
const MIN_UNDECLARED_SCORE = 0.25;
const QUOTED_LENGTH = 30;
const LEAD_NAME =
  /(?<![a-z])(?:lead|lede|dek|deck)(?![a-z])|intro|standfirst|sub-?(?:title|head)|excerpt|summary|vorspann|teaser|chapo|bajada/i;

function isPlainSentence(page: Survey, block: number): boolean {
  const { words, markup, cues, segments } = page;
  const { linkShare, landmarks, times } = markup[block];
  if (words[block] < MIN_LEAD_WORDS || linkShare > 0.3 || times > 0 || segments[block].nest) return false;
  if (landmarks & (PERIPHERY | Landmark.figure | Landmark.form) || isCaption(page, block)) return false;
  return cueCount(cues, block, 'byline') < 3 && cueCount(cues, block, 'legal') + cueCount(cues, block, 'credit') === 0;
}

/** The paragraph under a headline is set apart from the body, among bylines and share bars, and so scores low. */
export function keepLead(page: Survey, { parts, scores, headline }: Choice): void {
  const { texts, hints, size } = page;
  if (headline < 0) return;
  for (let block = headline + 1; block < size && block <= headline + MAX_BLOCKS_FROM_HEADLINE; block++) {
    if (!isPlainSentence(page, block)) continue;
    if (parts[block]) return;
    const start = texts[block].slice(0, QUOTED_LENGTH);
    if (texts.some((text, other) => parts[other] && text.startsWith(start))) return;
    const isDeclared = hints.description.includes(start) || LEAD_NAME.test(namesAround(page, block));
    if (scores[block] >= (isDeclared ? MIN_DECLARED_SCORE : MIN_UNDECLARED_SCORE)) parts[block] = Part.Body;
    else if (isDeclared) parts[block] = Part.Furniture;
    return;
  }
}
