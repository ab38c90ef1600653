// One measured process of bench/batch.mjs: a batch through the built library.
import { once } from 'node:events';
import { createReader } from '../dist/index.js';

const [{ urls, concurrency, ...settings }] = await once(process, 'message');
const reader = createReader({ allowHosts: ['127.0.0.0/8'], ...settings });
const startedAt = performance.now();
const { items, errors } = await reader.scrapeMany(urls, { concurrency, render: 'never' });
const seconds = (performance.now() - startedAt) / 1000;
await reader.close();

const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
const figures = {
  seconds,
  read: items.length,
  errorCodes: errors.map(({ code }) => code),
  peakMb: maxRSS / 1024,
  cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
};
process.send(figures, () => process.disconnect());
