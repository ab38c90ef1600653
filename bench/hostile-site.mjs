// A site that tries to hold a visitor for ever, and the visits that must get away from it.
import { gzipSync } from 'node:zlib';

const DEADLINE_MS = 1000;
const html = { 'content-type': 'text/html' };
const xml = { 'content-type': 'application/xml' };

/** Gzip members may follow each other, so this is 10 GB in 10 MB. */
function bomb(opening) {
  return Buffer.concat([gzipSync(opening), ...Array(1000).fill(gzipSync(Buffer.alloc(10_000_000, ' ')))]);
}

const sitemapIndex = (origin, ...paths) =>
  `<sitemapindex>${paths.map((path) => `<sitemap><loc>${origin}${path}</loc></sitemap>`).join('')}</sitemapindex>`;

const routes = {
  '/bomb': (response) => response.writeHead(200, { ...html, 'content-encoding': 'gzip' }).end(bomb('<p>')),
  '/bomb.xml.gz': (response) => response.writeHead(200, { 'content-type': 'application/gzip' }).end(bomb('<urlset>')),
  '/loop': (response) => response.writeHead(302, { location: '/loop' }).end(),
  '/onward': (response, { search }) => response.writeHead(302, { location: `/onward?${+search.slice(1) + 1}` }).end(),
  '/refresh': (response, { search }) =>
    response.writeHead(200, html).end(`<meta http-equiv="refresh" content="0; url=/refresh?${+search.slice(1) + 1}">`),
  '/drip': (response) => {
    const timer = setInterval(() => response.write('<p>Drip.'), 50);
    response.writeHead(200, html).once('close', () => clearInterval(timer));
  },
  '/': (response) => response.writeHead(200, html).end('<p>The log book of the lighthouse.</p>'),
  '/sitemap.xml': (response, { origin }) =>
    response.writeHead(200, xml).end(sitemapIndex(origin, '/sitemap.xml', '/bomb.xml.gz', '/pages.xml', '/deeper.xml')),
  '/deeper.xml': (response, { origin, search }) =>
    response.writeHead(200, xml).end(sitemapIndex(origin, `/deeper.xml?${+search.slice(1) + 1}`)),
  '/pages.xml': (response, { origin }) =>
    response.writeHead(200, xml).end(`<urlset><url><loc>${origin}/found</loc></url></urlset>`),
};

/** A request handler. `documents` maps further paths to their bodies. */
export function hostileSite(documents = new Map()) {
  return (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    if (routes[url.pathname]) return routes[url.pathname](response, url);
    const body = documents.get(url.pathname);
    response.writeHead(body ? 200 : 404, url.pathname.endsWith('.html') ? html : {}).end(body);
  };
}

const fetching =
  (path, ...flags) =>
  (origin) => ['fetch', origin + path, '--render', 'never', ...flags];

/** The command's arguments, and its error code or what its output shows. */
export const hostileVisits = {
  'a gzip bomb': { args: fetching('/bomb'), refusal: 'body_too_large' },
  'a redirect loop': { args: fetching('/loop'), refusal: 'too_many_redirects' },
  'redirects without end': { args: fetching('/onward'), refusal: 'too_many_redirects' },
  'meta refreshes without end': { args: fetching('/refresh'), refusal: 'too_many_redirects' },
  'a dripping body, with a deadline of 1 s': {
    args: fetching('/drip', '--timeout-ms', `${DEADLINE_MS}`),
    refusal: 'timeout',
  },
  'a sitemap index that names itself, and a bomb': {
    args: (origin) => ['links', `${origin}/`, '--source', 'sitemap'],
    shows: '/found',
  },
};
