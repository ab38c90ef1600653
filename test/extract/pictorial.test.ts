import { describe, expect, it } from 'vitest';
import { BOX_MARK } from '../../src/extract/marks.js';
import { pictorialReason } from '../../src/extract/pictorial.js';
import { parseHtml } from '../../src/html/parse.js';

const prose = (sentences) =>
  'The harbour office opens at seven and closes when the last ferry has left. '.repeat(sentences);
const photo = (name, more = '') => `<img src="/${name}.jpg" width="900" height="600" ${more}>`;
const reason = (html, text, rendered = false) => pictorialReason(parseHtml(html), text, rendered);

describe('pictorialReason', () => {
  it.each([
    ['a price table named by its file', photo('price_table_2'), prose(10), /prices/],
    ['one named by its description', photo('a1', 'alt="料金表"'), '料金は次のとおりです。', /prices/],
    ['one named by its heading', `<h2>Preisliste</h2><p>${photo('a1')}</p>`, prose(10), /prices/],
    ['a poster', photo('poster'), 'Summer fair', /one large image/],
    [
      'banners of no stated size',
      '<img src="/1.png"><img src="/2.png"><img src="/3.png">',
      'キャンペーン',
      /3 large images/,
    ],
    ['a canvas', '<canvas width="800" height="500"></canvas>', 'Sales by month', /canvas/],
  ])('gives the reason for %s', (_, html, text, expected) => {
    expect(reason(html, text)).toMatch(expected);
  });

  it.each([
    ['an illustrated article', photo('a').repeat(8), prose(12)],
    [
      'a Japanese one of fewer characters',
      photo('a').repeat(3),
      '港の事務所は七時に開き、最終便が出ると閉まります。'.repeat(9),
    ],
    ['prices that the text gives too', photo('pricing'), `${prose(8)} Adults $12, children $6, bicycles $3.`],
    ['a long article on prices', photo('prices'), prose(30)],
    [
      'a short page with a logo, icons and a header picture',
      `<header>${photo('sea')}</header>${photo('logo')}<img src="/i.png" width="32">`,
      'Closed today.',
    ],
    ['a short page with no pictures', '<p>Closed today.</p>', 'Closed today.'],
  ])('gives none for %s', (_, html, text) => {
    expect(reason(html, text)).toBeNull();
  });

  it("believes a canvas's box only in a snapshot", () => {
    const html = `<canvas width="10" height="10" ${BOX_MARK}="0 0 1280 880"></canvas>`;
    expect([reason(html, '', true), reason(html, '', false)]).toEqual([expect.stringContaining('canvas'), null]);
  });
});
