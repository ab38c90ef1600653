import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import type { Declarations } from './declarations.js';
import { type DeclaredTitle, findHeadline, headlineText } from './headline.js';
import { declaredLine, keyOf } from './line.js';
import type { Site } from './site.js';
import { beforeBar, partsOf, sitePart, withoutLastPart, withoutSite, withoutSlogan } from './title-parts.js';
import type { VisibleBlock } from './visible-block.js';

interface Title {
  text: string | undefined;
  /** The index of the block that is the headline, or -1. */
  headline: number;
  /** The site's declared name, or else the part of the window title that names it. */
  sitename: string | undefined;
}

const MAX_TITLE_LENGTH = 600;
const GENERIC_TITLE =
  /^(?:home ?(?:page)?|start(?:seite)?|index|welcome|untitled(?: document)?|ホーム|トップ(?:ページ)?|無題.*)$/i;

/** The headline that a reader sees, or else the declared title without the site's name. */
export function readTitle(tree: Tree, declared: Declarations, site: Site, blocks: readonly VisibleBlock[]): Title {
  const element = tree.byTag(Tag.Title)[0];
  const windowTitle = element === undefined ? '' : declaredLine(tree.textContent(element)).slice(0, MAX_TITLE_LENGTH);
  const stated = [
    declared.meta('citation_title'),
    declared.property('headline'),
    declared.meta('og:title'),
    declared.meta('twitter:title', 'dc.title', 'dcterms.title', 'title'),
    windowTitle,
  ].flatMap((text) => text?.slice(0, MAX_TITLE_LENGTH) || []);
  const titles = [...new Set(stated)]
    .map((text) => withoutSite(text, site))
    .filter((text) => !site.isNamed(text) && !GENERIC_TITLE.test(text))
    .map((text) => ({ text, key: keyOf(text), parts: partsOf(text).map(keyOf) }))
    .filter(({ key }) => key !== '');

  const headline = findHeadline(tree, blocks, titles, site);
  const shown = headline < 0 ? undefined : withoutSite(headlineText(tree, blocks[headline], titles), site);
  const text = shown ?? withoutHeadline(titles, windowTitle) ?? site.name ?? stated[0];
  return {
    text,
    headline,
    sitename: site.name ? withoutSlogan(site.name, text ?? '') : sitePart(windowTitle, text ?? '', site),
  };
}

function withoutHeadline([first]: DeclaredTitle[], windowTitle: string): string | undefined {
  if (first === undefined) return undefined;
  const text = beforeBar(first.text);
  return text === windowTitle ? withoutLastPart(text) : text;
}
