import { parseHtml } from '../../html/parse.js';
import type { Block } from '../../markdown/block.js';
import { segment } from '../../markdown/segment.js';
import { readSource } from '../../markdown/source.js';
import { blockWriter } from '../../markdown/write.js';

/**
 * The blocks of a piece of HTML inside another document. The ids of its lists and quotes start at `firstId`, and
 * take no more numbers than the HTML has characters.
 */
export function fragmentBlocks(html: string, baseUrl: string | undefined, firstId: number): Block[] {
  const tree = parseHtml(html);
  const source = readSource(tree, new Uint8Array(tree.size));
  const blocks = segment(source).map(blockWriter(source, baseUrl));
  for (const block of blocks) {
    block.nest &&= block.nest.map((nesting) => ({
      ...nesting,
      id: nesting.id + firstId,
      list: nesting.list + firstId,
    }));
  }
  return blocks;
}
