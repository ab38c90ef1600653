import { describe, expect, it, vi } from 'vitest';
import { serve } from '../support/server.js';
import { failure, gaps, inTurn, openWeb, paths, redirect, reply, text } from './open-web.js';

const ok = reply(200, {}, 'ok');
const pages = (site, count) => Array.from({ length: count }, (_, index) => site.url(`/${index}`));

describe('turns', () => {
  it('keeps the delay between all requests, robots.txt included', async () => {
    const site = await serve(ok);
    const { web } = openWeb({ hostDelayMs: 100 });
    await Promise.all(pages(site, 4).map((url) => web.get(url)));
    expect(paths(site)).toEqual(['/robots.txt', '/0', '/1', '/2', '/3']);
    expect(Math.min(...gaps(site.requests))).toBeGreaterThanOrEqual(100);
  });

  it('obeys a Crawl-delay from the first page on', async () => {
    const site = await serve({ '/robots.txt': 'User-agent: *\nCrawl-delay: 0.2', '/0': ok, '/1': ok });
    const { web } = openWeb();
    await Promise.all(pages(site, 2).map((url) => web.get(url)));
    expect(Math.min(...gaps(site.requests))).toBeGreaterThanOrEqual(200);
  });

  it.each([1, 3])('has %i in flight at most, and reaches that', async (hostConcurrency) => {
    const open = [];
    let most = 0;
    const site = await serve((request, response) => {
      if (request.url === '/robots.txt') return response.end();
      most = Math.max(most, open.push(response));
      if (open.length === hostConcurrency) setTimeout(() => open.splice(0).map((each) => each.end('ok')), 30);
    });
    const { web } = openWeb({ hostConcurrency });
    await Promise.all(pages(site, 6).map((url) => web.get(url)));
    expect(most).toBe(hostConcurrency);
  });

  it('follows a redirect within the host in the same turn', async () => {
    const site = await serve({ '/a': redirect('/b'), '/b': ok, '/first': ok });
    const { web, store, dir } = openWeb();
    await web.get(site.url('/first'));
    store.db.run('DELETE FROM hosts');
    expect(text(await openWeb({ dir, hostDelayMs: 3_600_000 }).web.get(site.url('/a')))).toBe('ok');
  });

  it('does not deadlock when two hosts redirect to each other', async () => {
    const one = await serve({ '/': (...exchange) => redirect(two.url('/end'))(...exchange), '/end': ok });
    const two = await serve({ '/': redirect(one.url('/end')), '/end': ok });
    const { web } = openWeb({ hostDelayMs: 20 });
    expect((await Promise.all([one, two].map((site) => web.get(site.url())))).map(text)).toEqual(['ok', 'ok']);
  });

  it('does not count time in line against the deadline', async () => {
    const site = await serve(ok);
    const { web } = openWeb({ hostDelayMs: 100, timeoutMs: 1500 });
    const fetched = await Promise.all(pages(site, 20).map((url) => web.get(url)));
    expect(fetched.map(text)).toEqual(Array(20).fill('ok'));
  });

  it('asks the shared line only for the first of many waiters', async () => {
    const site = await serve(ok);
    const { web, store } = openWeb({ hostDelayMs: 20 });
    const claim = vi.spyOn(store.turns, 'claim');
    await Promise.all(pages(site, 30).map((url) => web.get(url)));
    expect(claim.mock.calls.length).toBeLessThan(31 * 6);
  });

  it("lets a single request in beside another caller's long batch", async () => {
    const site = await serve(ok);
    const { web, dir } = openWeb({ hostDelayMs: 50 });
    const batch = pages(site, 20).map((url) => web.get(url));
    await batch[0];
    await openWeb({ dir, hostDelayMs: 50 }).web.get(site.url('/single'));
    await Promise.all(batch);
    expect(paths(site).indexOf('/single')).toBeLessThan(15);
    expect(Math.min(...gaps(site.requests))).toBeGreaterThanOrEqual(50);
  });

  it('fails at once when one wait is longer than the deadline, and says when to come back', async () => {
    const site = await serve({ '/robots.txt': 'User-agent: *\nCrawl-delay: 600' });
    const error = await failure(openWeb().web.get(site.url()));
    expect(error).toMatchObject({ code: 'host_busy', message: expect.stringContaining('Crawl-delay') });
    expect(error.hint).toMatch(/Come back in 10 min.*--timeout-ms.*600000/);
    expect(error.retryAfterMs).toBeGreaterThan(540_000);
  });

  it('lets a waiter cancel, and reports what it waits for', async () => {
    const site = await serve(ok);
    const { web, store } = openWeb({ hostDelayMs: 25_000 });
    const controller = new AbortController();
    const onProgress = vi.fn(() => controller.abort());
    expect((await failure(web.get(site.url(), { signal: controller.signal, onProgress }))).code).toBe('cancelled');
    expect(onProgress).toHaveBeenCalledWith(expect.stringMatching(/^Waiting \d+ s for 127/));
    await vi.waitFor(() => expect(store.db.all('SELECT * FROM turns')).toEqual([]), 20_000);
  });
});

