import model from './token-model.json' with { type: 'json' };
import { tallyTokens } from './token-tally.js';
import { Vocabulary } from './vocabulary.js';

/** Errors cancel out over ordinary text, but not over one phrase repeated. These cover that case. */
const MARGIN_PER_TOKEN = 0.1;
const MARGIN_PER_RUN = 0.55;
const MARGIN_FOR_NONSENSE = 0.4;

let vocabulary: Vocabulary | undefined;

function measure(text: string): { likely: number; margin: number } {
  vocabulary ??= new Vocabulary(Buffer.from(model.vocabulary, 'base64'));
  const { whole, split, parts, nonsense } = tallyTokens(text, vocabulary);
  let unsure = 0;
  for (let index = 0; index < parts.length; index++) unsure += parts[index] * model.rates[index];
  const margin = unsure * MARGIN_PER_TOKEN + split * MARGIN_PER_RUN + nonsense * MARGIN_FOR_NONSENSE;
  return { likely: whole + unsure, margin };
}

/** About how many o200k tokens the text takes. */
export function estimateTokens(text: string): number {
  return Math.round(measure(text).likely);
}

/** The estimate with a margin on its unsure part. Budgets are kept with this. */
export function tokenCeiling(text: string): number {
  const { likely, margin } = measure(text);
  return likely + margin;
}
