// Shows the built command at work on a sample site that is served on this machine. It needs no internet.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveSampleSite } from './sample-site.mjs';

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const command = inRepository('dist/cli.js');
if (!existsSync(command)) execFileSync(process.execPath, [inRepository('scripts/build.mjs')], { stdio: 'inherit' });

const site = await serveSampleSite();
const [article, manual, prices] = ['/', '/docs/manual.html', '/ja/'].map((path) => site.origin + path);
const steps = [
  ['The main content of a page, without its menus, sidebar and cookie banner', ['fetch', article]],
  ['Only the passages that answer a question', ['fetch', manual, '--query', 'battery lasts', '--max-tokens', '100']],
  ['The outline of a long page, with the cost of each section', ['fetch', manual, '--mode', 'outline']],
  ['A Japanese page as JSON, with its metadata', ['fetch', prices, '--format', 'json']],
  ['Many pages at once', ['batch', article, manual, prices, '--columns', 'title,date,language', '--format', 'table']],
  ['A search of everything read so far, with no network', ['search', '解約', '--max-tokens', '150']],
];

const cacheDir = mkdtempSync(join(tmpdir(), 'pageskim-demo-'));
const env = {
  ...process.env,
  PAGESKIM_CACHE_DIR: cacheDir,
  // This machine's addresses are refused unless allowed, and a site of our own needs no pause between requests.
  PAGESKIM_ALLOW_HOSTS: '127.0.0.1',
  PAGESKIM_HOST_DELAY_MS: '0',
  NO_PROXY: '127.0.0.1',
  no_proxy: '127.0.0.1',
};

try {
  for (const [index, [caption, args]] of steps.entries()) {
    const typed = args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ');
    console.log(`${index > 0 ? '\n' : ''}=== ${caption}\n$ pageskim ${typed}\n`);
    const [exitCode] = await once(spawn(process.execPath, [command, ...args], { env, stdio: 'inherit' }), 'exit');
    if (exitCode !== 0) process.exitCode = 1;
  }
} finally {
  site.close();
  rmSync(cacheDir, { recursive: true, force: true });
}
