import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { createReader } from '../../dist/index.js';
import { builtFile, commandEnv } from '../support/command.js';
import { serve } from '../support/server.js';
import { tempDir } from '../support/temp-dir.js';

export function page(title, links = [], { head = '', text = '' } = {}) {
  const anchors = links.map((link) => (link.startsWith('<') ? link : `<a href="${link}">Next</a>`)).join(' ');
  const body = `This page is about ${title}. It has enough words in it to be taken for the content of a page, and says little else. ${text}`;
  return `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head><body><nav>${anchors}</nav><main><h1>${title}</h1><p>${body}</p></main></body></html>`;
}

export const answer =
  (status, headers = {}, body = '') =>
  (_request, response) =>
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);

export const redirect = (location, status = 301) => answer(status, { location });

/** A file whose `ORIGIN` stands for the site's own. */
export const file = (type, text) => (request, response) =>
  answer(200, { 'content-type': type }, text.replaceAll('ORIGIN', `http://${request.headers.host}`))(request, response);

export const sitemap = (paths) =>
  file('application/xml', `<urlset>${paths.map((path) => `<url><loc>ORIGIN${path}</loc></url>`).join('')}</urlset>`);

/** A start page and `size - 1` others, each of which links to three more. */
export function tree(size) {
  const path = (n) => (n === 0 ? '/' : `/p/${n}`);
  const children = (n) => [1, 2, 3].map((k) => 3 * n + k).filter((child) => child < size);
  return Object.fromEntries(
    Array.from({ length: size }, (_, n) => [path(n), page(`Page ${n}`, children(n).map(path))]),
  );
}

export async function serveSite(routes, options) {
  const site = await serve(routes, options);
  const pageRequests = () => site.requests.map(({ path }) => path).filter((path) => !/robots\.txt|sitemap/.test(path));
  return { ...site, pageRequests };
}

export function openReader(config = {}) {
  const reader = createReader({ cacheDir: tempDir(), allowHosts: '127.0.0.0/8', hostDelayMs: 0, ...config });
  onTestFinished(() => reader.close());
  return reader;
}

export const pathOf = ({ url }) => url.slice(new URL(url).origin.length);

export async function collect(crawl) {
  const records = [];
  for await (const record of crawl) records.push(record);
  const outcomes = Object.fromEntries(records.map((record) => [pathOf(record), record.outcome]));
  return { records, outcomes, paths: records.map(pathOf).sort(), summary: crawl.summary };
}

/** Runs the command until it ends or the test does. `lines` fills with what it prints. */
export function command(args, cacheDir = tempDir(), { stdout = 'pipe', env = {} } = {}) {
  const child = spawn(process.execPath, [builtFile('cli'), ...args], {
    env: commandEnv({ PAGESKIM_CACHE_DIR: cacheDir, PAGESKIM_ALLOW_HOSTS: '127.0.0.0/8', ...env }),
    stdio: ['ignore', stdout, 'pipe'],
  });
  const run = { child, lines: [], stderr: '', ended: once(child, 'close').then(([code]) => code) };
  if (child.stdout) createInterface(child.stdout).on('line', (line) => run.lines.push(line));
  child.stderr.on('data', (chunk) => {
    run.stderr += chunk;
  });
  run.kill = () => {
    child.kill('SIGKILL');
    return run.ended;
  };
  onTestFinished(run.kill);
  return run;
}

/** Makes a route leave its first request unanswered. Resolves when that request has come. */
export function hangOnce(routes, path) {
  const original = routes[path];
  return new Promise((resolve) => {
    routes[path] = () => {
      routes[path] = original;
      resolve();
    };
  });
}
