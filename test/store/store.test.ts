import { readdirSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isOnDisk } from '../support/temp-dir.js';
import { openStore, putPage } from './open-store.js';

afterEach(() => void vi.useRealTimers());
const tick = (durationMs = 10) => vi.setSystemTime(Date.now() + durationMs);
const kilobytes = (count, fill = 'x') => fill.repeat(count * 1000);
const keysIn = (store, keys) => keys.filter((key) => store.responses.get(key));

it('touches no file until it is used, and lets go of it on closing', () => {
  const { store, dir } = openStore();
  expect(readdirSync(dir)).toEqual([]);
  putPage(store, 'a');
  store.close();
  expect(readdirSync(dir)).toEqual(['pageskim.sqlite']);
});

describe('derived things', () => {
  it('come back as they were put, by variant, for any process', () => {
    const { store, dir } = openStore();
    const source = putPage(store, 'a');
    store.derived.putJson(source, 'page', { text: 'old' });
    store.derived.putJson(source, 'page', { text: '料金\0' });
    store.derived.put(source, 'tile', Uint8Array.of(0, 255));
    const { derived } = openStore({ dir }).store;
    expect(derived.getJson(source, 'page')).toEqual({ text: '料金\0' });
    expect([derived.get(source, 'tile'), derived.get(source, 'other')]).toEqual([Uint8Array.of(0, 255), undefined]);
  });

  it('stay with the same body and go with another body or type', () => {
    const { store } = openStore();
    const first = putPage(store, 'a', 'one');
    store.derived.putJson(first, 'page', 1);
    expect(store.derived.getJson(putPage(store, 'a', 'one'), 'page')).toBe(1);
    const retyped = putPage(store, 'a', 'one', { headers: { 'content-type': 'text/plain' } });
    expect(store.derived.getJson(retyped, 'page')).toBeUndefined();
    const second = putPage(store, 'a', 'two');
    store.derived.putJson(first, 'page', 'late');
    expect(store.derived.getJson(second, 'page')).toBeUndefined();
  });
});

describe('versions', () => {
  it('outlive their response, and each view has its last', () => {
    const { store } = openStore();
    const source = putPage(store, 'a');
    for (const id of ['v1', 'v2', 'v1']) store.versions.save(source, 'full', id, `text\0${id}`);
    store.entries.remove('a');
    expect([store.versions.get(source, 'full', 'v2'), store.versions.last(source, 'full')]).toEqual(['text\0v2', 'v1']);
    expect([store.versions.get(source, 'outline', 'v2'), store.versions.last(source, 'outline')]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it('are not shown to a caller with other access', () => {
    const { store } = openStore();
    store.versions.save(putPage(store, 'a', 'secret', { access: 'login' }), 'full', 'v1', 'secret');
    const guest = putPage(store, 'b');
    expect([store.versions.get(guest, 'full', 'v1'), store.versions.last(guest, 'full')]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

describe('site blocks', () => {
  it('repeat from the third distinct page of one site on', () => {
    const { store } = openStore();
    const observe = (key, { site = 'a.test', content = key } = {}) => [
      ...store.siteBlocks.observe(putPage(store, key, content), site, key, ['menu', `only ${key}`]),
    ];
    expect([observe('1'), observe('1'), observe('1?copy', { content: '1' }), observe('2')]).toEqual([[], [], [], []]);
    expect(observe('x', { site: 'b.test' })).toEqual([]);
    expect([observe('3'), observe('4'), observe('1')]).toEqual([['menu'], ['menu'], ['menu']]);
  });
});

describe('the size bound', () => {
  it('evicts the least recently used first, with all that belongs to it', () => {
    const { store } = openStore({ maxBytes: 35_000 });
    for (const key of ['a', 'b', 'c']) {
      store.derived.put(putPage(store, key, kilobytes(5)), 'page', Buffer.from(kilobytes(5)));
      tick();
    }
    store.responses.get('a');
    tick();
    putPage(store, 'd', kilobytes(10));
    expect(keysIn(store, ['a', 'b', 'c', 'd'])).toEqual(['a', 'c', 'd']);
    expect(store.db.all('SELECT entry FROM derived ORDER BY entry')).toEqual([{ entry: 'a' }, { entry: 'c' }]);
  });

  it('writes for a read only when the last one is long ago', () => {
    const { store } = openStore();
    putPage(store, 'a');
    const writes = () => store.db.get('SELECT total_changes() AS count').count;
    const before = writes();
    store.responses.get('a');
    expect(writes()).toBe(before);
    tick(120_000);
    store.responses.get('a');
    store.responses.get('a');
    expect(writes()).toBe(before + 1);
  });

  it('keeps pinned pages, changed ones too, without crowding out the rest', () => {
    const { store } = openStore({ maxBytes: 25_000 });
    for (const key of ['p', 'q', 'r']) store.entries.pin(putPage(store, key, kilobytes(20)).cacheKey);
    putPage(store, 'p', kilobytes(20, 'y'));
    for (const key of ['a', 'b', 'c']) {
      tick();
      putPage(store, key, kilobytes(10));
    }
    expect(keysIn(store, ['p', 'q', 'r', 'a', 'b', 'c'])).toEqual(['p', 'q', 'r', 'b', 'c']);
  });

  it('keeps the file from growing', () => {
    const { store, path } = openStore({ maxBytes: 1_000_000 });
    for (let page = 0; page < 200; page++) putPage(store, `${page}`, kilobytes(50));
    store.close();
    expect(statSync(path).size).toBeLessThan(2_000_000);
  });

  it('keeps its totals true through any sequence of writes', () => {
    const { store } = openStore({ maxBytes: 20_000 });
    const step = fc.tuple(
      fc.constantFrom('put', 'derive', 'version', 'pin', 'remove'),
      fc.constantFrom(...'abcdef'),
      fc.nat(4),
    );
    const property = fc.property(fc.array(step), (steps) => {
      for (const [action, key, size] of steps) {
        if (action === 'pin' || action === 'remove') store.entries[action](key);
        else {
          const source = putPage(store, key, kilobytes(size));
          if (action === 'derive') store.derived.putJson(source, 'page', kilobytes(size));
          if (action === 'version') store.versions.save(source, key, `${size}`, kilobytes(size));
        }
      }
      const sums = ['bodies', 'derived', 'versions'].map((table) => `(SELECT total(bytes) FROM ${table})`).join(' + ');
      const { bytes } = store.db.get(`SELECT ${sums} + (SELECT count(*) * 400 FROM entries) AS bytes`);
      const stats = store.stats();
      expect(stats.cached_bytes + stats.pinned_bytes).toBe(bytes);
      expect(stats.cached_bytes).toBeLessThanOrEqual(20_000);
    });
    fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

it('clears everything, pins too, down to the bytes on disk, while another process has the file open', () => {
  const { store, dir } = openStore();
  const source = putPage(store, 'a', kilobytes(100, 'needle'));
  store.entries.pin('a');
  store.versions.save(source, 'full', 'v1', 'needle');
  expect(openStore({ dir }).store.clear()).toMatchObject({ responses: 1, pinned: 1, versions: 1 });
  expect(store.stats()).toMatchObject({ responses: 0, versions: 0, cached_bytes: 0, pinned_bytes: 0 });
  expect(isOnDisk(dir, 'needle')).toBe(false);
});
