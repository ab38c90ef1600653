import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { htmlPage } from '../src/extract/html-page.js';
import { loadModel } from '../src/extract/model/model.js';
import { layOut } from '../src/markdown/lay-out.js';
import { FOLDS, type Sample } from './corpus.js';
import { summarise } from './metrics.js';

export const OUTPUT_FOLDER = '.cache/training';

export function foldModelPath(fold: number): string {
  return join(OUTPUT_FOLDER, `fold-${fold}.json`);
}

/** Runs the whole extractor on each page with the saved model that never saw its site, and saves what it gave. */
export function crossValidate(samples: Sample[]): void {
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    loadModel(JSON.parse(readFileSync(foldModelPath(fold), 'utf8'))),
  );
  for (const set of new Set(samples.map((sample) => sample.set))) {
    const outcomes = samples
      .filter((sample) => sample.set === set)
      .map((sample) => {
        const { blocks, metadata } = htmlPage(sample.html(), { url: sample.url, mainOnly: true }, models[sample.fold]);
        return {
          sample,
          metadata,
          text: layOut(
            blocks.filter(({ furniture }) => !furniture),
            'text',
          ),
        };
      });
    const predictions = outcomes.map(({ sample, metadata, text }) => [sample.id, { ...metadata, text }]);
    writeFileSync(join(OUTPUT_FOLDER, `${set}.json`), JSON.stringify(Object.fromEntries(predictions)));
    console.log(`${set} (${outcomes.length} pages): ${summarise(outcomes)}`);
  }
}
