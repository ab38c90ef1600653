import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { hashOf } from '../src/extract/model/word-scan.js';

export const FOLDS = 4;

/** A labelled page: `SET/ID.html.gz` beside `SET/ID.json`. */
export interface Sample {
  set: string;
  id: string;
  url?: string;
  type?: string;
  /** The main content, where the label has all of it. */
  text?: string;
  /** Snippets that the main content has and has not. */
  with?: string[];
  without?: string[];
  fold: number;
  html(): Uint8Array;
}

/** Subdomains and country domains of one site share its templates, so they share a fold. */
export function siteOf(url: string): string {
  const labels = (URL.canParse(url) ? new URL(url).hostname : url).split('.').slice(0, -1);
  return labels.findLast((label) => !/^(?:com?|org?|ne|net|ac|gov?|edu|lg)$/.test(label)) ?? url;
}

export function readCorpus(folder: string): Sample[] {
  const sets = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return sets.flatMap(({ name: set }) =>
    readdirSync(join(folder, set))
      .filter((file) => file.endsWith('.json'))
      .sort()
      .map((file) => {
        const id = file.slice(0, -'.json'.length);
        const label = JSON.parse(readFileSync(join(folder, set, file), 'utf8'));
        const html = (): Uint8Array => gunzipSync(readFileSync(join(folder, set, `${id}.html.gz`)));
        return { ...label, set, id, html, fold: (hashOf(siteOf(label.url ?? id)) >>> 8) % FOLDS };
      }),
  );
}
