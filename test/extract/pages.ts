import { htmlPage } from '../../src/extract/html-page.js';
import { layOut } from '../../src/markdown/lay-out.js';

export const OPENING =
  'The lock keeper opens the upper gates at seven, and the first boats are usually waiting by then. Each passage takes about a quarter of an hour.';
export const CLOSING =
  'In a dry summer the hours are shortened to save water, and boats are asked to share the chamber. Notices are posted at both ends of the cut.';

/** A small site's page around some content. */
export function site(content, { head = '', title = 'Passing the lock', after = '' } = {}) {
  return `<!doctype html><html lang="en"><head><title>${title} | Canal Notes</title>${head}</head><body>
<header><a href="/">Canal Notes</a><nav><ul><li><a href="/maps/">Maps</a><li><a href="/moorings/">Moorings</a><li><a href="/join/">Join us</a></ul></nav></header>
<main>${content}</main>${after}
<footer><p>Copyright Canal Notes. <a href="/privacy/">Privacy</a></p></footer></body></html>`;
}

/** An article with something between two paragraphs. */
export function article(middle, options) {
  return site(`<article><h1>Passing the lock</h1><p>${OPENING}</p>${middle}<p>${CLOSING}</p></article>`, options);
}

export function read(html, options = {}) {
  const page = htmlPage(html, { url: 'https://canal.example/guide/lock', ...options });
  return { ...page, main: layOut(page.blocks.filter(({ main }) => main)), whole: layOut(page.blocks) };
}
