// A generated documentation site on loopback, for bench/crawl.mjs: node bench/crawl-site.mjs PAGES
// Each page has about 20 kB of HTML and 110 links. The site prints its URL when it is ready.
import { createServer } from 'node:http';

const size = Number(process.argv[2]);
const SYLLABLES = 'ba co de fi gu ha jo ke li mo nu pa re si tu ve wa xi yo zu'.split(' ');
const COMMON = 'the of and to a in is that for it with as on be this by are or from'.split(' ');

const pathOf = (n) => (n === 0 ? '/' : `/guide/${n % 50}/page-${n}`);
const link = (n) => `<li><a href="${pathOf(n % size)}">Topic ${n % size}</a></li>`;
const times = (count, write, separator = '') => Array.from({ length: count }, (_, n) => write(n)).join(separator);

function pageAt(n) {
  let seed = n + 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const pick = (list) => list[Math.floor(random() ** 2 * list.length)];
  const word = () => (random() < 0.45 ? pick(COMMON) : times(3, () => pick(SYLLABLES)));
  const words = (count) => times(count, word, ' ');
  const paragraph = () => `<p>${times(4, () => `The ${words(8)}, ${words(8)}.`, ' ')}</p>`;
  const section = (k) =>
    `<h2 id="s${k}">${words(3)}</h2>${times(4, paragraph)}<pre><code>${times(5, () => `call("${word()}");`, '\n')}</code></pre>`;
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Topic ${n} | Manual</title></head><body>
<header><nav><ul>${times(100, link)}</ul></nav></header>
<main><article><h1>Topic ${n}</h1>${times(6, section)}</article></main>
<aside><ul>${times(10, (k) => link(10 * n + k + 1))}</ul></aside><footer>Manual</footer></body></html>`;
}

const server = createServer((request, response) => {
  const n = request.url === '/' ? 0 : Number(/page-(\d+)$/.exec(request.url)?.[1]);
  if (!(n < size)) return response.writeHead(404).end();
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(pageAt(n));
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
