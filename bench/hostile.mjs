// Runs documents and sites that are made to exhaust a reader through the built command, and checks each outcome.
// Usage: node bench/hostile.mjs [--only PATTERN] [--every-way]
// It ends with status 1 if any outcome is wrong, or takes 2 seconds or 500 MB.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ANSWER, aimedInputs, classicInputs, largeInputs, otherInputs, QUERY } from './hostile-inputs.mjs';
import { hostileSite, hostileVisits } from './hostile-site.mjs';

const MAX_MS = 2000;
const MAX_MB = 500;
const MAX_STALL_MS = 500;
const GIVE_UP_MS = 60_000;

const { values } = parseArgs({ options: { only: { type: 'string', default: '' }, 'every-way': { type: 'boolean' } } });
const chosen = (table) => Object.entries(table).filter(([name]) => new RegExp(values.only).test(name));
const command = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const usageReporter = fileURLToPath(new URL('report-usage.cjs', import.meta.url));
const work = mkdtempSync(join(tmpdir(), 'pageskim-hostile-'));

const documents = new Map();
const site = createServer(hostileSite(documents));
await once(site.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${site.address().port}`;

function start(args) {
  const settings = { PAGESKIM_ALLOW_HOSTS: '127.0.0.1', PAGESKIM_HOST_DELAY_MS: '0' };
  const env = { ...settings, PAGESKIM_CACHE_DIR: mkdtempSync(join(work, 'cache-')) };
  const options = { env, stdio: ['ignore', 'pipe', 'pipe', 'pipe'], timeout: GIVE_UP_MS, killSignal: 'SIGKILL' };
  const child = spawn(process.execPath, ['--require', usageReporter, command, ...args], options);
  child.once('close', () => rmSync(env.PAGESKIM_CACHE_DIR, { recursive: true, force: true }));
  return child;
}

async function run(args) {
  const began = performance.now();
  const child = start(args);
  const [stdout, stderr, usage, [status]] = await Promise.all([...child.stdio.slice(1).map(text), once(child, 'exit')]);
  return { status, stdout, stderr, ms: Math.round(performance.now() - began), ...JSON.parse(usage || '{}') };
}

function report(row, fault) {
  console.log(`${row}  ${fault ? `FAILED: ${fault}` : ''}`.trimEnd());
  if (fault) process.exitCode = 1;
}

function faultOf({ status, stdout, stderr, ms, peakMb }, { shows, refusal, maxMs = MAX_MS }) {
  const isRight = refusal ? stderr.includes(`error [${refusal}]`) : status === 0 && stdout.includes(shows);
  if (!isRight) return `expected ${refusal ?? JSON.stringify(shows)}; status ${status}. ${stderr.slice(0, 200)}`;
  return ms >= maxMs ? 'too slow' : peakMb >= MAX_MB ? 'too large' : undefined;
}

async function measure(name, way, args, expected) {
  const outcome = await run(args);
  const figures = [`${outcome.ms} ms`, `${outcome.cpuMs} ms CPU`, `${outcome.peakMb} MB`];
  const row = `${name.padEnd(50)}${way.padEnd(16)}${figures.map((figure) => figure.padStart(12)).join('')}`;
  report(`${row}  ${expected.refusal ?? 'read'}`, faultOf(outcome, expected));
}

/** Puts a document in a file and on the site. */
function publish({ make, size, fileName = 'log.html' }) {
  const body = Buffer.from(make(size));
  const file = join(work, fileName);
  writeFileSync(file, body);
  documents.set(`/${fileName}`, body);
  return { extract: ['extract', '--file', file], fetch: ['fetch', `${origin}/${fileName}`, '--render', 'never'] };
}

/** The command, its flags, and what its output must show. */
const ways = {
  extract: ['extract', [], ANSWER],
  'fetch, budget': ['fetch', ['--max-tokens', '2000'], 'version: v'],
  'fetch, query': ['fetch', ['--query', QUERY], ANSWER],
  'extract outline': ['extract', ['--mode', 'outline'], ' tokens)'],
};
const rareWays = { fetch: ['fetch', [], ANSWER], 'extract, query': ['extract', ['--query', QUERY], ANSWER] };

async function readDocuments(inputs, usualWays) {
  const wanted = values['every-way'] ? { ...ways, ...rareWays } : usualWays;
  for (const [name, input] of chosen(inputs)) {
    const commands = publish(input);
    for (const [way, [verb, flags, shows]] of Object.entries(wanted)) {
      await measure(name, way, [...commands[verb], ...flags], { shows, refusal: input.refusal });
    }
  }
}

/** Linear work takes at most ten times as long at ten times the size, and quadratic work a hundred times. */
async function showGrowth() {
  const bare = await run(publish({ ...classicInputs['100,000 siblings'], size: 1 }).extract);
  console.log(`\nCPU time of extract at a tenth of the size and at full size; a tiny page takes ${bare.cpuMs} ms`);
  for (const [name, input] of chosen(classicInputs)) {
    const small = await run(publish({ ...input, size: Math.round(input.size / 10) }).extract);
    const large = await run(publish(input).extract);
    // Under this much, a difference between two runs is noise.
    const growth = Math.max(large.cpuMs - bare.cpuMs, 25) / Math.max(small.cpuMs - bare.cpuMs, 25);
    const row = `${name.padEnd(50)}${`${small.cpuMs} ms`.padStart(12)}${`${large.cpuMs} ms`.padStart(12)}`;
    report(`${row}  ${growth.toFixed(1)} times the work`, growth < 15 ? undefined : 'not linear');
  }
}

/** One process answers both MCP and the HTTP API, so a call to either shows whether it is held up. */
async function showStalls() {
  const server = start(['serve', '--http', '0']);
  const [address] = /http:\/\/\S+(?= )/.exec(await once(server.stderr, 'data'));
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const post = (path, body) =>
    fetch(address + path, { method: 'POST', headers, body: JSON.stringify(body) }).then((reply) => reply.text());
  const mcp = (method, params) => post('/mcp', { jsonrpc: '2.0', id: 1, method, params });
  const otherCall = () => post('/api/scrape', { html: `<p>${ANSWER}.</p>` });
  await Promise.all([otherCall(), mcp('tools/list')]);

  console.log('\nThe longest wait of other calls while the server answers a query over MCP');
  for (const [name, input] of chosen(
    values['every-way'] ? { ...classicInputs, ...largeInputs, ...aimedInputs } : classicInputs,
  )) {
    const url = `${publish(input).fetch[1]}?${encodeURIComponent(name)}`;
    let reply;
    const call = mcp('tools/call', { name: 'fetch', arguments: { url, query: QUERY } }).then((body) => {
      reply = body;
    });
    let longestMs = 0;
    while (reply === undefined) {
      const began = performance.now();
      await otherCall();
      longestMs = Math.max(longestMs, Math.round(performance.now() - began));
      await Promise.race([call, sleep(20)]);
    }
    const fault = reply.includes(input.refusal ?? ANSWER)
      ? longestMs >= MAX_STALL_MS && 'stalled'
      : reply.slice(0, 200);
    report(`${name.padEnd(50)}${`${longestMs} ms`.padStart(12)}`, fault);
  }
  server.kill();
  await once(server, 'close');
}

try {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  await readDocuments(classicInputs, ways);
  await readDocuments(largeInputs, { 'fetch, query': ways['fetch, query'] });
  // The tests read these for every change, at the same size.
  if (values['every-way'] || values.only) await readDocuments({ ...otherInputs, ...aimedInputs }, ways);
  for (const [name, { args, ...expected }] of chosen(hostileVisits)) {
    await measure(name, args(origin)[0], args(origin), expected);
  }
  await showGrowth();
  await showStalls();
} finally {
  site.closeAllConnections();
  site.close();
  rmSync(work, { recursive: true, force: true });
}
