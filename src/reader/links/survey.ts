import type { PageLink } from '../../extract/page.js';
import type { Block } from '../../markdown/block.js';
import { listLinks } from '../../markdown/links.js';
import { digest } from '../../store/digest.js';
import { type SearchDocument, searchDocument } from '../../view/search-document.js';
import { type PackedPage, unpack } from '../packed-page.js';
import { cleanUrl, siteOf } from './url-forms.js';

/** What a crawl needs to know of a page, beside its content. */
export interface Survey {
  /** Those that stay on the site and may be followed, cleaned. */
  links: PageLink[];
  canonical: string | null;
  /** The same for copies of a page at other addresses. */
  fingerprint: string;
  /** The same until the page's content or metadata changes. */
  version: string;
  document: SearchDocument;
}

export interface SurveyInput {
  packed: PackedPage;
  url: string;
  wholePage?: boolean;
  /** Give each link the words of all links into the same page, such as those of a table of contents. */
  allLinkTexts?: boolean;
}

const MAX_TEXT_LENGTH = 1000;

function addSectionTexts(links: Map<string, PageLink>, blocks: Block[]): void {
  for (const { url, text } of blocks.flatMap(listLinks)) {
    const link = links.get(cleanUrl(url)?.href ?? '');
    if (link && link.text.length < MAX_TEXT_LENGTH && !link.text.includes(text)) {
      link.text = `${link.text} ${text}`.slice(0, MAX_TEXT_LENGTH);
    }
  }
}

export function surveyPage(input: SurveyInput): Survey {
  const page = unpack(input.packed);
  const { blocks, metadata, navigation } = page;
  const site = siteOf(new URL(input.url));
  const links = new Map<string, PageLink>();
  for (const { url: written, text, nofollow } of navigation.nofollow ? [] : navigation.links) {
    const url = nofollow ? null : cleanUrl(written);
    if (url && siteOf(url) === site && !links.get(url.href)?.text) links.set(url.href, { url: url.href, text });
  }
  if (input.allLinkTexts) addSectionTexts(links, blocks);
  const content = blocks.filter(({ main }) => main || input.wholePage);
  return {
    links: [...links.values()],
    canonical: navigation.canonical,
    // Text rather than Markdown, since a copy's relative links lead elsewhere.
    fingerprint: digest(JSON.stringify([metadata.title, content.map(({ text, markdown }) => text || markdown)])),
    version: digest(JSON.stringify([metadata, content.map(({ markdown }) => markdown)])),
    document: searchDocument({ ...page, url: input.url }),
  };
}
