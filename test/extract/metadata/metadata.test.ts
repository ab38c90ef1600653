import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonLd, meta, metadataOf } from './page.js';

function expectBoundedLines(metadata) {
  for (const value of Object.values(metadata)) {
    if (value !== null) expect(value).toMatch(/^[^\p{Cc}\p{Zl}\p{Zp}\u202e\u{e0041}]{1,1000}$/u);
  }
}

const everywhere = (text) => ({
  head: `<title>${text}</title>${['author', 'description', 'og:site_name', 'date'].map((name) => meta(name, text)).join('')}`,
  headline: `<h1>${text}</h1>`,
  top: `<p class="byline date">${text}</p>`,
});

it('keeps line breaks, escape codes and invisible characters out of every field', () => {
  const metadata = metadataOf(everywhere('A&#10;url: b\u2028\x1b[2J\u202e\u{e0041}&amp;#10;c'));
  expect(metadata.description).toBe('A url: b [2J c');
  expectBoundedLines(metadata);
});

it.each(['a', ' ', '| ', 'By ', '1.', '年', 'A, ', '<b>', '&amp;'])(
  'bounds fields made of "%s" without end',
  (unit) => {
    expectBoundedLines(metadataOf(everywhere(`x${unit.repeat(50_000)}`)));
  },
);

it('takes any value for any JSON-LD property', () => {
  const leaf = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant('2019-05-06'));
  const thing = fc.dictionary(fc.constantFrom('name', '@id', '@value', 'givenName', '@type'), leaf);
  const value = fc.oneof(leaf, thing, fc.array(fc.oneof(leaf, thing), { maxLength: 3 }));
  const keys = fc.constantFrom('headline', 'author', 'publisher', 'datePublished', 'description', 'inLanguage');
  fc.assert(
    fc.property(fc.dictionary(keys, value), (data) => {
      expectBoundedLines(metadataOf({ head: jsonLd({ '@type': 'Article', ...data }), headline: '' }));
    }),
    { seed: 11, numRuns: 300 },
  );
});
