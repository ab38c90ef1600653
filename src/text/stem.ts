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
function findStem(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word.replace(russianEnding, '');
  let result = stemmer(word);
  for (let round = 0; round < MAX_GERMAN_ENDINGS && germanEnding.test(result); round++) {
    result = result.replace(germanEnding, '');
  }
  return result;
}

/** Stemming is most of the cost of indexing a page, and pages share most of their words. */
const knownStems = new Map<string, string>();
const MAX_KNOWN_STEMS = 30_000;

export function stem(word: string): string {
  const known = knownStems.get(word);
  if (known !== undefined) return known;
  if (knownStems.size === MAX_KNOWN_STEMS) knownStems.clear();
  // A word cut from a page would keep the whole page in memory; a copy does not.
  const copy = Buffer.from(word).toString();
  const found = findStem(copy);
  knownStems.set(copy, found);
  return found;
}
