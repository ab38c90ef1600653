import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

it('has a demo that reads the sample site without its furniture', async () => {
  const demo = fileURLToPath(new URL('../../examples/demo.mjs', import.meta.url));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [demo]);
  expect(stderr).toBe('');
  expect(stdout).toMatch(/one centimetre[\s\S]+three years[\s\S]+\[cleaning\][\s\S]+3,300円[\s\S]+月末の五日前/);
  expect(stdout).not.toMatch(/We use cookies|newsletter/);
});
