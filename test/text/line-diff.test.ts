import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matchLines } from '../../src/text/line-diff.js';

describe('matchLines', () => {
  it('finds what stayed between separate edits', () => {
    expect([...matchLines([...'abcdefg'], [...'aXcdfgY'])]).toEqual([0, -1, 2, 3, 5, 6, -1]);
  });

  it('takes a moved line as the change, not the lines that it passed', () => {
    expect([...matchLines([...'abcde'], [...'bcdea'])]).toEqual([1, 2, 3, 4, -1]);
  });

  it('pairs only equal lines, in order', () => {
    const lines = fc.array(fc.constantFrom(...'abcdefghij'), { maxLength: 30 });
    const property = fc.property(lines, lines, (before, after) => {
      let last = -1;
      for (const [at, origin] of matchLines(before, after).entries()) {
        if (origin < 0) continue;
        expect(before[origin]).toBe(after[at]);
        expect(origin).toBeGreaterThan(last);
        last = origin;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
