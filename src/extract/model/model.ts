import { gatherEvidence } from './evidence.js';
import { featureTable } from './features/features.js';
import { type Forest, predict } from './forest.js';
import type { Survey } from './survey.js';
import { PAGE_KINDS, type PageKind, TokenModel } from './token-model.js';

export interface Model {
  tokens: TokenModel;
  forest: Forest;
}

/** A model as training saves it. Every array is little-endian bytes in base64. */
export interface SavedModel {
  credit: string;
  tokens: { hashes: string; weights: string; unit: number };
  forest: { features: string[] } & Record<Exclude<keyof Forest, 'features'>, string>;
}

export interface Verdict {
  /** That each block is main content. */
  probabilities: Float32Array;
  kind: PageKind;
}

function bytesOf(base64: string): ArrayBuffer {
  return new Uint8Array(Buffer.from(base64, 'base64')).buffer;
}

export function loadModel({ tokens, forest }: SavedModel): Model {
  return {
    tokens: new TokenModel(new Int32Array(bytesOf(tokens.hashes)), new Int8Array(bytesOf(tokens.weights)), tokens.unit),
    forest: {
      features: forest.features,
      splitFeatures: new Uint8Array(bytesOf(forest.splitFeatures)),
      thresholds: new Float32Array(bytesOf(forest.thresholds)),
      leaves: new Float32Array(bytesOf(forest.leaves)),
    },
  };
}

export function judge(page: Survey, model: Model): Verdict {
  const scores = model.tokens.score(gatherEvidence(page));
  const probabilities = scores.probability.slice();
  predict(model.forest, featureTable(page, scores), probabilities);
  return {
    probabilities,
    kind: PAGE_KINDS[scores.kinds.indexOf(Math.max(...scores.kinds))],
  };
}
