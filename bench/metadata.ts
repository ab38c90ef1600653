// How often title, author and date match the labels: tsx bench/metadata.ts FOLDER...
// The rules were tuned on the misses of two thirds of the hosts. The other third shows how they do on unseen sites.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { htmlPage } from '../src/extract/html-page.js';

const FIELDS = ['title', 'author', 'date'] as const;
type Field = (typeof FIELDS)[number];

interface Outcome {
  field: Field;
  isHeldOut: boolean;
  isRight: boolean;
}

function isHeldOut(url: string | undefined, id: string): boolean {
  const host = (URL.parse(url ?? '')?.hostname ?? id).replace(/^www\./, '');
  return createHash('sha1').update(host).digest()[0] % 3 === 0;
}

/** Ignores case and punctuation, and the time of a date. */
function comparable(field: Field, value: string | null | undefined): string | undefined {
  if (field === 'date') return value?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  return value
    ?.normalize('NFKC')
    .toLowerCase()
    .split(/[^\p{L}\p{N}_]+/u)
    .filter(Boolean)
    .join(' ');
}

function outcomesOf(folder: string, id: string): Outcome[] {
  const labels = JSON.parse(readFileSync(join(folder, `${id}.json`), 'utf8'));
  const bytes = gunzipSync(readFileSync(join(folder, `${id}.html.gz`)));
  const { metadata } = htmlPage(bytes, { url: labels.url, mainOnly: true });
  return FIELDS.filter((field) => comparable(field, labels[field])).map((field) => ({
    field,
    isHeldOut: isHeldOut(labels.url, id),
    isRight: comparable(field, metadata[field]) === comparable(field, labels[field]),
  }));
}

function share(outcomes: Outcome[]): string {
  const right = outcomes.filter(({ isRight }) => isRight).length;
  return outcomes.length === 0 ? '' : `${(right / outcomes.length).toFixed(3)} of ${outcomes.length}`;
}

const rows = process.argv.slice(2).flatMap((folder) => {
  const outcomes = readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => outcomesOf(folder, basename(name, '.json')));
  return FIELDS.map((field) => {
    const all = outcomes.filter((outcome) => outcome.field === field);
    const [tuned, heldOut] = [false, true].map((side) => share(all.filter((outcome) => outcome.isHeldOut === side)));
    return { corpus: basename(folder), field, all: share(all), tuned, 'held out': heldOut };
  });
});
console.table(rows);
