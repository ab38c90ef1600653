import { statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readDocument } from '../../src/extract/html-document.js';
import { gatherEvidence } from '../../src/extract/model/evidence/evidence.js';
import { featureTable } from '../../src/extract/model/features/features.js';
import { loadModel } from '../../src/extract/model/model.js';
import { survey } from '../../src/extract/model/survey.js';
import weights from '../../src/extract/model/weights.json' with { type: 'json' };
import { parseHtml } from '../../src/html/parse.js';
import { article } from './pages.js';

it('ships weights that were trained on the features of this code', () => {
  const page = survey(readDocument(parseHtml(article('')), {}));
  const { tokens, forest } = loadModel(weights);
  expect(forest.features).toEqual(featureTable(page, tokens.score(gatherEvidence(page))).names);
});

it('ships under a megabyte of weights', () => {
  expect(statSync('src/extract/model/weights.json').size).toBeLessThan(1_000_000);
});
