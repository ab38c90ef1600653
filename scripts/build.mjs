import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { licenceNotices } from './licence-notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

const entryPoints = Object.entries({
  index: 'src/index.ts',
  cli: 'src/cli/pageskim.ts',
  'scrape-cli': 'src/cli/scrape-cli.ts',
  'extract-worker': 'src/reader/extract-worker.ts',
})
  .filter(([, source]) => existsSync(source))
  .map(([out, source]) => ({ out, in: source }));

// Bundled CommonJS packages call require for Node's own modules, which ES modules lack.
const requireShim = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints,
  outdir: 'dist',
  bundle: true,
  // Every dynamic import becomes a file of its own, so a command loads only what it uses.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // Dependencies are installed beside us: native code, data files, and what is loaded by name at the point of use.
  // Any other package that the source imports is a development dependency and is bundled, for a faster start.
  external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
  banner: { js: requireShim },
  metafile: true,
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(Object.keys(metafile.inputs)));

if (!process.argv.includes('--no-types')) {
  const tsc = ['node_modules/typescript/bin/tsc', '--emitDeclarationOnly', '--stripInternal'];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
}
