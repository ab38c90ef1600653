import { describe, expect, it } from 'vitest';
import { terms } from '../../src/text/terms.js';

describe('terms', () => {
  it.each([
    ['connections', 'connected'],
    ['Häuser', 'Haus'],
    ['Größen', 'grosse'],
    ['Verträgen', 'Vertrag'],
    ['ＡＰＩ', 'api'],
    ['maxAge', 'max-age'],
    ['parse_int', 'parseInt'],
  ])('gives %s and %s the same terms', (one, other) => {
    expect(terms(one)).toEqual(terms(other));
  });

  it('splits identifiers and keeps them whole too', () => {
    expect(terms('XMLHttpPort')).toEqual(['xml', 'http', 'port', 'xmlhttpport']);
  });

  it('pairs the characters of Japanese, apart from Latin words beside them', () => {
    expect(terms('API料金表')).toEqual(['api', '料金', '金表', '表']);
  });

  it('leaves out stop words', () => {
    expect(terms('What is the port?')).toEqual(['port']);
  });
});
