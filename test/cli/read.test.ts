import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commandEnv, runCommand, startCommand } from '../support/command.js';
import { articleHtml, heldRoute, longHtml, manualHtml, serveSamples } from '../support/sample-pages.js';
import { tempDir } from '../support/temp-dir.js';

const extract = (args, input = manualHtml) => runCommand(['extract', ...args], { input });
const pixel = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

describe('fetch', () => {
  it('prints the whole page and nothing else, however long, and again when repeated', async () => {
    const site = await serveSamples({ '/log': longHtml(400) });
    const env = commandEnv();
    const first = await runCommand(['fetch', site.url('/log')], { env });
    expect(first).toMatchObject({ code: 0, stderr: '' });
    expect(first.stdout).toMatch(/^# Log\n[\s\S]+Entry 399\./);
    expect(await runCommand(['fetch', site.url('/log')], { env })).toEqual(first);
  });

  it('follows a change across processes', async () => {
    let html = manualHtml;
    const site = await serveSamples({ '/page': (_, response) => response.end(html) });
    const env = commandEnv();
    const fetch = async (...args) => (await runCommand(['fetch', site.url('/page'), ...args], { env })).stdout;
    await fetch();
    const unchanged = await fetch('--since', 'last');
    expect(unchanged).toMatch(/\n\nunchanged\n$/);

    html = manualHtml.replace('three years', 'five years');
    const diff = await fetch('--since', /^version: (.+)$/m.exec(unchanged)[1], '--refresh');
    expect(diff).toContain('five years');
    expect(diff).not.toContain('Bolt the bracket');
  });

  it('saves a picture and prints its path', async () => {
    const site = await serveSamples({
      '/dot.png': (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end(pixel),
    });
    const { stdout } = await runCommand(['fetch', site.url('/dot.png'), '--out-dir', tempDir()]);
    expect(readFileSync(/^!\[\]\(<(.+)>\)$/m.exec(stdout)[1])).toEqual(pixel);
  });

  it.skipIf(process.platform === 'win32')('ends quietly on Ctrl-C, and drops its request', async () => {
    const held = heldRoute();
    const site = await serveSamples({ '/held': held.route });
    const { child, ended } = startCommand(['fetch', site.url('/held')]);
    await held.arrived;
    child.kill('SIGINT');
    expect(await ended).toEqual({ code: 130, stdout: '', stderr: '' });
    await held.dropped;
  });
});

describe('extract', () => {
  it('prints a cut of the page under a header', async () => {
    expect((await extract(['--mode', 'outline'])).stdout).toMatch(
      /^title: Gauge manual\n[\s\S]+\[battery\] Battery \(~\d+ tokens\)/,
    );
    const { stdout } = await extract(['--section', 'battery']);
    expect(stdout).toMatch(/^section_path: .*Upkeep$/m);
    expect(stdout).toContain('three years');
    expect(stdout).not.toContain('pressure washer');
  });

  it('says on standard error what a missing header would have said', async () => {
    const { stdout, stderr } = await extract(['--max-tokens', '200', '--no-header']);
    expect(stdout).not.toContain('version:');
    expect(stderr).toMatch(/^page: 1\/\d/);
  });

  it('gives a cut as JSON too', async () => {
    const reading = JSON.parse((await extract(['--query', 'pressure washer', '--format', 'json'])).stdout);
    expect(reading).toMatchObject({ title: 'Gauge manual', version: expect.any(String), page: 1, unchanged: false });
    expect(reading.markdown).toContain('Never use a pressure washer');
  });

  it('prints plain text', async () => {
    const { stdout } = await extract(['--format', 'text'], articleHtml);
    expect(stdout).toContain('about one centimetre for each hectopascal below');
    expect((await extract(['--text'], articleHtml)).stdout).toBe(stdout);
  });

  it('fills the fields that are asked for', async () => {
    const result = JSON.parse((await extract(['--format', 'jsonl', '--text', '--no-markdown', '--raw-html'])).stdout);
    expect(result).toMatchObject({ markdown: null, text: expect.stringContaining('radar'), html_raw: manualHtml });
  });

  it('keeps a value with tabs and line ends in one plain field', async () => {
    const { stdout } = await extract(
      ['--format', 'plain', '--columns', 'title,html_raw'],
      '<title>T</title>\t<p>a\\b</p>\r\n',
    );
    expect(stdout).toBe('T\t<title>T</title>\\t<p>a\\\\b</p>\\r\\n\n');
  });

  it.each(['markdown', 'text', 'json', 'table', 'plain'])('prints no escape code from a page as %s', async (format) => {
    const { stdout, stderr } = await extract(['--format', format], articleHtml.replaceAll('tide', '\x1b[2J\x9b2Jtide'));
    expect(stdout).toContain('tide');
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n\t]/u);
  });

  it('tells the format of a file by its name and content', async () => {
    const file = join(tempDir(), 'levels.csv');
    writeFileSync(file, 'port,level\r\nKiel,1.2\r\nKobe,0.8\r\n');
    expect((await extract(['--file', file])).stdout).toContain('| Kobe | 0.8 |');
  });

  it('refuses input over the limit', async () => {
    expect(await extract(['--max-body-bytes', '1000'])).toMatchObject({ code: 3, stdout: '' });
  });
});
