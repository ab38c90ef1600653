import { expect, it } from 'vitest';
import { serve } from '../support/server.js';
import { isOnDisk } from '../support/temp-dir.js';
import { failure, openWeb, redirect, reply, text } from './open-web.js';

const whoAsks = (request, response) =>
  response.end(request.headers.cookie ? `user ${request.headers.cookie.at(-1)}` : 'guest');
const login = (site, cookie = 'secret=1') => ({ [site.origin]: { Cookie: cookie, 'X-Token': 'secret' } });

it('sends the headers to their origin and follows no redirect with them', async () => {
  const other = await serve({ '/': whoAsks });
  const site = await serve({ '/': redirect(other.url()) });
  await openWeb({ originHeaders: login(site) }).web.get(site.url());
  expect(site.requests[1].headers).toMatchObject({ cookie: 'secret=1', 'x-token': 'secret' });
  expect(JSON.stringify([site.requests[0], other.requests])).not.toContain('secret');
});

it('serves each login its own copy, through a redirect too, and stores no secret', async () => {
  const site = await serve({ '/': whoAsks });
  const shortener = await serve({ '/': redirect(site.url()) });
  const { dir } = openWeb();
  const callers = [login(site), {}, login(site, 'secret=2')].map(
    (originHeaders) => openWeb({ dir, originHeaders }).web,
  );
  for (const url of [shortener.url(), site.url()]) {
    const answers = [];
    for (const web of callers) answers.push(text(await web.get(url)));
    expect(answers).toEqual(['user 1', 'guest', 'user 2']);
  }
  const { access } = await callers[0].get(site.url());
  expect(callers.map((web) => web.readableAccess().includes(access))).toEqual([true, false, false]);
  expect([site.requests.length, isOnDisk(dir, 'secret')]).toEqual([4, false]);
});

it('keeps what a login led to on another origin for that login', async () => {
  const files = await serve({ '/signed': 'confidential' });
  const site = await serve({ '/': redirect(files.url('/signed')) });
  const { web, dir } = openWeb({ originHeaders: login(site) });
  const { access } = await web.get(site.url());
  expect(await web.get(site.url())).toMatchObject({ source: 'cache', url: files.url('/signed') });
  const guest = openWeb({ dir }).web;
  expect(guest.readableAccess()).not.toContain(access);
  expect((await guest.get(files.url('/signed'))).source).toBe('network');
});

it('lets the site replace a configured cookie within a chain', async () => {
  const site = await serve({ '/': reply(302, { location: '/b', 'set-cookie': 'id=new' }), '/b': 'ok' });
  await openWeb({ originHeaders: login(site, 'id=old; theme=dark') }).web.get(site.url());
  expect(site.requests[2].headers.cookie).toBe('theme=dark; id=new');
});

it("uses a URL's user and password for that request only, and shows them nowhere", async () => {
  const site = await serve({ '/': (request, response) => response.end(request.headers.authorization ?? 'guest') });
  const { web } = openWeb();
  const withLogin = (path) => site.url(path).replace('//', '//me:secret%40@');
  const fetched = await web.get(withLogin('/'));
  expect([fetched.url, text(fetched)]).toEqual([site.url(), `Basic ${btoa('me:secret@')}`]);
  expect(text(await web.get(site.url()))).toBe('guest');
  expect(JSON.stringify(await failure(web.get(withLogin('/missing'))))).not.toContain('secret');
});

it.each([
  { 'a.test': { cookie: 'secret' } },
  { 'https://me:secret@a.test': {} },
  { 'https://a.test/wiki': { cookie: 'secret' } },
  { 'https://a.test': { cookie: 'secret\r\nx: y' } },
  { 'https://a.test': { 'Cookie: secret': '' } },
  { 'https://a.test': { Host: 'secret' } },
])('rejects %j without quoting the secret', (originHeaders) => {
  expect(() => openWeb({ originHeaders })).toThrow(/^In PAGESKIM_ORIGIN_HEADERS(?!.*secret)/);
});
