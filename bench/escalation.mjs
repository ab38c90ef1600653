// How many saved pages would ask for a browser or a screenshot. Only the decision is measured: nothing is rendered.
// Usage: npx tsx bench/escalation.mjs FOLDER [--list]
import { parseArgs } from 'node:util';
import { htmlPage } from '../src/extract/html-page.js';
import { readPages } from './pages.mjs';

const MAX_ESCALATED_SHARE = 0.04;

// Some corpora were saved without their scripts, and a page without scripts never asks for a browser.
const SCRIPT = Buffer.from('<script src="app.js"></script>');

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
if (positionals.length !== 1) throw new Error('Usage: npx tsx bench/escalation.mjs FOLDER [--list]');

const pages = readPages(positionals[0]);
const asked = { 'browser, as saved': [], 'browser, with a script added': [], screenshot: [] };
for (const { id, url, bytes } of pages) {
  const read = (html) => htmlPage(html, { url, mainOnly: true });
  const saved = read(bytes);
  if (saved.needsBrowser) asked['browser, as saved'].push(id);
  if (read(Buffer.concat([bytes, SCRIPT])).needsBrowser) asked['browser, with a script added'].push(id);
  if (saved.pictorial) asked.screenshot.push(id);
}

for (const [what, ids] of Object.entries(asked)) {
  const share = ids.length / pages.length;
  console.log(`${what}: ${ids.length} of ${pages.length} (${(share * 100).toFixed(1)}%)`);
  if (values.list) console.log(`  ${ids.join(' ')}`);
  if (share > MAX_ESCALATED_SHARE) process.exitCode = 1;
}
