import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { estimateTokens, tokenCeiling } from '../../src/text/tokens.js';
import { realTokens } from '../view/pages.js';
import { anyText, prose } from './samples.js';

describe('estimateTokens', () => {
  it.each(Object.entries(prose))('is within 10%% on %s', (_, sample) => {
    const text = sample.repeat(5);
    expect(Math.abs(estimateTokens(text) / realTokens(text) - 1)).toBeLessThan(0.1);
  });

  it('is zero for nothing, and takes broken text', () => {
    expect(estimateTokens('')).toBe(0);
    expect(estimateTokens('\ud83d')).toBe(1);
  });

  it('tells rare kanji from common ones', () => {
    expect(estimateTokens('齟齬魑魅魍魎')).toBeGreaterThan(2 * estimateTokens('東京大学時間'));
  });
});

describe('tokenCeiling', () => {
  it('is never more than 10% short, whatever the text', () => {
    const holds = (text) => realTokens(text) <= tokenCeiling(text) * 1.1 + 1;
    fc.assert(fc.property(anyText(600), holds), { seed: 1, numRuns: 500 });
  });

  it('never takes a long run for one token', () => {
    for (let n = 0; n < 5000; n++)
      expect(tokenCeiling(String.fromCodePoint(0x20000 + n).repeat(20))).toBeGreaterThan(10);
  });

  it('wastes little on English', () => {
    const text = prose.english.repeat(20);
    expect(tokenCeiling(text) / realTokens(text)).toBeLessThan(1.05);
  });
});
