import { gzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { serve } from '../support/server.js';
import { failure, gaps, openWeb, paths, redirect, reply, text } from './open-web.js';

const answering = (page) =>
  vi.fn(async (url) => (url.endsWith('/robots.txt') ? new Response(null, { status: 404 }) : page()));

it('takes the global fetch, with robots.txt, pacing and the cache around it', async () => {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/a': reply(200, { 'content-encoding': 'gzip' }, gzipSync('hi')),
    '/b': redirect('/private'),
  });
  const { web } = openWeb({ fetcher: fetch, hostDelayMs: 50 });
  expect(text(await web.get(site.url('/a')))).toBe('hi');
  expect((await web.get(site.url('/a'))).source).toBe('cache');
  expect((await failure(web.get(site.url('/b')))).code).toBe('robots_disallowed');
  expect(paths(site)).toEqual(['/robots.txt', '/a', '/b']);
  expect(Math.min(...gaps(site.requests))).toBeGreaterThanOrEqual(50);
});

it('checks where a fetcher ended that follows redirects by itself', async () => {
  const site = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /private', '/': redirect('/private') });
  const { web } = openWeb({ fetcher: (url) => fetch(url) });
  expect((await failure(web.get(site.url()))).code).toBe('robots_disallowed');
});

it('leaves names to the fetcher, refuses private literals, and keeps its answers from other callers', async () => {
  const fetcher = answering(() => new Response('made up'));
  const { web, dir } = openWeb({ fetcher, allowHosts: [] });
  const fetched = await web.get('site.test');
  expect(text(fetched)).toBe('made up');
  expect((await failure(web.get('http://127.0.0.1/'))).code).toBe('address_blocked');
  const other = openWeb({ dir }).web;
  expect([(await failure(other.get('site.test'))).code, other.readableAccess()]).toEqual(['dns_failed', ['']]);
});

it.each([
  ['timeout', () => new Promise(() => {})],
  ['timeout', () => new Response(new ReadableStream())],
  ['body_too_large', () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(999)) }))],
  ['connection_failed', () => Promise.reject(new Error('no luck'))],
  ['invalid_setting', () => 'not a response'],
])('ends with %s for a fetcher that misbehaves (%#)', async (code, page) => {
  const { web } = openWeb({
    fetcher: answering(page),
    timeoutMs: code === 'timeout' ? 200 : 30_000,
    maxBodyBytes: 5000,
  });
  expect((await failure(web.get('site.test'))).code).toBe(code);
});
