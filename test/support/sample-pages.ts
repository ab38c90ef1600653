import { readFileSync } from 'node:fs';
import { serve } from './server.js';

const sample = (path) => readFileSync(new URL(`../../examples/site/${path}`, import.meta.url), 'utf8');

export const articleHtml = sample('index.html');
export const manualHtml = sample('docs/manual.html');
export const japaneseHtml = sample('ja/index.html');

/** An article of `count` numbered sections, each with one paragraph. */
export function longHtml(count, sentence = 'The tide came in and went out again, as the table had said.') {
  const section = (_, index) => `<h2>Day ${index}</h2><p>Entry ${index}. ${sentence.repeat(4)}</p>`;
  return `<title>Log</title><article><h1>Log</h1>${Array.from({ length: count }, section).join('')}</article>`;
}

/** The demo's site, with `routes` beside or in place of its pages. */
export function serveSamples(routes = {}) {
  return serve({
    '/': articleHtml,
    '/docs/manual.html': manualHtml,
    '/docs/faq.html': sample('docs/faq.html'),
    '/ja/': japaneseHtml,
    '/robots.txt': (_, response) => response.end(sample('robots.txt')),
    ...routes,
  });
}

/** A route that answers only when told to. `arrived` and `dropped` say what its client has done. */
export function heldRoute() {
  const resolvers = {};
  const event = (name) =>
    new Promise((resolve) => {
      resolvers[name] = resolve;
    });
  const [arrived, dropped, released] = ['arrived', 'dropped', 'released'].map(event);
  async function route(_, response) {
    resolvers.arrived();
    response.once('close', resolvers.dropped);
    await released;
    response.writeHead(200, { 'content-type': 'text/html' }).end(articleHtml);
  }
  return { route, arrived, dropped, release: resolvers.released };
}
