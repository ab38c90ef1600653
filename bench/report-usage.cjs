// Preloaded into a measured process, which then writes its CPU time and peak memory to descriptor 3 as it ends.
const { readFileSync, writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

function peakKilobytes() {
  // On Linux, maxRSS starts at the size of the parent process.
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
}

if (isMainThread) {
  process.on('exit', () => {
    const { user, system } = process.cpuUsage();
    const usage = { cpuMs: Math.round((user + system) / 1000), peakMb: Math.round((peakKilobytes() * 1024) / 1e6) };
    writeSync(3, JSON.stringify(usage));
  });
}
