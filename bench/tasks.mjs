// Calls and o200k tokens for an agent's tasks over MCP, beside reading the same pages whole through Readability.
// Usage, after a build: node bench/tasks.mjs DATA_FOLDER [--show]    (the folder holds corpus/ and files/pdf/)
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { readability } from './peers.mjs';
import { EDIT, MANUAL, tasks } from './task-list.mjs';

const { values, positionals } = parseArgs({ options: { show: { type: 'boolean' } }, allowPositionals: true });
const [folder] = positionals;
if (!folder) throw new Error('Usage: node bench/tasks.mjs DATA_FOLDER [--show]');

const isPdf = (path) => path.startsWith('pdf/');
const tokensOf = (texts) => texts.reduce((sum, text) => sum + countTokens(text, { disallowedSpecial: new Set() }), 0);
// Markup and white space differ between the two, and are no part of an answer.
const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
const holdsAll = (texts, answers) => answers.every((answer) => letters(texts.join('')).includes(letters(answer)));

function bytesOf(path) {
  if (isPdf(path)) return readFileSync(join(folder, 'files', `${path}.pdf`));
  if (path === 'site/') return Buffer.from(MANUAL.map((page) => `<p><a href="${page}">${page}</a></p>`).join(''));
  if (path.startsWith('site/')) return bytesOf(path.slice('site/'.length));
  if (path.startsWith('edited/')) return Buffer.from(String(bytesOf(path.slice('edited/'.length))).replace(...EDIT));
  return gunzipSync(readFileSync(join(folder, 'corpus', `${path}.html.gz`)));
}

async function serveSources() {
  const replaced = new Map();
  const server = createServer((request, response) => {
    const path = request.url.slice(1);
    try {
      const body = bytesOf(replaced.get(path) ?? path);
      response.writeHead(200, { 'content-type': isPdf(path) ? 'application/pdf' : 'text/html' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: (path) => `http://127.0.0.1:${server.address().port}/${path}`,
    replace: (path, by) => replaced.set(path, by),
    close: () => server.close(),
  };
}

/** The replies that a task gets from a new server with an empty cache. */
async function repliesTo(task) {
  const site = await serveSources();
  const cacheDir = mkdtempSync(join(tmpdir(), 'pageskim-tasks-'));
  const env = {
    PAGESKIM_CACHE_DIR: cacheDir,
    PAGESKIM_ALLOW_HOSTS: '127.0.0.1',
    PAGESKIM_HOST_DELAY_MS: '0',
    // Saved pages name their real hosts, so no browser may open them.
    PAGESKIM_BROWSER: join(cacheDir, 'no-browser'),
  };
  const args = [fileURLToPath(new URL('../dist/cli.js', import.meta.url))];
  const client = new Client({ name: 'tasks', version: '1' });
  const replies = [];
  async function call(name, toolArgs) {
    const { content, isError } = await client.callTool({ name, arguments: toolArgs });
    const { text } = content[0];
    if (isError) throw new Error(text);
    if (values.show) console.error(`\n>>> ${name} ${JSON.stringify(toolArgs)}\n${text}`);
    replies.push(text);
    return text;
  }
  try {
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    await task.run({ ...site, call });
    return replies;
  } finally {
    await client.close();
    site.close();
    rmSync(cacheDir, { recursive: true, force: true });
  }
}

const figures = (texts, answers) => [
  texts.length,
  tokensOf(texts).toLocaleString('en'),
  holdsAll(texts, answers) ? 'yes' : 'no',
];
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

printRow(['Task', 'Calls', 'Tokens', 'Answered', 'Readability: pages', 'Tokens', 'Answered']);
printRow(['---', '--:', '--:', '---', '--:', '--:', '---']);
for (const [name, task] of Object.entries(tasks)) {
  const replies = await repliesTo(task);
  const wholePages = task.sources.some(isPdf) ? null : task.sources.map((path) => readability(bytesOf(path)).markdown);
  const peer = wholePages ? figures(wholePages, task.answers) : ['–', '–', 'reads no PDF'];
  printRow([name, ...figures(replies, task.answers), ...peer]);
  if (!holdsAll(replies, task.answers)) process.exitCode = 1;
}
