import { expect, it } from 'vitest';
import { readJsonLd } from '../../../src/extract/metadata/json-ld.js';
import { parseHtml } from '../../../src/html/parse.js';

const read = (...scripts) =>
  readJsonLd(parseHtml(scripts.map((json) => `<script type="application/ld+json">${json}</script>`).join('')));

it('lists nested entities with where they stand', () => {
  const entities = read(
    '{"@context":{"a":{}},"@graph":[{"@type":["schema:Article"],"author":[{"@type":"https://schema.org/Person"}]}]}',
    'not JSON',
    '[{"@type":"WebSite"}, null, 3]',
  );
  expect(entities.map(({ types, key, parent }) => [types, key, parent?.types])).toEqual([
    [['Article'], null, undefined],
    [['Person'], 'author', ['Article']],
    [['WebSite'], null, undefined],
  ]);
});

it.each([
  ['a CDATA wrapper', '//<![CDATA[\n{"name":"a"}\n//]]>', ['a']],
  ['comments and trailing commas', '{"name":"http://a,}", /* b */ "c":[1,], // d\n};', ['http://a,}']],
  ['raw line breaks and bad escapes', '{"name":"a\n\\\'b\\\\"}', ["a\n'b\\"]],
  ['objects side by side', '{"name":"a"}\n{"name":"b"}', ['a', 'b']],
  ['escaped quotation marks', '{&quot;name&quot;:&quot;a&quot;}', ['a']],
])('reads past %s', (_, json, names) => {
  expect(read(json).map(({ data }) => data.name)).toEqual(names);
});

it('bounds depth and number', () => {
  expect(read(`${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`)).toHaveLength(33);
  expect(read(`[${'{},'.repeat(100_000)}{}]`)).toHaveLength(10_000);
  expect(read(`{"a":"${'\\"'.repeat(1_900_000)}}`, '{"name":"b"}')).toHaveLength(1);
});
