import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { builtFile } from '../support/command.js';
import { tempDir } from '../support/temp-dir.js';

function installWith(text) {
  const dir = tempDir();
  cpSync(builtFile('cli'), join(dir, 'cli.mjs'));
  const bundle = join(dir, 'command.cjs');
  writeFileSync(bundle, `exports.main = () => console.log('${text}');`);
  const caches = () =>
    readdirSync(dir)
      .filter((file) => file.endsWith('.cache'))
      .map((file) => join(dir, file));
  return { bundle, caches, run: () => execFileSync(process.execPath, [join(dir, 'cli.mjs')], { encoding: 'utf8' }) };
}

it('never runs the cached code of an earlier bundle of the same length', () => {
  const { bundle, caches, run } = installWith('one');
  expect([run(), run(), caches().length]).toEqual(['one\n', 'one\n', 1]);
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace('one', 'two'));
  expect(run()).toBe('two\n');
});

it('runs with a cache that was cut short', () => {
  const { caches, run } = installWith('one');
  run();
  const [cache] = caches();
  writeFileSync(cache, readFileSync(cache).subarray(0, 100));
  expect(run()).toBe('one\n');
});