describe('retries', () => {
  const reset = (request) => request.socket.destroy();
  const cutShort = (request, response) =>
    response.writeHead(200, { 'content-length': 99 }).write('half', () => request.socket.destroy());

  it.each([
    ['502', reply(502)],
    ['503', reply(503)],
    ['504', reply(504)],
    ['a reset', reset],
    ['half a body', cutShort],
  ])('tries again after %s', async (_, fault) => {
    const site = await serve({ '/': inTurn(fault, ok) });
    expect(text(await openWeb().web.get(site.url()))).toBe('ok');
  });

  it('gives up after three attempts, further and further apart', async () => {
    const site = await serve({ '/': reply(503) });
    expect(await failure(openWeb().web.get(site.url()))).toMatchObject({ code: 'http_status', status: 503 });
    const [first, second, ...more] = gaps(site.requests.slice(1));
    expect([first >= 249, second >= 499, more]).toEqual([true, true, []]);
  });

  it('keeps the host delay between attempts', async () => {
    const site = await serve({ '/': inTurn(reply(502), ok) });
    await openWeb({ hostDelayMs: 500 }).web.get(site.url());
    expect(Math.min(...gaps(site.requests))).toBeGreaterThanOrEqual(500);
  });

  it.each([400, 401, 403, 404, 500])('does not try a %i again', async (status) => {
    const site = await serve({ '/': reply(status) });
    expect(await failure(openWeb().web.get(site.url()))).toMatchObject({ code: 'http_status', status });
    expect(paths(site)).toEqual(['/robots.txt', '/']);
  });
});

describe('Retry-After', () => {
  it('is waited for when the deadline allows', async () => {
    const site = await serve({ '/': inTurn(reply(429, { 'retry-after': '1' }), ok) });
    expect(text(await openWeb().web.get(site.url()))).toBe('ok');
    expect(gaps(site.requests)[1]).toBeGreaterThanOrEqual(999);
  });

  it.each([
    [429, { 'retry-after': '600' }, 'rate_limited'],
    [503, { date: 'Mon, 01 Jan 2001 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 00:10:00 GMT' }, 'http_status'],
  ])('on a %i binds everyone who shares the store, even after a clear', async (status, headers, code) => {
    const site = await serve({ '/': reply(status, headers) });
    const { web, store, dir } = openWeb();
    expect(await failure(web.get(site.url()))).toMatchObject({ code, status, retryAfterMs: 600_000 });
    store.clear();
    const error = await failure(openWeb({ dir }).web.get(site.url('/other')));
    expect(error).toMatchObject({ code: 'rate_limited', hint: expect.stringContaining('Come back in 10 min') });
    expect(paths(site)).toEqual(['/robots.txt', '/']);
  });

  it.each([{}, { 'retry-after': 'soon' }])('is assumed for a 429 with %j', async (headers) => {
    const site = await serve({ '/': reply(429, headers) });
    const { web, store } = openWeb();
    const holdOff = vi.spyOn(store.turns, 'holdOff');
    expect((await failure(web.get(site.url()))).code).toBe('rate_limited');
    expect(holdOff.mock.calls).toEqual([[new URL(site.origin).host, 5000]]);
  });
});
