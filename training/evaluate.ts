/**
 * Prints the cross-validated figures again from the last training's fold models. Enough after a change to the
 * rules around the model; a change to blocks or features needs `npm run train`.
 *
 *   npx tsx training/evaluate.ts CORPUS...
 */
import { readCorpus } from './corpus.js';
import { crossValidate } from './cross-validate.js';

crossValidate(process.argv.slice(2).flatMap(readCorpus));
