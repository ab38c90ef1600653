import { execFileSync } from 'node:child_process';

// Child processes and worker threads run the built files, so those must match the source.
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.mjs', '--no-types'], { stdio: 'inherit' });
}
