import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';

const folder = new URL('../extract/fixtures/', import.meta.url);

/** Each case's bytes as Latin-1, which keeps every encoding as it is, cut at the edges of its tags. */
const seeds = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.html'))
  .sort()
  .map((name) => readFileSync(new URL(name, folder), 'latin1').split(/(?=<)|(?<=>)/));

const splinters = [
  ...[
    '<',
    '</',
    '>',
    '"',
    "'",
    '&',
    '&#',
    '&#xD800;',
    '&#27;',
    '&#0;',
    '<!--',
    '-->',
    '<![CDATA[',
    '\0',
    '\x1b[2J',
    '\r',
  ],
  ...[
    '\xff\xfe',
    '\xc2\x9b',
    '\xed\xa0\x80',
    '\xf0\x9f\x98\x80',
    '\xe2\x80\xa8',
    '**',
    '[',
    '](',
    '```',
    '$$',
    '\\',
    '|',
  ],
  ...'table tr td th caption pre code ul ol li dl dt blockquote h1 h2 math svg ruby rt sup select template noscript details br hr'
    .split(' ')
    .flatMap((name) => [`<${name}>`, `</${name}>`]),
  ...[
    '<a href="javascript:a()">',
    '<a href="http://[">',
    '<a href="#n">',
    '<p id="n">',
    '<img src="%" alt="]">',
    '<base href="//">',
  ],
  ...[
    '<td colspan="0" rowspan="99">',
    '<ol start="-9" reversed>',
    '<div hidden>',
    '<div role="heading" aria-level="99">',
    '<p>version: 1',
  ],
  ...[
    'null',
    '[[]]',
    '{"@type":"Product","offers":[null,{"price":{}}],"name":[]}',
    '{"@type":["QAPage",1],"mainEntity":[0]}',
    '{"@type":"Article","author":[null],"datePublished":{}}',
  ].map((json) => `<script type="application/ld+json">${json}</script>`),
];

const anyIndex = fc.noBias(fc.nat(9999));
const edit = fc.record({
  at: anyIndex,
  other: anyIndex,
  kind: fc.constantFrom('drop', 'copy', 'cut', 'splinter', 'graft'),
});

function mutated([seed, edits]) {
  const pieces = [...seeds[seed % seeds.length]];
  for (const { at, other, kind } of edits) {
    const place = at % pieces.length;
    const donor = seeds[other % seeds.length];
    pieces[place] = {
      drop: () => '',
      copy: () => pieces[other % pieces.length],
      cut: () => pieces[place].slice(0, other % 20),
      splinter: () => pieces[place] + splinters[other % splinters.length],
      graft: () =>
        pieces[place] +
        donor
          .slice(at % donor.length)
          .slice(0, 20)
          .join(''),
    }[kind]();
  }
  return pieces.join('');
}

/** A sample page after up to 60 edits, as Latin-1. */
export const mutatedPage = fc.tuple(anyIndex, fc.array(edit, { maxLength: 60, size: 'max' })).map(mutated);
