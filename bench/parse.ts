// CPU time of decoding and parsing: tsx bench/parse.ts [FOLDER of .html.gz pages]
// Without a folder it times the hostile pages at two sizes, to show that time grows linearly.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodeHtml } from '../src/html/decode.js';
import { parseHtml, parseHtmlBytes } from '../src/html/parse.js';
import { hostilePages } from '../test/html/hostile-pages.js';

const EVERY_NTH_PAGE = 15;
const ROUNDS = 7;

function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function msPerPage<Input>(inputs: Input[], read: (input: Input) => unknown): string {
  const round = (): void => {
    for (const input of inputs) read(input);
  };
  return (Math.min(...Array.from({ length: ROUNDS }, () => cpuMs(round))) / inputs.length).toFixed(2);
}

function timeCorpus(folder: string): void {
  const pages = readdirSync(folder)
    .filter((name) => name.endsWith('.html.gz'))
    .filter((_, index) => index % EVERY_NTH_PAGE === 0)
    .map((name) => gunzipSync(readFileSync(join(folder, name))));
  const texts = pages.map((page) => decodeHtml(page).text);
  console.log(
    `${pages.length} pages: decode ${msPerPage(pages, decodeHtml)} ms, parse ${msPerPage(texts, parseHtml)} ms`,
    `both at once ${msPerPage(pages, parseHtmlBytes)} ms`,
  );
}

function timeHostilePages(): void {
  const rows = Object.entries(hostilePages).map(([page, make]) => {
    const [small, large] = [make(10_000), make(100_000)].map((html) => Math.round(cpuMs(() => parseHtml(html))));
    return { page, 'ms at 10,000': small, 'ms at 100,000': large };
  });
  console.table(rows);
}

if (process.argv[2] === undefined) timeHostilePages();
else timeCorpus(process.argv[2]);
