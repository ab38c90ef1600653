// Builds the package after `npm ci`, before `npm pack`, and when it is installed from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// `npm pack` and a global install run this in a fresh clone without installing the development dependencies.
if (!existsSync('node_modules/esbuild')) {
  const install = ['ci', '--global=false', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, ...install], { stdio: 'inherit' });
}
await import('./build.mjs');
