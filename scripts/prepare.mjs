// Builds the package after `npm ci`, before `npm pack`, and when it is installed from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone and passes `--global` on by mistake. That puts a
 * link to the clone where the package is about to be unpacked, so the folder is put back here. The dependencies must
 * not be on their way into it yet: that is why package.json bundles one, as npm unpacks such a package first.
 */
function undoGlobalLinkToClone() {
  const isGitPreparation = env._PACOTE_NO_PREPARE_ !== undefined;
  if (!isGitPreparation || !env.npm_config_global_prefix) return;
  const lib = process.platform === 'win32' ? '' : 'lib';
  const installed = join(env.npm_config_global_prefix, lib, 'node_modules', 'pageskim');
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

// `npm pack` and a global install run this in a fresh clone without installing the development dependencies.
if (!existsSync('node_modules/esbuild')) {
  const install = ['ci', '--global=false', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [env.npm_execpath, ...install], { stdio: 'inherit' });
}
await import('./build.mjs');
undoGlobalLinkToClone();
