import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';

const MINUTE_MS = 60_000;

/** `open` gives a new, empty implementation, and closes it when the test ends. */
export function hostTurnsContract(name, open) {
  async function setUp(defaults = {}) {
    const turns = await open();
    const host = `${randomUUID()}.test`;
    const request = { delayMs: 0, concurrency: 1, leaseMs: MINUTE_MS, ...defaults };
    const claim = (holder, changes = {}) => turns.claim(host, { ...request, holder, ...changes });
    const granted = async (holder, changes = {}) => (await claim(holder, changes)).granted;
    return { turns, host, claim, granted, release: (holder, used = true) => turns.release(host, holder, used) };
  }

  describe(`${name} host turns`, () => {
    it('grants a host to one caller at a time, and other hosts freely', async () => {
      const { turns, claim } = await setUp();
      const claims = await Promise.all(['a', 'b', 'c'].map((holder) => claim(holder)));
      expect(claims.filter(({ granted }) => granted)).toHaveLength(1);
      expect(claims).toContainEqual({ granted: false, waitMs: 0, heldOff: false });
      const request = { holder: 'd', delayMs: 0, concurrency: 1, leaseMs: MINUTE_MS };
      expect(await turns.claim(`${randomUUID()}.test`, request)).toEqual({ granted: true });
    });

    it('grants as many as the concurrency', async () => {
      const { granted, release } = await setUp({ concurrency: 2 });
      expect([await granted('a'), await granted('b'), await granted('c')]).toEqual([true, true, false]);
      await release('a');
      expect(await granted('c')).toBe(true);
    });

    it('serves the line in order of arrival', async () => {
      const { granted, release } = await setUp();
      for (const holder of ['a', 'z', 'm', 'z']) await granted(holder);
      await release('a');
      expect([await granted('new'), await granted('m'), await granted('z')]).toEqual([false, false, true]);
    });

    it('moves the line up when a waiter leaves', async () => {
      const { granted, release } = await setUp();
      for (const holder of ['a', 'b', 'c']) await granted(holder);
      await release('b', false);
      await release('a');
      expect(await granted('c')).toBe(true);
    });

    it("keeps each caller's own gap after the end of a request", async () => {
      const { claim, granted, release } = await setUp();
      await granted('a');
      await sleep(50);
      const before = Date.now();
      await release('a');
      const { waitMs, heldOff } = await claim('b', { delayMs: MINUTE_MS });
      expect(waitMs).toBeGreaterThanOrEqual(MINUTE_MS - (Date.now() - before) - 1);
      expect(waitMs).toBeLessThanOrEqual(MINUTE_MS + 1);
      expect(heldOff).toBe(false);
      expect(await granted('b', { delayMs: 0 })).toBe(true);
    });

    it('keeps the gap between starts when requests may overlap', async () => {
      const { claim, granted } = await setUp({ concurrency: 2, delayMs: MINUTE_MS });
      expect(await granted('a')).toBe(true);
      expect((await claim('b')).waitMs).toBeGreaterThan(0);
    });

    it('starts no gap after a turn that was not used', async () => {
      const { granted, release } = await setUp({ delayMs: MINUTE_MS });
      await granted('a');
      await release('a', false);
      expect(await granted('b')).toBe(true);
    });

    it('frees the turn and the place of callers that died, and keeps the gap after them', async () => {
      const { claim, granted } = await setUp();
      await granted('dead', { leaseMs: 20 });
      await granted('dead waiter', { leaseMs: 20 });
      await sleep(60);
      expect((await claim('b', { delayMs: MINUTE_MS })).waitMs).toBeGreaterThan(0);
      expect(await granted('b')).toBe(true);
    });

    it('keeps a turn that is renewed', async () => {
      const { turns, host, granted } = await setUp();
      await granted('a', { leaseMs: 1000 });
      await turns.renew(host, 'a', MINUTE_MS);
      await sleep(1050);
      expect(await granted('b')).toBe(false);
    });

    it('ignores a release or a renewal by someone who has no turn', async () => {
      const { turns, host, granted, release } = await setUp();
      await turns.renew(host, 'stranger', MINUTE_MS);
      expect(await granted('a')).toBe(true);
      await release('stranger');
      expect(await granted('b')).toBe(false);
    });

    it('holds a host off, and never shortens that', async () => {
      const { turns, host, claim } = await setUp();
      await turns.holdOff(host, 10 * MINUTE_MS);
      await turns.holdOff(host, 1);
      const { waitMs, ...rest } = await claim('a');
      expect(rest).toEqual({ granted: false, heldOff: true });
      expect(waitMs).toBeGreaterThan(9 * MINUTE_MS);
    });

    it('grants again after a hold-off', async () => {
      const { turns, host, granted } = await setUp();
      await turns.holdOff(host, 20);
      await sleep(60);
      expect(await granted('a')).toBe(true);
    });
  });
}

export function robotsCacheContract(name, open) {
  describe(`${name} robots.txt cache`, () => {
    it.each(['', 'Disallow: /料金\0\nAllow: /'])('gives back %j, for that site only', async (text) => {
      const cache = await open();
      const site = `https://${randomUUID()}.test`;
      const file = { text, expiresAt: Date.now() + MINUTE_MS };
      await cache.put(site, { ...file, text: 'older' });
      await cache.put(site, file);
      expect(await cache.get(site)).toEqual(file);
      expect(await cache.get(`${site}:8443`)).toBeUndefined();
    });

    it('forgets a file when it expires', async () => {
      const cache = await open();
      await cache.put('https://expiring.test', { text: 'x', expiresAt: Date.now() + 20 });
      await sleep(60);
      expect(await cache.get('https://expiring.test')).toBeUndefined();
    });
  });
}
