import type { ReadError } from '../errors.js';
import { estimateTokens } from '../text/tokens.js';
import { clipText, MIN_TOKENS } from '../view/budget.js';

const MAX_TOKENS = 600;
const MAX_LINE_BYTES = 4000;
/** The caller knows its own URL, whose length would crowd out what happened to it. */
const longUrl = /(https?:\/\/\S{100})\S{20,}/g;

/** A failure in two lines, within the call's own `max_tokens` like any other reply. */
export function errorText({ code, message, hint }: ReadError, args: unknown): string {
  const asked = Number((args as { max_tokens?: unknown } | undefined)?.max_tokens);
  const budget = asked >= MIN_TOKENS ? Math.min(asked, MAX_TOKENS) : MAX_TOKENS;
  const line = (text: string, maxTokens: number): string =>
    clipText(text.replace(/\s+/g, ' '), { maxTokens, maxBytes: MAX_LINE_BYTES });
  const next = line(`hint: ${hint}`, budget / 2);
  const what = line(`error [${code}]: ${message.replace(longUrl, '$1…')}`, budget - estimateTokens(next) - 1);
  return `${what}\n${next}`;
}
