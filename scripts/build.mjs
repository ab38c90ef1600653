import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const entryPoints = Object.entries({
  index: 'src/index.ts',
  cli: 'src/cli/pageskim.ts',
  'scrape-cli': 'src/cli/scrape-cli.ts',
  'extract-worker': 'src/reader/extract-worker.ts',
})
  .filter(([, source]) => existsSync(source))
  .map(([out, source]) => ({ out, in: source }));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
});
if (!process.argv.includes('--no-types')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--emitDeclarationOnly'], { stdio: 'inherit' });
}
