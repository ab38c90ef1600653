import { stemmer } from 'stemmer';

const germanEnding = /(?<=.{3})[es]$|(?<=.{4})(?:e[mr]|n)$/;
const russianEnding = /(?<=[а-я]{3})(?:[аяыи]ми|[ое]го|[ое]му|[аяыи]х|[аяыиое]м|[ое]в|[аеиоуыьюя]{1,2})$/;
const MAX_GERMAN_ENDINGS = 4;

/** Lower case without accents, so that "Größe" and "grosse" meet. */
export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ß', 'ss')
    .normalize('NFC');
}

/**
 * The stem of a folded word: Porter's for English, then without German endings. One rule serves both, because
 * the language of a query of two words cannot be known.
 */
export function stem(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word.replace(russianEnding, '');
  let result = stemmer(word);
  for (let round = 0; round < MAX_GERMAN_ENDINGS && germanEnding.test(result); round++) {
    result = result.replace(germanEnding, '');
  }
  return result;
}
