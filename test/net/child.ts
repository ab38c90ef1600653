import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const script = fileURLToPath(new URL('scrape-urls.mjs', import.meta.url));

export const article = `<title>A page</title><article><p>${'A sentence that is worth reading. '.repeat(40)}</p></article>`;

/** Scrapes the URLs in a child process. `outcomes` fills as they come, and `done` gives them all. */
export function scrapeInChild(config, urls, env = {}) {
  const settings = JSON.stringify({ allowHosts: ['127.0.0.1'], hostDelayMs: 0, ...config });
  const child = spawn(process.execPath, [script, settings, ...urls], {
    env: { SystemRoot: process.env.SystemRoot, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const outcomes = [];
  createInterface({ input: child.stdout }).on('line', (line) => outcomes.push(JSON.parse(line)));
  const done = new Promise((resolve) => child.on('close', () => resolve(outcomes)));
  return { child, outcomes, done };
}

export const codesOf = (outcomes) => outcomes.flat().map(({ code }) => code);
