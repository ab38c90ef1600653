// The time to read a small single-page app through the browser, from URL to Markdown, and to take its screenshot.
// Usage, after a build: node bench/render.mjs [RUNS]
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createReader } from '../dist/index.js';

const runs = Number(process.argv[2] ?? 20);

const SHELL = '<!doctype html><title>Departures</title><div id="root"></div><script src="/app.js"></script>';
const APP = `fetch('/departures.json').then((response) => response.json()).then((departures) => {
  root.innerHTML = '<main><h1>Departures</h1>' + departures.map((line) => '<p>' + line + '</p>').join('') + '</main>';
});`;
const departures = Array.from(
  { length: 12 },
  (_, at) => `Ferry ${at + 1} leaves the north pier at ${at + 7}:00 daily.`,
);
const files = {
  '/robots.txt': ['text/plain', ''],
  '/app.js': ['text/javascript', APP],
  '/departures.json': ['application/json', JSON.stringify(departures)],
};

const server = createServer(({ url }, response) => {
  const [type, body] = files[url] ?? ['text/html', SHELL];
  response.writeHead(200, { 'content-type': type }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const cacheDir = mkdtempSync(join(tmpdir(), 'pageskim-bench-'));
const reader = createReader({ cacheDir, allowHosts: ['127.0.0.1'], hostDelayMs: 0 });

let visits = 0;

/** Each visit has a URL of its own, so that none is answered from the cache. */
async function measure(name, count, visit) {
  const times = [];
  while (times.length < count) {
    const start = performance.now();
    await visit(`http://127.0.0.1:${server.address().port}/${visits++}`);
    times.push(Math.round(performance.now() - start));
  }
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${times[count >> 1]} ms, slowest ${times.at(-1)} ms, of ${count}`);
}

async function read(url) {
  const { markdown } = await reader.scrape(url);
  if (!departures.every((line) => markdown.includes(line))) throw new Error(`Content is missing from:\n${markdown}`);
}

try {
  await measure('first render, with the start of the browser', 1, read);
  await measure('warm render', runs, read);
  await measure('warm screenshot', runs, (url) => reader.screenshot(url));
} finally {
  await reader.close();
  server.close();
  rmSync(cacheDir, { recursive: true, force: true });
}
