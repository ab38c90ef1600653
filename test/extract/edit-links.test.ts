import { expect, it } from 'vitest';
import { article, read } from './pages.js';

const headed = (html) => read(article(`${html}<p>Clay is trodden in wet.</p>`), { selector: 'article' }).main;

it.each([
  '<h2>Lining <a href="/w?section=3">Edit</a></h2>',
  '<h2>Lining<span>[<a href="/e">Bearbeiten</a> | <a href="/s">Quelltext bearbeiten</a>]</span></h2>',
  '<div><h2>Lining</h2><span>[<a href="/e">編集</a>]</span></div>',
  '<div><h2>Lining</h2><span class="mw-editsection">[<a href="/e">muokkaa</a>]</span></div>',
  '<h2>Lining <a href="/w?title=Pond&amp;action=edit&amp;section=2">muokkaa</a></h2>',
  '<h2>Lining <a href="/e" title="Edit this section">✏</a></h2>',
  '<h2>Lining <a href="/e"><img src="/pen.png" alt="Edit"></a></h2>',
  '<h2>Lining <a class="anchor" href="#lining"><img src="/chain.png" alt=""></a></h2>',
  '<div class="section-edit"><h2>Lining</h2><a href="/e">Edit</a></div>',
  '<header><h2>Lining</h2><a href="https://code.test/e">Edit this page on GitHub</a></header>',
])('%s loses its edit link', (html) => {
  expect(headed(html)).toContain('## Lining\n\nClay');
});

it('keeps a heading that is named Edit, and such a link in the text below', () => {
  expect(headed('<h2><a href="/menus/edit">Edit</a></h2>')).toMatch(/## \[?Edit/);
  expect(headed('<h2>Menus</h2><p>Choose <a href="/e">Edit</a> first.</p>')).toContain('[Edit]');
});

it('keeps a link to a page that is yet to be written', () => {
  expect(headed('<h2>Lining with <a href="/w?title=Gault&action=edit&redlink=1">gault</a></h2>')).toContain('gault');
});
