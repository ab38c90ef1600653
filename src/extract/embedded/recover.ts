import { parseHtml } from '../../html/parse.js';
import type { Block } from '../../markdown/block.js';
import { blockWriter } from '../../markdown/write.js';
import { type HtmlDocument, readDocument } from '../html-document.js';
import { textAmount } from '../text-amount.js';
import { pageStateHtml } from './page-state.js';
import { structuredDataHtml } from './structured-data.js';

/** Content that the markup lacks, and where it was found. */
export interface Recovered {
  blocks: Block[];
  source: string;
}

const MIN_RECOVERED_AMOUNT = 60;
/** With this much main text, a page has its content in its markup, and its state is not worth parsing. */
const AMPLE_AMOUNT = 600;
const PROBE_LENGTH = 24;
const MAX_PROBES = 200;

function bare(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The share of a text that cannot be found in `shown`, judged by samples. */
function missingShare(text: string, shown: string): number {
  const step = Math.max(PROBE_LENGTH, Math.ceil(text.length / MAX_PROBES));
  let missing = 0;
  for (let at = 0; at < text.length; at += step) if (!shown.includes(text.slice(at, at + PROBE_LENGTH))) missing++;
  return missing / Math.ceil(text.length / step || 1);
}

/**
 * Content that is only in a page's data. Nobody sees that data, so it is used only where it holds more than
 * the page shows: a full page cannot smuggle a sentence in this way.
 */
export function recoverEmbedded(
  document: HtmlDocument,
  mainText: string,
  base: string | undefined,
): Recovered | undefined {
  const sources: [string, () => string][] = [['JSON-LD', () => structuredDataHtml(document.entities)]];
  if (textAmount(mainText, AMPLE_AMOUNT) < AMPLE_AMOUNT)
    sources.push(['__NEXT_DATA__', () => pageStateHtml(document.tree)]);
  let best: (Recovered & { amount: number }) | undefined;
  for (const [source, readHtml] of sources) {
    const html = readHtml();
    if (html.length < Math.max(MIN_RECOVERED_AMOUNT, 1.5 * mainText.length)) continue;
    const embedded = readDocument(parseHtml(html), {});
    const text = embedded.texts.join('\n');
    const amount = textAmount(text, Infinity) * missingShare(bare(text), bare(document.texts.join('')));
    if (amount < Math.max(MIN_RECOVERED_AMOUNT, textAmount(mainText, Infinity), 1.5 * (best?.amount ?? 0))) continue;
    best = { source, amount, blocks: embedded.allSegments.map(blockWriter(embedded.source, base)) };
  }
  return best;
}
