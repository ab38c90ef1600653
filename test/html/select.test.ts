import { describe, expect, it } from 'vitest';
import { parseHtml } from '../../src/html/parse.js';
import { select } from '../../src/html/select.js';

const tree = parseHtml(`<main id=top><h2>a</h2> <p class="lead Big">b<em>c</em></p> <p lang=de>d</p></main>
  <ul><li>e<li><a href="/x.pdf">f</a><li>g</ul><my-card>h</my-card><i class="md:wide">i</i>`);

describe('select', () => {
  it.each([
    ['P', ['bc', 'd']],
    ['li a, #top > h2', ['a', 'f']],
    ['.lead.Big', ['bc']],
    ['.big', []],
    ['h2 + p', ['bc']],
    ['p + p', ['d']],
    ['h2 ~ p:not([lang])', ['bc']],
    ['li:nth-child(odd)', ['e', 'g']],
    ['li:first-child, li:last-child', ['e', 'g']],
    ['li:has(> a[href$=".pdf"])', ['f']],
    [':is(main, ul) :contains(d)', ['d']],
    [':root > body > my-card', ['h']],
    ['.md\\:wide', ['i']],
  ])('finds %s in document order', (css, texts) => {
    expect(select(tree, css).map((node) => tree.textContent(node))).toEqual(texts);
  });

  it.each(['', ' ', 'p[', 'p >', '> p', 'p,', ':nonsense', 'p::before', '//div[@id="a"]'])('refuses "%s"', (css) => {
    expect(() => select(tree, css)).toThrow(expect.objectContaining({ code: 'invalid_selector' }));
  });

  it('gives up on a selector that would not finish', () => {
    const deep = parseHtml('<div>'.repeat(500));
    expect(() => select(deep, 'p div div div div div div')).toThrow(
      expect.objectContaining({ code: 'limit_exceeded' }),
    );
  });
});
