import type { Sample } from './corpus.js';

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

export function withoutSpace(text: string): string {
  return text.replace(/\s+/g, '');
}

/** F1 between two bags of words. */
export function wordF1(found: string, wanted: string): number {
  const unmatched = new Map<string, number>();
  const [foundWords, wantedWords] = [wordsOf(found), wordsOf(wanted)];
  if (wantedWords.length === 0) return foundWords.length === 0 ? 1 : 0;
  for (const word of wantedWords) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let hits = 0;
  for (const word of foundWords) {
    const left = unmatched.get(word) ?? 0;
    if (left > 0) hits++;
    unmatched.set(word, left - 1);
  }
  return (2 * hits) / (foundWords.length + wantedWords.length);
}

export interface Outcome {
  sample: Sample;
  text: string;
}

export function snippetF1(outcomes: Outcome[]): number {
  let [hits, errors] = [0, 0];
  for (const { sample, text } of outcomes) {
    const bare = withoutSpace(text);
    const isFound = (snippet: string): boolean => bare.includes(withoutSpace(snippet));
    const found = (sample.with ?? []).filter(isFound).length;
    hits += found;
    errors += (sample.with?.length ?? 0) - found + (sample.without ?? []).filter(isFound).length;
  }
  return (2 * hits) / (2 * hits + errors);
}

/** One line of figures for a set of pages. */
export function summarise(outcomes: Outcome[]): string {
  const figures: [string, number][] = [['snippet_f1', snippetF1(outcomes)]];
  const scored = outcomes.flatMap(({ sample: { text: wanted, type }, text }) =>
    wanted === undefined ? [] : [{ type, f1: wordF1(text, wanted) }],
  );
  const mean = (pages: typeof scored): number => pages.reduce((sum, { f1 }) => sum + f1, 0) / pages.length;
  if (scored.length > 0) figures.push(['word_f1', mean(scored)]);
  for (const type of new Set(scored.flatMap((page) => page.type ?? []).sort())) {
    figures.push([type, mean(scored.filter((page) => page.type === type))]);
  }
  return figures.map(([name, value]) => `${name} ${value.toFixed(4)}`).join('  ');
}
