import { describe, expect, it } from 'vitest';
import { metaRefresh } from '../../src/html/meta-refresh.js';
import { parseHtml } from '../../src/html/parse.js';
import { baseUrl, resolveUrl } from '../../src/html/url.js';

const PAGE = 'https://site.test/docs/page.html';

describe('baseUrl', () => {
  it.each([
    ['', PAGE],
    ['<base href="https://cdn.test/v2/">', 'https://cdn.test/v2/'],
    ['<base target=_top><base href="../en/"><base href="/later/">', 'https://site.test/en/'],
    ['<base href="javascript:alert(1)//">', PAGE],
    ['<base href="http://[">', PAGE],
  ])('reads %s', (html, base) => {
    expect(baseUrl(parseHtml(html), PAGE)).toBe(base);
  });

  it('needs an absolute base when the page has no URL', () => {
    expect(baseUrl(parseHtml('<base href="/en/">'))).toBeUndefined();
    expect(baseUrl(parseHtml('<base href="https://site.test/en/">'))).toBe('https://site.test/en/');
  });
});

it('resolveUrl resolves what it can', () => {
  expect(resolveUrl(' ../ü?a b\n', PAGE)).toBe('https://site.test/%C3%BC?a%20b');
  expect(resolveUrl('/a')).toBeUndefined();
});

describe('metaRefresh', () => {
  const tag = (content) => `<META HTTP-EQUIV="Refresh" content="${content}">`;

  it.each([
    [tag('0; url=next.html'), 'https://site.test/docs/next.html', 0],
    [tag(" 5.5 , URL = '/a?b=1&amp;c=2' "), 'https://site.test/a?b=1&c=2', 5],
    [tag('1;https://other.test/'), 'https://other.test/', 1],
    [`<base href="/en/">${tag('0;url=é')}`, 'https://site.test/en/%C3%A9', 0],
  ])('follows %s', (html, url, delaySeconds) => {
    expect(metaRefresh(Buffer.from(html), PAGE)).toEqual({ url, delaySeconds });
    expect(metaRefresh(Buffer.from(html, 'utf16le'), PAGE)).toEqual({ url, delaySeconds });
  });

  it.each([
    tag('30'),
    tag('0; url='),
    tag('0; url=page.html#top'),
    tag('soon; url=/a'),
    tag('0; url=javascript:go()'),
    `<noscript>${tag('0; url=/no-script')}</noscript>`,
    `<!-- ${tag('0; url=/old')} -->`,
    `<script>write('${tag('0; url=/a')}')</script>`,
  ])('ignores %s', (html) => {
    expect(metaRefresh(Buffer.from(html), PAGE)).toBeUndefined();
  });
});
