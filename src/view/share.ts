import { ReadError } from '../errors.js';
import { BREAK_COST, Budget, fairShares, MIN_TOKENS } from './budget.js';
import type { Limits } from './reading.js';

/** Writes one of several replies within the limits it is given. Its last call is the one that is sent. */
type Part = (limits: Limits & { maxTokens: number }) => string;

const dividerLookalike = /^=== \d+\/\d+ ===/gm;

/** Several replies under one budget. What the short ones leave goes to the long ones. */
export function shareBudget(parts: Part[], limits: Limits & { maxTokens: number }): { text: string; texts: string[] } {
  const budget = new Budget(limits);
  const dividerCost = budget.cost(`=== ${parts.length}/${parts.length} ===`) + 2 * BREAK_COST;
  const total = budget.limit - parts.length * dividerCost;
  if (total < parts.length * MIN_TOKENS) {
    throw new ReadError('invalid_argument', `The budget is too small for ${parts.length} URLs.`, {
      hint: `Allow ${Math.ceil(parts.length * (MIN_TOKENS + dividerCost))} tokens or more.`,
    });
  }
  const write = (part: Part, share: number): string =>
    part({
      maxTokens: Math.floor(share),
      maxBytes: limits.maxBytes && Math.ceil((limits.maxBytes * share) / budget.limit),
    });

  const drafts = parts.map((part) => write(part, total));
  const costs = drafts.map((draft) => budget.cost(draft));
  const shares = fairShares(costs, total);
  const texts = drafts.map((draft, index) =>
    costs[index] <= shares[index] ? draft : write(parts[index], shares[index]),
  );
  // A page cannot start another reading: an indented divider is no divider.
  const text = texts
    .map((part, index) => `=== ${index + 1}/${texts.length} ===\n${part.replace(dividerLookalike, ' $&')}`)
    .join('\n\n');
  return { text, texts };
}
