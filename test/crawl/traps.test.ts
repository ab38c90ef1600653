import { expect, it } from 'vitest';
import { endlessFamily, isRunaway } from '../../src/crawl/traps.js';

const at = (path) => new URL(path, 'https://example.com');

it.each([
  ['/events/2024/12/', '/events/2025/01/'],
  ['/day/2024-12-31.html', '/day/2025-01-01.html'],
  ['/events?month=12&year=2024', '/events?month=1&year=2025'],
  ['/termine?ym=202412', '/termine?ym=202501'],
  ['/archive/2024/december', '/archive/2025/january'],
  ['/calendar?offset=0', '/calendar?offset=-1'],
  ['/shop?color=red', '/shop?color=red&size=s'],
])('counts the way from %s to %s', (from, to) => {
  expect(endlessFamily(at(to), at(from))).not.toBeNull();
});

it('counts all months as one family', () => {
  const family = (path) => endlessFamily(at(path), at('/archive/2024/may'));
  expect(family('/archive/2031/october')).toBe(family('/archive/1999/june'));
});

it.each([
  ['/blog/2024/12/31/first', '/blog/2025/01/01/second'],
  ['/archive', '/archive/2024/12/'],
  ['/page/1', '/page/2'],
  ['/item/1234/5', '/item/1235/6'],
  ['/cve/CVE-2024-1234', '/cve/CVE-2024-1235'],
  ['/list?page=1&sort=a', '/list?page=2&sort=a'],
  ['/index.php?title=A', '/index.php?title=B'],
])('leaves the way from %s to %s alone', (from, to) => {
  expect(endlessFamily(at(to), at(from))).toBeNull();
});

it.each([
  ['/a/b/a/b/a/b/a/b', true],
  [`/${'x'.repeat(3000)}`, true],
  ['/std/option/option/option', false],
  ['/law/1/1/1/1/1', false],
])('%s runs away: %s', (path, runs) => {
  expect(isRunaway(at(path))).toBe(runs);
});
