import { textAmount } from '../text-amount.js';
import type { Choice } from './choice.js';

/** In letters of English: about two sentences. */
const THIN_AMOUNT = 150;
const DOUBTFUL_SCORE = 0.5;

/** Warnings about a choice that a reader should not take on trust. */
export function doubtsAbout(texts: readonly string[], { parts, scores }: Choice): string[] {
  let kept = 0;
  let expected = 0;
  let rejected = 0;
  for (let block = 0; block < texts.length; block++) {
    if (parts[block]) {
      const amount = textAmount(texts[block], THIN_AMOUNT);
      kept += amount;
      expected += amount * scores[block];
    } else rejected ||= textAmount(texts[block], 1);
  }
  const cure = rejected > 0 ? ' Read the whole page, or give a selector, to see the rest.' : '';
  if (kept === 0) return [];
  if (kept < THIN_AMOUNT) return [`The main content is very short.${cure}`];
  return rejected > 0 && expected / kept < DOUBTFUL_SCORE ? [`The choice of main content is doubtful.${cure}`] : [];
}
