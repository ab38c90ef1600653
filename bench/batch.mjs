// Throughput of a batch over many slow hosts, and the politeness of eight processes on one host. Build first.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const USAGE = `Usage: node bench/batch.mjs CORPUS [--only throughput|processes]
  throughput: [--pages 1000] [--hosts 100] [--latency-ms 200] [--concurrency 10,100]
  processes:  [--processes 8] [--calls 9] [--host-delay-ms 1000]`;

const defaults = {
  only: '',
  pages: '1000',
  hosts: '100',
  'latency-ms': '200',
  concurrency: '10,100',
  processes: '8',
  calls: '9',
  'host-delay-ms': '1000',
};
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: 'string', default: value }]),
  ),
});
const [corpus] = positionals;
if (!corpus) {
  console.error(USAGE);
  process.exit(2);
}

async function replyOf(child) {
  const died = once(child, 'close').then(([code]) => Promise.reject(new Error(`A child ended with code ${code}.`)));
  return (await Promise.race([once(child, 'message'), died]))[0];
}

/** Runs `measure` with new hosts and an empty cache. */
async function withHosts(shape, measure) {
  const cacheDir = mkdtempSync(join(tmpdir(), 'pageskim-bench-'));
  const server = fork(new URL('batch-hosts.mjs', import.meta.url), [JSON.stringify({ corpus, ...shape })]);
  try {
    const origins = await replyOf(server);
    // Sorted by host, which is the hardest order for a scheduler.
    const urlOf = (page) => `${origins[Math.floor((page * shape.hosts) / shape.pages)]}/${page}`;
    const urls = Array.from({ length: shape.pages }, (_, page) => urlOf(page));
    const arrivals = () => server.send('arrivals') && replyOf(server);
    return await measure({ urls, cacheDir, arrivals });
  } finally {
    server.kill();
    rmSync(cacheDir, { recursive: true, force: true });
  }
}

function runClient(job) {
  const client = fork(new URL('batch-client.mjs', import.meta.url), { env: { ...process.env, no_proxy: '*' } });
  client.send(job);
  return replyOf(client);
}

function tally(codes) {
  return (
    [...new Set(codes)].map((code) => `${codes.filter((each) => each === code).length} ${code}`).join(', ') || 'none'
  );
}

async function throughput() {
  const shape = { hosts: Number(values.hosts), pages: Number(values.pages), latencyMs: Number(values['latency-ms']) };
  console.log(
    `\n${shape.pages} pages on ${shape.hosts} hosts that answer after ${shape.latencyMs} ms, no host delay\n`,
  );
  console.log(
    '| Concurrency | Pages/s | Limit | Peak MB | CPU ms/page | Read | Errors |\n|---|---|---|---|---|---|---|',
  );
  for (const concurrency of values.concurrency.split(',').map(Number)) {
    const run = await withHosts(shape, ({ urls, cacheDir }) =>
      runClient({ urls, concurrency, cacheDir, hostDelayMs: 0 }),
    );
    const cells = [
      concurrency,
      (shape.pages / run.seconds).toFixed(1),
      Math.round((Math.min(concurrency, shape.hosts) * 1000) / shape.latencyMs),
      Math.round(run.peakMb),
      ((run.cpuSeconds * 1000) / shape.pages).toFixed(1),
      run.read,
      tally(run.errorCodes),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

async function processes() {
  const [count, calls, hostDelayMs] = [values.processes, values.calls, values['host-delay-ms']].map(Number);
  console.log(`\n${count} processes with ${calls} pages each, on one cache and one host, ${hostDelayMs} ms apart\n`);
  await withHosts({ hosts: 1, pages: count * calls, latencyMs: 0 }, async ({ urls, cacheDir, arrivals }) => {
    const shares = Array.from({ length: count }, (_, index) => urls.slice(index * calls, (index + 1) * calls));
    const runs = await Promise.all(shares.map((share) => runClient({ urls: share, cacheDir, hostDelayMs })));
    const times = await arrivals();
    const gaps = times
      .slice(1)
      .map((time, index) => time - times[index])
      .sort((a, b) => a - b);
    const cells = [
      times.length,
      gaps.filter((gap) => gap < hostDelayMs).length,
      gaps[0].toFixed(1),
      gaps[gaps.length >> 1].toFixed(1),
      tally(runs.flatMap((run) => run.errorCodes)),
    ];
    console.log('| Requests | Short gaps | Shortest gap ms | Median gap ms | Errors |\n|---|---|---|---|---|');
    console.log(`| ${cells.join(' | ')} |`);
  });
}

console.log(`Node ${process.version}, ${availableParallelism()} cores`);
if (values.only !== 'processes') await throughput();
if (values.only !== 'throughput') await processes();
