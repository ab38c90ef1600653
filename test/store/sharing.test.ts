import { expect, it, onTestFinished, vi } from 'vitest';
import { openStore } from './open-store.js';
import { hostTurnsContract, robotsCacheContract } from './sharing-contract.js';

hostTurnsContract('SQLite', () => openStore().store.turns);
robotsCacheContract('SQLite', () => openStore().store.robots);

it('does not close a host for long when the clock is set back', async () => {
  const { turns } = openStore().store;
  const request = { holder: 'a', delayMs: 1000, concurrency: 1, leaseMs: 5000 };
  await turns.claim('a.test', request);
  await turns.release('a.test', 'a', true);
  vi.setSystemTime(Date.now() - 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await turns.claim('a.test', request)).toMatchObject({ waitMs: 1001 });
});
