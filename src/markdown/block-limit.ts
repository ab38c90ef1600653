import { ReadError } from '../errors.js';

const MAX_BLOCKS = 250_000;

/** Refuses a document with more blocks than can be read in bounded time and memory. */
export function checkBlockCount(count: number): void {
  if (count <= MAX_BLOCKS) return;
  throw new ReadError('limit_exceeded', `The document has more than ${MAX_BLOCKS} paragraphs and other blocks.`, {
    hint: 'Read a part of it: give a selector, or split the file.',
  });
}
