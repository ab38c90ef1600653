import model from './token-model.json' with { type: 'json' };
import { type TokenTally, tallyTokens } from './token-tally.js';
import { Vocabulary } from './vocabulary.js';

/** Errors cancel out over ordinary text, but not over one phrase repeated. These cover that case. */
const MARGIN_PER_TOKEN = 0.1;
const MARGIN_PER_RUN = 0.55;
const MARGIN_FOR_NONSENSE = 0.4;

/** Decoded at first use. */
let vocabulary: Vocabulary | undefined;

function tally(text: string): TokenTally {
  vocabulary ??= new Vocabulary(Buffer.from(model.vocabulary, 'base64'));
  return tallyTokens(text, vocabulary);
}

/** About how many o200k tokens the text takes. */
export function estimateTokens(text: string): number {
  const { whole, parts } = tally(text);
  return Math.round(parts.reduce((sum, tokens, index) => sum + tokens * model.rates[index], whole));
}

/** The count with a margin on its unsure part. Budgets are kept with this. */
export function tokenCeiling(text: string): number {
  const { whole, split, parts, nonsense } = tally(text);
  const unsure = parts.reduce((sum, tokens) => sum + tokens, 0);
  return whole + unsure * (1 + MARGIN_PER_TOKEN) + split * MARGIN_PER_RUN + nonsense * MARGIN_FOR_NONSENSE;
}
