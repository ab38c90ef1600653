import { type Related, relatedTo } from './related.js';
import { fold, stem } from './stem.js';
import { isStopWord } from './stop-words.js';
import { findWords, grams, wordForms } from './words.js';

export interface QueryTerm {
  /** A word is matched by its stem; characters are matched as they are, anywhere. */
  kind: 'word' | 'characters' | 'related';
  text: string;
  stem: string;
  weight: number;
  /** Finding this term means that the text is a match. The others only help to rank. */
  telling: boolean;
  related?: Related;
}

const MAX_TERMS = 64;
const MAX_QUERY_CHARS = 1000;
const scriptRun = /[\u3041-\u3096]+|[\u30a1-\u30fc]+|[^\u3041-\u30fc]+/gu;
const hiragana = /[\u3041-\u3096]/;
const katakana = /[\u30a1-\u30fc]/;
const han = /[\u3005\u3400-\u9fff\u{20000}-\u{323af}]/u;

function characterTerms(texts: string[], weight: number, telling: boolean): QueryTerm[] {
  return texts.map((text) => ({ kind: 'characters', text, stem: text, weight, telling }));
}

/** In Japanese, kanji and katakana carry the subject and hiragana mostly the grammar. */
function unspacedTerms(run: string): QueryTerm[] {
  const pieces = run.match(scriptRun) ?? [];
  const terms = pieces.flatMap((piece) => {
    if (hiragana.test(piece))
      return characterTerms(
        piece.length > 2 || pieces.length === 1 ? grams(piece, 3) : [],
        pieces.length === 1 ? 0.7 : 0.15,
        pieces.length === 1,
      );
    const size = katakana.test(piece) || !/[^\u0e00-\u17ff]/.test(piece) ? 3 : 2;
    const stretches = grams(piece, size);
    const single = [...piece].length === 1;
    const weight = single ? 0.6 : stretches.length ** -(size === 3 ? 0.8 : 0.3);
    const characters = han.test(piece) && !single ? characterTerms([...piece], 0.2, false) : [];
    return [...characterTerms(stretches, weight, true), ...characters];
  });
  // A kanji with the kana after it is a verb's or an adjective's stem.
  const stems = grams(run, 2).filter((pair) => han.test(pair[0]) && hiragana.test(pair.slice(1)));
  return [...terms, ...characterTerms(stems, 0.25, false)];
}

function wordTerms(word: string, sentence: string[]): QueryTerm[] {
  const forms = wordForms(word);
  return forms.map((text, index) => {
    const isPart = index < forms.length - 1;
    const telling = !isStopWord(text, sentence) || /^[A-Z]{2,}$/.test(word);
    return {
      kind: 'word',
      text,
      stem: stem(text),
      weight: telling ? (isPart ? 0.6 : 1) : 0.1,
      telling,
    };
  });
}

/** The terms of a query, in its order. One with no words at all, such as `?.`, is looked for as it is. */
export function parseQuery(query: string): QueryTerm[] {
  const text = query.slice(0, MAX_QUERY_CHARS).normalize('NFKC');
  const sentence = fold(text).split(/[^a-z]+/);
  const distinct = new Map<string, QueryTerm>();
  for (const [word, unspaced] of findWords(text)) {
    for (const term of unspaced ? unspacedTerms(word) : wordTerms(word, sentence)) {
      if ((distinct.get(term.stem)?.weight ?? 0) < term.weight) distinct.set(term.stem, term);
    }
  }
  const symbols = text
    .split(/\s+/)
    .filter((word) => /^[^\p{L}\p{N}]{2,}$|[+#]$/u.test(word) || (word === text.trim() && distinct.size === 0));
  let terms = [...distinct.values(), ...characterTerms(symbols.filter(Boolean), 1, true)];
  if (terms.length > MAX_TERMS) terms = terms.filter(({ telling }) => telling).slice(0, MAX_TERMS);
  // "The Who" and "for in" are about their stop words.
  return terms.some(({ telling }) => telling) ? terms : terms.map((term) => ({ ...term, weight: 1, telling: true }));
}

/** The query's terms, and at a lower weight what an answer may say in their place. */
export function expandQuery(query: string): QueryTerm[] {
  const terms = parseQuery(query);
  const stems = terms.filter(({ telling }) => telling).map(({ stem }) => stem);
  const expansions = relatedTo(query.slice(0, MAX_QUERY_CHARS).normalize('NFKC'), stems).map((related): QueryTerm => {
    const weight = related.origin ? 0.7 : 0.4;
    return { kind: 'related', text: '', stem: '', weight, telling: false, related };
  });
  return [...terms, ...expansions.slice(0, MAX_TERMS / 2)];
}
