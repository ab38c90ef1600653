// Fits the token estimate against o200k and writes src/text/token-model.json.
// Usage: tsx training/tokens.ts CORPUS_FOLDER [EVERY_NTH_PAGE]
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { htmlPage } from '../src/extract/html-page.js';
import { runEnd } from '../src/text/runs.js';
import { tallyTokens, tokenClasses } from '../src/text/token-tally.js';
import { Vocabulary } from '../src/text/vocabulary.js';
import { pageMarkdown } from '../src/view/cut.js';

/** A class with few samples keeps a rate near 1: it is fitted as if this many exact tokens had been seen too. */
const PRIOR_TOKENS = 200;

const [corpus, everyNth = '1'] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: tsx training/tokens.ts CORPUS_FOLDER [EVERY_NTH_PAGE]');

const realTokens = (text: string) => countTokens(text, { disallowedSpecial: new Set() });
const markdownOf = (html: Buffer, url: string) => pageMarkdown(htmlPage(html, { url, mainOnly: true }));

function readPages() {
  const files = readdirSync(corpus, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.html.gz'));
  return files
    .sort()
    .filter((_, index) => index % Number(everyNth) === 0)
    .map((file) => {
      const { url } = JSON.parse(readFileSync(join(corpus, file.replace('.html.gz', '.json')), 'utf8'));
      return { set: file.split(/[\\/]/)[0], text: markdownOf(gunzipSync(readFileSync(join(corpus, file))), url) };
    })
    .filter(({ text }) => text !== '');
}

function fitRates(texts: string[], vocabulary: Vocabulary) {
  const totals = tokenClasses.map(() => ({ real: PRIOR_TOKENS, found: PRIOR_TOKENS }));
  for (const text of texts) {
    const bytes = Buffer.from(text);
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = runEnd(bytes, start);
      if (vocabulary.cover(bytes, start, end) === 1) continue;
      const run = bytes.toString('utf8', start, end);
      const { parts } = tallyTokens(run, vocabulary);
      const index = parts.findIndex(Boolean);
      if (index < 0) continue;
      totals[index].found += parts[index];
      totals[index].real += realTokens(run);
    }
  }
  return totals.map(({ real, found }) => Number((real / found).toFixed(3)));
}

function errorOf(text: string, vocabulary: Vocabulary, rates: number[]) {
  const { whole, parts } = tallyTokens(text, vocabulary);
  return parts.reduce((sum, tokens, index) => sum + tokens * rates[index], whole) / realTokens(text) - 1;
}

function summary(errors: number[]) {
  const sizes = errors.map(Math.abs).sort((a, b) => a - b);
  const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
  return {
    pages: errors.length,
    'within 10%': percent(sizes.filter((size) => size <= 0.1).length / sizes.length),
    median: percent(sizes[sizes.length >> 1]),
    '95th percentile': percent(sizes[Math.floor(sizes.length * 0.95)]),
    range: `${percent(Math.min(...errors))} to ${percent(Math.max(...errors))}`,
  };
}

const vocabulary = new Vocabulary();
for (const token of ranks) vocabulary.add(typeof token === 'string' ? Buffer.from(token) : Uint8Array.from(token));

const pages = readPages();
const fitted = pages.filter((_, index) => index % 2 === 0).map(({ text }) => text);
const heldOut = pages.filter((_, index) => index % 2 === 1);
const rates = fitRates(fitted, vocabulary);
const model = { rates, vocabulary: Buffer.from(vocabulary.bits).toString('base64') };
writeFileSync(new URL('../src/text/token-model.json', import.meta.url), `${JSON.stringify(model, null, 2)}\n`);

console.table(Object.fromEntries(tokenClasses.map(({ name }, index) => [name, { rate: rates[index] }])));
const errors = new Map<string, number[]>();
for (const { set, text } of heldOut) errors.set(set, [...(errors.get(set) ?? []), errorOf(text, vocabulary, rates)]);
console.log('Error on the half of the pages that was held out:');
console.table(Object.fromEntries([...errors].map(([set, found]) => [set, summary(found)])));
