/**
 * Trains the block scorer and prints figures cross-validated by site.
 *
 *   npm run train -- CORPUS... [--no-final]
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readDocument } from '../src/extract/html-document.js';
import { gatherEvidence } from '../src/extract/model/evidence/evidence.js';
import { featureTable } from '../src/extract/model/features/features.js';
import type { Model, SavedModel } from '../src/extract/model/model.js';
import { type Survey, survey } from '../src/extract/model/survey.js';
import { PAGE_KINDS, type PageKind, type TokenModel } from '../src/extract/model/token-model.js';
import { parseHtmlBytes } from '../src/html/parse.js';
import { FOLDS, readCorpus, type Sample, siteOf } from './corpus.js';
import { crossValidate, foldModelPath, OUTPUT_FOLDER } from './cross-validate.js';
import { type ForestExample, fitForest } from './fit-forest.js';
import { type TokenExample, TokenTrainer } from './fit-tokens.js';
import { labelBlocks } from './labels.js';

const CREDIT =
  "Trained on the development split of WCXB by Murrough Foley (CC BY 4.0), part of the evaluation set of trafilatura by Adrien Barbaresi and contributors, model-labelled CJK pages, and pages of the PostgreSQL, Python, Git and Apache manuals and the Debian Administrator's Handbook.";

const KIND_OF_TYPE: Record<string, PageKind> = {
  forum: 'forum',
  product: 'product',
  listing: 'listing',
  collection: 'listing',
  service: 'landing',
};

interface Example extends TokenExample {
  fold: number;
  page: Survey;
}

function toExample(sample: Sample): Example[] {
  const document = readDocument(parseHtmlBytes(sample.html()).tree, { url: sample.url });
  if (document.texts.length === 0) return [];
  const page = survey(document);
  const kind = PAGE_KINDS.indexOf(KIND_OF_TYPE[sample.type ?? ''] ?? 'article');
  const labels = labelBlocks(page, sample);
  return [
    { site: siteOf(sample.url ?? sample.id), fold: sample.fold, page, kind, labels, evidence: gatherEvidence(page) },
  ];
}

function save(path: string | URL, { tokens, forest }: Model): void {
  const base64 = (array: ArrayBufferView): string =>
    Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('base64');
  const { features, ...arrays } = forest;
  const saved = {
    credit: CREDIT,
    tokens: { hashes: base64(tokens.tokens), weights: base64(tokens.weights), unit: tokens.unit },
    forest: { features, ...Object.fromEntries(Object.entries(arrays).map(([name, array]) => [name, base64(array)])) },
  } as SavedModel;
  writeFileSync(path, `${JSON.stringify(saved, null, 1)}\n`);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'no-final': { type: 'boolean' } } });
if (positionals.length === 0) throw new Error('Usage: npm run train -- CORPUS... [--no-final]');
const samples = positionals.flatMap(readCorpus);
const examples = samples.flatMap(toExample);
const trainer = new TokenTrainer(examples);
const report = (message: string): void => console.error(`${Math.round(performance.now() / 1000)} s: ${message}`);
report(`read ${examples.length} pages`);

const tokenModels = new Map<string, TokenModel>();
function tokenModelWithout(...folds: number[]): TokenModel {
  const key = folds.toSorted().join();
  if (!tokenModels.has(key)) tokenModels.set(key, trainer.fit(examples.filter(({ fold }) => !folds.includes(fold))));
  return tokenModels.get(key) as TokenModel;
}

/** The trees must learn how far to trust token scores on unseen sites, so each page is scored by a model that lacks its fold. */
function* forestExamples(heldOut: number[]): Iterable<ForestExample> {
  for (const { fold, page, evidence, labels } of examples) {
    if (heldOut.includes(fold)) continue;
    yield { table: featureTable(page, tokenModelWithout(fold, ...heldOut).score(evidence)), labels };
  }
}

function trainWithout(...heldOut: number[]): Model {
  return { tokens: tokenModelWithout(...heldOut), forest: fitForest(forestExamples(heldOut)) };
}

mkdirSync(OUTPUT_FOLDER, { recursive: true });
for (let fold = 0; fold < FOLDS; fold++) {
  save(foldModelPath(fold), trainWithout(fold));
  report(`trained fold ${fold + 1} of ${FOLDS}`);
}
if (!values['no-final']) save(new URL('../src/extract/model/weights.json', import.meta.url), trainWithout());
crossValidate(samples);
