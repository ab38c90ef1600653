import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../dist/index.js';
import { answer, file, openReader, page, pathOf, redirect, serveSite, sitemap } from '../crawl/site.js';

const index = (paths) =>
  file(
    'text/xml',
    `<sitemapindex>${paths.map((path) => `<sitemap><loc>ORIGIN${path}</loc></sitemap>`).join('')}</sitemapindex>`,
  );
const FEED = file(
  'application/rss+xml',
  '<rss><channel><title>News</title><item><title>Version 2</title><link>ORIGIN/docs/v2?utm_source=rss</link><pubDate>Mon, 06 May 2024 10:00:00 GMT</pubDate></item></channel></rss>',
);
const DOCS = page('Docs', ['<a href="/docs/a">How to install</a>', '/docs/a#x', '/docs-old/a', 'http://127.0.0.2/'], {
  head: '<link rel="alternate" type="application/rss+xml" href="/feed.xml">',
});

async function links(routes, path = '/docs/', options = {}) {
  const site = await serveSite({ '/': page('Home'), '/docs/': DOCS, ...routes });
  const result = await openReader().links(site.url(path), options);
  return { ...result, site, paths: result.links.map(pathOf) };
}

describe('sources', () => {
  const all = {
    '/sitemap.xml': sitemap(['/docs/', '/docs/a', '/docs/a', '/blog/x', '/docs-old/a']),
    '/feed.xml': FEED,
    '/llms.txt': file('text/plain', '# Docs\n- [Guide](/docs/guide.md)\n- [Blog](/blog/x.md)'),
  };

  it('start with the sitemap, in scope, with titles from the page', async () => {
    const { source, links: found, site, text } = await links(all);
    expect(source).toBe('sitemap');
    expect(found).toEqual([
      { url: site.url('/docs/'), title: null, date: null },
      { url: site.url('/docs/a'), title: 'How to install', date: null },
    ]);
    expect(text).toContain('source: sitemap\nlinks: 2\n\n');
  });

  it('yield to the next when they have nothing in scope', async () => {
    const noSitemap = { ...all, '/sitemap.xml': sitemap(['/blog/x', '/docs/']) };
    expect(await links(noSitemap)).toMatchObject({
      source: 'feed',
      paths: ['/docs/v2'],
      links: [{ title: 'Version 2', date: '2024-05-06' }],
    });
    const noFeed = { ...noSitemap, '/feed.xml': undefined };
    expect(await links(noFeed)).toMatchObject({ source: 'llms', paths: ['/docs/guide.md'] });
    const { source, paths, text } = await links({ ...noFeed, '/llms.txt': page('Not found', ['/docs/z']) });
    expect({ source, paths }).toEqual({ source: 'page', paths: ['/docs/a'] });
    expect(text).toContain('left_out: 2 outside');
  });

  it('can be chosen', async () => {
    expect((await links(all, '/docs/', { source: 'page' })).paths).toEqual(['/docs/a']);
    expect((await links(all, '/docs/', { source: 'page', anywhere: true })).total).toBe(3);
    await expect(links({}, '/docs/', { source: 'sitemap' })).rejects.toMatchObject({ code: 'empty_content' });
  });

  it.each([
    ['/sitemap.xml', 'sitemap', 4],
    ['/feed.xml', 'feed', 1],
    ['/llms.txt', 'llms', 2],
  ])('are the file itself for %s', async (path, source, total) => {
    expect(await links(all, path)).toMatchObject({ source, total });
  });

  it('end with the links that lead elsewhere, and say so', async () => {
    const { paths, warnings } = await links({ '/post': page('Post', ['/other']) }, '/post');
    expect({ paths, warnings }).toEqual({ paths: ['/other'], warnings: [expect.stringContaining('No link is under')] });
  });

  it('follow the URL where it redirects', async () => {
    expect((await links({ ...all, '/manual': redirect('/docs/') }, '/manual')).paths).toEqual(['/docs/', '/docs/a']);
  });

  it('serve a folder that has no page, and otherwise give its error', async () => {
    expect((await links(all, '/blog/')).paths).toEqual(['/blog/x']);
    await expect(links(all, '/none/')).rejects.toMatchObject({
      code: 'http_status',
      status: 404,
      hint: expect.stringContaining('higher up'),
    });
  });
});

describe('sitemaps', () => {
  it('are found through robots.txt, indexes and gzip, and a loop of them ends', async () => {
    const { paths, site, warnings } = await links({
      '/robots.txt': file('text/plain', 'Sitemap: ORIGIN/maps/index.xml'),
      '/maps/index.xml': index(['/maps/index.xml', '/maps/inner.xml', '/maps/none.xml']),
      '/maps/inner.xml': index(['/maps/index.xml', '/maps/pages.xml.gz']),
      '/maps/pages.xml.gz': answer(
        200,
        { 'content-type': 'application/gzip' },
        gzipSync('<urlset><url><loc>/docs/z</loc></url></urlset>'),
      ),
    });
    expect(paths).toEqual(['/docs/z']);
    expect(site.requests.filter(({ path }) => path === '/maps/index.xml')).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('/maps/none.xml')]);
  });

  it('are found in the folder itself', async () => {
    expect((await links({ '/docs/sitemap.xml': sitemap(['/docs/z']) })).paths).toEqual(['/docs/z']);
  });

  it('are read up to a limit, the likeliest first', async () => {
    const files = Array.from({ length: 100 }, (_, n) => `/map.xml?${n}`);
    const { paths, site, warnings } = await links({
      '/sitemap.xml': index([...files, '/map-docs.xml']),
      '/map.xml': sitemap(['/blog/x']),
      '/map-docs.xml': sitemap(['/docs/z']),
    });
    expect(paths).toEqual(['/docs/z']);
    expect(site.requests.filter(({ path }) => path.includes('map'))).toHaveLength(25);
    expect(warnings).toEqual([expect.stringContaining('first 25 sitemap files')]);
  });
});

describe('the list', () => {
  const routes = { '/sitemap.xml': sitemap(['/blog/a', '/blog/b', '/myblog/c', '/docs/a']) };

  it('is filtered by a glob, or by a substring of URL or title', async () => {
    expect((await links(routes, '/', { filter: 'blog/*' })).paths).toEqual(['/blog/a', '/blog/b']);
    expect((await links(routes, '/', { filter: 'BLOG' })).total).toBe(3);
    expect((await links(routes, '/docs/', { filter: 'install' })).paths).toEqual(['/docs/a']);
    await expect(links(routes, '/', { filter: 'zzz' })).rejects.toMatchObject({ code: 'empty_content' });
  });

  it('is paged within the budget, with nothing lost', async () => {
    const paths = Array.from({ length: 300 }, (_, n) => `/docs/page-${n}`);
    const site = await serveSite({ '/docs/': DOCS, '/sitemap.xml': sitemap(paths) });
    const reader = openReader();
    const pageOf = (page) => reader.links(site.url('/docs/'), { page, maxTokens: 600 });
    const { pages } = await pageOf(1);
    const results = await Promise.all(Array.from({ length: pages }, (_, n) => pageOf(n + 1)));
    expect(results.flatMap((result) => result.links.map(pathOf))).toEqual(paths);
    for (const { text } of results) expect(estimateTokens(text)).toBeLessThanOrEqual(600);
    await expect(pageOf(pages + 1)).rejects.toMatchObject({ code: 'page_out_of_range' });
  });
});
