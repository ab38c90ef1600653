import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createReader, estimateTokens, extract } from '../../src/index.js';
import { tempDir } from '../support/temp-dir.js';
import { mutatedPage } from './mutate.js';

/** For a longer search: FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run test/hostile/fuzz.test.ts --testTimeout=0 */
const runs = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const url = 'https://example.com/a/b';

function expectPrintable(text) {
  expect(text).not.toMatch(/[^\P{Cc}\t\n]|\p{Cs}/u);
}

const request = fc.record(
  {
    maxTokens: fc.integer({ min: 50, max: 600 }),
    query: fc.constantFrom('the', 'price of the version', '料金', 'Größe', '**'),
    mode: fc.constant('outline'),
    wholePage: fc.boolean(),
    linkTargets: fc.constantFrom('all', 'lean', 'none'),
    fileName: fc.constantFrom('a.html', 'a.html', 'a.md', 'a.txt', 'a.csv', 'a.json', 'a.xml'),
  },
  { requiredKeys: ['maxTokens'] },
);

describe('a mutated page', () => {
  it('is extracted as printable text, or as nothing with a warning', () => {
    fc.assert(
      fc.property(mutatedPage, fc.boolean(), (page, wholePage) => {
        const result = extract(Buffer.from(page, 'latin1'), { url, wholePage, wantText: true });
        for (const value of Object.values(result).flat()) if (typeof value === 'string') expectPrintable(value);
        if (result.markdown === null) expect(result.warnings.join()).toContain('No content was found');
        for (const field of [result.title, result.author, result.sitename]) expect(field ?? '').not.toContain('\n');
      }),
      runs,
    );
  });

  it('is read within the budget under a true header, or refused as empty', async () => {
    const reader = createReader({ cacheDir: tempDir() });
    onTestFinished(() => reader.close());
    await fc.assert(
      fc.asyncProperty(mutatedPage, request, async (page, { query, mode, ...rest }) => {
        const asked = { html: Buffer.from(page, 'latin1'), url, ...rest, ...(mode ? { mode } : { query }) };
        const first = await reader.read(asked).catch((error) => error);
        if (first instanceof Error) return void expect(first).toMatchObject({ code: 'empty_content' });
        for (const { text, version } of [first, await reader.read({ ...asked, page: first.pages })]) {
          expectPrintable(text);
          expect(estimateTokens(text)).toBeLessThanOrEqual(rest.maxTokens);
          expect(text.split('\n\n')[0].match(/^version: .*/gm)).toEqual([`version: ${version}`]);
        }
      }),
      runs,
    );
  });
});
