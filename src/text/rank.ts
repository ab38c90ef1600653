import { type Hit, Matcher, TELLING_STRENGTH } from './matcher.js';
import { expandQuery, type QueryTerm } from './query.js';

/** A sentence or two, a row or some lines of code, among its neighbours. */
export interface Candidate {
  text: string;
  /** What it stands under, innermost first: a table's header, a defined term, headings. */
  headings: readonly string[];
  /** What lies between it and the candidate before. */
  gap: 'none' | 'block' | 'section';
}

export interface Ranking {
  scores: Float32Array;
  /** Whether a telling term is in the candidate or its innermost heading. */
  matches: boolean[];
  /** The largest share of the query's telling terms that one candidate has, with its headings. */
  coverage: number;
}

/** How much of each term each candidate has, term by term. */
type Counts = Float32Array[];

const NEAR_CHARS = 30;

function countHits(hits: Hit[][], termCount: number): Counts {
  const counts = Array.from({ length: termCount }, () => new Float32Array(hits.length));
  for (const [index, found] of hits.entries()) {
    for (const { term, strength } of found) counts[term][index] += strength;
  }
  return counts;
}

function rarity(counts: Float32Array): number {
  let holders = 0;
  for (const count of counts) holders += Math.min(1, count);
  return Math.log(1 + (counts.length - holders + 0.5) / (holders + 0.5)) ** 1;
}

/** What the neighbours lend to each candidate. It fades with distance, and an answer tends to follow its subject. */
function lent(counts: Float32Array, forward: Float32Array, backward: Float32Array): Float32Array {
  const context = new Float32Array(counts.length);
  const [f, b] = [0.35, 0.2];
  for (let at = 1, carried = 0; at < counts.length; at++) {
    carried = (carried + Math.min(1, counts[at - 1])) * forward[at];
    context[at] += carried * f;
  }
  for (let at = counts.length - 2, carried = 0; at >= 0; at--) {
    carried = (carried + Math.min(1, counts[at + 1])) * backward[at];
    context[at] += carried * b;
  }
  return context;
}

/** The weight of the distinct pairs of terms that stand close together. */
function closeness(hits: Hit[], terms: QueryTerm[], weights: number[]): number {
  const pairs = new Map<number, number>();
  const telling = hits.filter(({ term }) => terms[term].telling);
  for (let at = 1; at < telling.length; at++) {
    const [a, b] = [telling[at - 1], telling[at]];
    if (a.term === b.term || a.at === b.at || b.at - a.at > NEAR_CHARS) continue;
    const weight = Math.min(weights[a.term] * a.strength, weights[b.term] * b.strength);
    pairs.set(Math.min(a.term, b.term) * terms.length + Math.max(a.term, b.term), weight);
  }
  return [...pairs.values()].reduce((sum, weight) => sum + weight, 0);
}

/** BM25 in which a candidate also counts, at a discount, the terms of its neighbours and headings. */
export function rank(candidates: Candidate[], query: string): Ranking {
  const terms = expandQuery(query);
  const matcher = new Matcher(terms);
  const hits = candidates.map(({ text }) => matcher.hits(text));
  const headingHits = new Map<string, Hit[]>();
  const inHeading = (heading: string): Hit[] => {
    if (!headingHits.has(heading)) headingHits.set(heading, matcher.hits(heading));
    return headingHits.get(heading) ?? [];
  };
  const counts = countHits(hits, terms.length);
  const above = terms.map(() => new Float32Array(candidates.length));
  const [h, hd] = [0.6, 0.6];
  for (const [index, { headings }] of candidates.entries()) {
    for (const [depth, heading] of headings.entries()) {
      for (const { term, strength } of inHeading(heading))
        above[term][index] = Math.max(above[term][index], strength * h * hd ** depth);
    }
  }
  const sizes = candidates.map(({ text }) => Buffer.byteLength(text));
  const gaps = { none: 1, block: 0.8, section: 0.2 };
  const reach = 500;
  const fade = (at: number, gapAt: number): number =>
    Math.exp(-(sizes[at] ?? 0) / reach) * gaps[candidates[gapAt]?.gap ?? 'section'];
  const forward = Float32Array.from(sizes, (_, at) => fade(at - 1, at));
  const backward = Float32Array.from(sizes, (_, at) => fade(at + 1, at + 1));

  const weights = terms.map(({ weight }, term) => weight * rarity(counts[term]));
  const near = 0.2;
  const scores = Float32Array.from(hits, (found) => (found.length > 1 ? near * closeness(found, terms, weights) : 0));
  const [k, b] = [1.1, 0.3];
  for (const [term, weight] of weights.entries()) {
    const context = lent(counts[term], forward, backward);
    for (let at = 0; at < scores.length; at++) {
      const count = counts[term][at] / (1 - b + (b * sizes[at]) / 150) + context[at] + above[term][at];
      scores[at] += (weight * count) / (count + k);
    }
  }
  const tells = ({ term, strength }: Hit): boolean => terms[term].telling && strength >= TELLING_STRENGTH;
  const matches = candidates.map(
    ({ headings }, at) => hits[at].some(tells) || inHeading(headings[0] ?? '').some(tells),
  );
  const telling = [...terms.keys()].filter((term) => terms[term].telling);
  const weightOf = (some: number[]): number => some.reduce((sum, term) => sum + terms[term].weight, 0);
  let covered = 0;
  for (let at = 0; at < scores.length; at++) {
    if (matches[at])
      covered = Math.max(covered, weightOf(telling.filter((term) => counts[term][at] + above[term][at] > 0)));
  }
  return { scores, matches, coverage: covered && covered / weightOf(telling) };
}
