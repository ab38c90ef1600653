import type { PageLink } from '../../extract/page.js';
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

export function surveyPage(input: { packed: PackedPage; url: string; wholePage?: boolean }): Survey {
  const page = unpack(input.packed);
  const { blocks, metadata, navigation } = page;
  const site = siteOf(new URL(input.url));
  const links = new Map<string, PageLink>();
  for (const { url: written, text, nofollow } of navigation.nofollow ? [] : navigation.links) {
    const url = nofollow ? null : cleanUrl(written);
    if (url && siteOf(url) === site && !links.get(url.href)?.text) links.set(url.href, { url: url.href, text });
  }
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
