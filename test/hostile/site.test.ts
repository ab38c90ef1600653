import { describe, expect, it } from 'vitest';
import { hostileSite, hostileVisits } from '../../bench/hostile-site.mjs';
import { runCommand } from '../support/command.js';
import { serve } from '../support/server.js';

describe('a hostile site', () => {
  it.each(Object.entries(hostileVisits))('%s', async (_, { args, refusal, shows }) => {
    const { origin } = await serve(hostileSite());
    const { code, stdout, stderr } = await runCommand(args(origin));
    if (refusal) expect(stderr).toContain(`error [${refusal}]`);
    else expect(stdout).toContain(shows);
    expect(code === 0).toBe(!refusal);
  });
});
