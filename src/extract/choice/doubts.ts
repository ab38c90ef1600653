import { textAmount } from '../text-amount.js';
import type { Choice } from './choice.js';

/** In letters of English: about two sentences. */
const THIN_AMOUNT = 150;
const DOUBTFUL_SCORE = 0.5;
/** A rejected block with this score came near to being kept. */
const NEAR_MISS_SCORE = 0.3;

/** Warnings about a choice that a reader should not take on trust. */
export function doubtsAbout(texts: readonly string[], { parts, scores }: Choice): string[] {
  let kept = 0;
  let expected = 0;
  let hasRejected = false;
  let keptLength = 0;
  let nearMissLength = 0;
  for (let block = 0; block < texts.length; block++) {
    if (parts[block]) {
      const amount = textAmount(texts[block], THIN_AMOUNT);
      kept += amount;
      expected += amount * scores[block];
      keptLength += texts[block].length;
    } else {
      hasRejected ||= textAmount(texts[block], 1) > 0;
      if (scores[block] >= NEAR_MISS_SCORE) nearMissLength += texts[block].length;
    }
  }
  const cure = hasRejected ? ' Read the whole page, or give a selector, to see the rest.' : '';
  if (kept === 0) return [];
  if (kept < THIN_AMOUNT) return [`The main content is very short.${cure}`];
  const isDoubtful = expected / kept < DOUBTFUL_SCORE || nearMissLength > keptLength;
  return hasRejected && isDoubtful ? [`The choice of main content is doubtful.${cure}`] : [];
}
