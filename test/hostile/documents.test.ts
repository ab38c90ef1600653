import { describe, expect, it, onTestFinished } from 'vitest';
import { ANSWER, aimedInputs, classicInputs, largeInputs, otherInputs, QUERY } from '../../bench/hostile-inputs.mjs';
import { createReader, extract } from '../../src/index.js';
import { tempDir } from '../support/temp-dir.js';

/** Past every threshold at which a large page is handled otherwise, yet quick. */
const MAX_SIZE = 2_500_000;

function reading({ make, size, fileName = 'log.html' }) {
  const reader = createReader({ cacheDir: tempDir() });
  onTestFinished(() => reader.close());
  const html = Buffer.from(make(Math.min(size, MAX_SIZE)));
  return (request) => reader.read({ html, fileName, url: 'https://example.com/log', ...request });
}

const inputs = Object.entries({ ...classicInputs, ...largeInputs, ...otherInputs, ...aimedInputs });

// Quadratic work on any of these would outlast the test's time limit.
describe('hostile documents', () => {
  it.each(inputs.filter(([, { refusal }]) => !refusal))('%s: a query finds the last sentence', async (_, input) => {
    expect((await reading(input)({ query: QUERY })).content).toContain(ANSWER);
  });

  it.each(inputs.filter(([, { refusal }]) => refusal))('%s: refused', async (_, input) => {
    await expect(reading(input)({})).rejects.toMatchObject({ code: input.refusal });
  });

  it.each(Object.entries(classicInputs))('%s: the last page has the last sentence', async (_, input) => {
    const read = reading({ ...input, size: Math.round(input.size / 4) });
    const { pages, tokens } = await read({ maxTokens: 8000 });
    expect(tokens).toBeLessThanOrEqual(8000);
    expect((await read({ maxTokens: 8000, page: pages })).content).toContain(ANSWER);
  });
});

describe('a page too long to score', () => {
  it('keeps all but its menus and footer', () => {
    const entries = Array.from({ length: 21_000 }, (_, day) => `Day ${day}`);
    const html = `<nav><p>Menu</nav>${entries.map((entry) => `<p>${entry}`).join('')}<footer><p>Imprint</footer>`;
    expect(extract(html).markdown).toBe(entries.join('\n\n'));
  });
});

describe('a query over a text too long to match word by word', () => {
  const filler = '<p>The ships pass by the harbour and the keeper sleeps in the tower of stone.</p>'.repeat(20_000);

  it.each([
    ['keeper trimming wicks', 'The keeper trims the wick.'],
    ['Größe der Tür', 'Die Größe der Türen ist genormt.'],
    ['灯台の料金', '灯台の見学料金は三百円です。'],
    ['c++', 'It is written in C++ alone.'],
  ])('finds %s at its end', async (query, sentence) => {
    const read = reading({ make: () => `${filler}<p>${sentence}</p>`, size: 1 });
    expect((await read({ query })).content).toContain(sentence);
  });
});
