import type { Page, PageBlock } from '../extract/page.js';
import { layOut } from '../markdown/lay-out.js';
import { withLinkTargets } from './link-targets.js';
import type { ViewRequest } from './reading.js';

type CutOptions = Pick<ViewRequest, 'wholePage' | 'linkTargets'>;

function wanted(page: Page, { wholePage }: CutOptions): PageBlock[] {
  return wholePage ? page.blocks : page.blocks.filter(({ main }) => main);
}

/** The main content or the whole page, with the wanted link targets. */
export function cutBlocks(page: Page, options: CutOptions): PageBlock[] {
  return withLinkTargets(wanted(page, options), options.linkTargets ?? 'all', page.url);
}

export function pageMarkdown(page: Page, options: CutOptions = {}): string {
  return layOut(cutBlocks(page, options));
}

export function pageText(page: Page, options: CutOptions = {}): string {
  return layOut(
    wanted(page, options).filter(({ furniture }) => options.wholePage || !furniture),
    'text',
  );
}
