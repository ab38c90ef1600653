import { expect, onTestFinished } from 'vitest';
import { ReadError } from '../../src/errors.js';
import { createWeb } from '../../src/net/create-web.js';
import { createStore } from '../../src/store/store.js';
import { tempDir } from '../support/temp-dir.js';

export const testSettings = {
  cacheTtlMs: 900_000,
  maxBodyBytes: 20 * 1024 * 1024,
  timeoutMs: 30_000,
  allowHosts: ['127.0.0.0/8'],
  hostDelayMs: 0,
  hostConcurrency: 1,
  userAgent: 'pageskim/0.0.0 (bot)',
  originHeaders: {},
};

/** A resolver that knows only the given names, so no test ever asks a real one. */
export function resolver(names = {}) {
  return async (hostname) => {
    if (names[hostname]) return names[hostname];
    throw Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
  };
}

/** A `Web` on a store of its own, or on the one in `dir`, closed when the test ends. */
export function openWeb({ dir = tempDir(), env = {}, lookup = resolver(), fetcher = undefined, ...settings } = {}) {
  const store = createStore({ dir, maxBytes: 64 * 1024 * 1024 });
  const web = createWeb({ ...testSettings, ...settings }, { store, env, lookup, fetcher });
  onTestFinished(async () => {
    await web.close();
    store.close();
  });
  return { web, store, dir };
}

/** A route that always gives the same answer. */
export const reply =
  (status, headers = {}, body = '') =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

export const redirect = (location, status = 302) => reply(status, { location });

/** A route that gives each answer in turn, and the last one from then on. */
export function inTurn(...routes) {
  let count = 0;
  return (request, response) => routes[Math.min(count++, routes.length - 1)](request, response);
}

export const text = (fetched) => Buffer.from(fetched.body).toString();
export const paths = (site) => site.requests.map((request) => request.path);
export const gaps = (requests) => requests.slice(1).map((request, index) => request.at - requests[index].at);

export async function failure(promise) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ReadError);
  return error;
}
