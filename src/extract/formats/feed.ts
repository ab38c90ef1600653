import { decodeHTMLStrict } from 'entities/decode';
import { resolveUrl } from '../../html/url.js';
import { cleanText } from '../../markdown/characters.js';
import { parseXml, type XmlElement, xmlText } from './xml.js';

export interface FeedEntry {
  url: string | null;
  title: string | null;
  author: string | null;
  /** ISO 8601, in the zone that the feed gave. */
  date: string | null;
  /** The entry's content, or else its summary. */
  html: string;
  /** A file that comes with it, such as a podcast's audio. */
  enclosure: string | null;
}

export interface Feed {
  title: string | null;
  description: string | null;
  language: string | null;
  siteUrl: string | null;
  entries: FeedEntry[];
  isCutOff: boolean;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const ZONES: Record<string, string> = {
  EST: '-0500',
  EDT: '-0400',
  CST: '-0600',
  CDT: '-0500',
  MST: '-0700',
  MDT: '-0600',
  PST: '-0800',
  PDT: '-0700',
  JST: '+0900',
  CET: '+0100',
  CEST: '+0200',
};
const MAIL_DATE = /(\d{1,2}) ([a-z]{3})[a-z]* (\d{4})(?: (\d\d?):(\d\d)(:\d\d)? ?([+-]\d\d:?\d\d|[a-z]+)?)?/i;

/** Reads RSS, RDF, Atom or JSON Feed; null for anything else. An XML feed that is cut off gives what it has. */
export function parseFeed(text: string, url?: string): Feed | null {
  if (/^\s*\{/.test(text)) return jsonFeed(text, url);
  const root = parseXml(text);
  if (root === undefined || !/^(?:\w+:)?(?:rss|feed|rdf)$/.test(root.name)) return null;
  const channel = child(root, 'channel') ?? root;
  const base = resolveUrl(root.attributes['xml:base'] ?? '', url) ?? url;
  const siteUrl = linkOf(channel, base);
  const entries = (channel === root ? root.children : channel.children.concat(root.children))
    .filter(({ name }) => name === 'item' || name === 'entry' || name === 'atom:entry')
    .map((entry) => xmlEntry(entry, base ?? siteUrl ?? undefined))
    .filter((entry) => entry.url ?? entry.title ?? entry.html);
  if (root.name.endsWith('rdf') && channel === root && entries.length === 0) return null;
  return {
    title: lineOf(child(channel, 'title')),
    description: lineOf(child(channel, 'description', 'subtitle', 'tagline')),
    language: lineOf(child(channel, 'language', 'dc:language')) ?? root.attributes['xml:lang'] ?? null,
    siteUrl,
    entries,
    isCutOff: !root.isClosed,
  };
}

/** The child with the earliest of these names that is not empty. */
function child(parent: XmlElement, ...names: string[]): XmlElement | undefined {
  for (const name of names) {
    const found = parent.children.find(
      (each) => (each.name === name || each.name === `atom:${name}`) && each.source.trim() !== '',
    );
    if (found) return found;
  }
  return undefined;
}

function xmlEntry(entry: XmlElement, feedBase: string | undefined): FeedEntry {
  const base = resolveUrl(entry.attributes['xml:base'] ?? '', feedBase) ?? feedBase;
  const author = child(entry, 'dc:creator', 'author', 'itunes:author');
  const id = child(entry, 'guid', 'id');
  const permalink = id?.isClosed && id.attributes.isPermaLink !== 'false' ? webUrl(xmlText(id)) : null;
  const enclosure = entry.children.find(
    ({ name, attributes }) => name === 'enclosure' || attributes.rel === 'enclosure',
  );
  const content = child(entry, 'content:encoded', 'content', 'description', 'summary', 'itunes:summary');
  return {
    url: linkOf(entry, base) ?? permalink,
    title: lineOf(child(entry, 'title', 'dc:title')),
    author: lineOf(author && (child(author, 'name') ?? author))?.replace(/^\S+@\S+ \((.+)\)$/, '$1') ?? null,
    date: isoDate(lineOf(child(entry, 'pubdate', 'published', 'dc:date', 'issued', 'updated', 'modified'))),
    html: htmlOf(content ?? child(child(entry, 'media:group') ?? entry, 'media:description')),
    enclosure: webUrl(enclosure?.attributes.url ?? enclosure?.attributes.href, base),
  };
}

function linkOf(parent: XmlElement, base: string | undefined): string | null {
  const links = parent.children.filter(({ name, isClosed }) => isClosed && (name === 'link' || name === 'atom:link'));
  const page = links.find(({ attributes: { rel = 'alternate' } }) => rel === 'alternate');
  return page ? webUrl(page.attributes.href ?? xmlText(page), base) : null;
}

function webUrl(reference: string | null | undefined, base?: string): string | null {
  const url = reference ? resolveUrl(reference, base) : undefined;
  return url !== undefined && /^https?:/.test(url) ? url : null;
}

/** Titles are plain text by the standards, and often HTML in practice. */
function lineOf(element: XmlElement | undefined): string | null {
  if (element === undefined) return null;
  const text = xmlText(element);
  const isHtml = /html/.test(element.attributes.type ?? '') || /<\/[a-z]+>|<br ?\/?>|<img /.test(text);
  return (
    cleanText(decodeHTMLStrict(isHtml ? text.replace(/<br ?\/?>/g, ' ').replace(/<\/?[a-z][^<>]*>/gi, '') : text)) ||
    null
  );
}

function htmlOf(element: XmlElement | undefined): string {
  if (element === undefined) return '';
  // To an HTML parser, the start of a CDATA section is a comment that swallows text.
  if (element.children.length > 0) return element.source.replace(/<!\[CDATA\[|\]\]>/g, '');
  const isAtomText =
    /^(?:atom:)?(?:content|summary)$/.test(element.name) && !/html/.test(element.attributes.type ?? '');
  const text = xmlText(element);
  return (isAtomText && !text.includes('</')) || element.name === 'media:description' ? textAsHtml(text) : text;
}

function textAsHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('\n', '<br>');
}

function isoDate(written: string | null): string | null {
  if (written === null) return null;
  let iso = written.replace(' ', 'T');
  const mail = MAIL_DATE.exec(written);
  if (mail) {
    const [, day, month, year, hour, minute, seconds = ':00', zone = ''] = mail;
    const offset = (ZONES[zone] ?? zone).replace(/^[a-z]*$/i, 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2');
    const date = `${year}-${String(MONTHS.indexOf(month.toLowerCase()) + 1).padStart(2, '0')}-${day.padStart(2, '0')}`;
    iso = hour === undefined ? date : `${date}T${hour.padStart(2, '0')}:${minute}${seconds}${offset}`;
  }
  return /^\d{4}-\d\d-\d\d/.test(iso) && !Number.isNaN(Date.parse(iso)) ? iso : null;
}

function jsonFeed(text: string, base: string | undefined): Feed | null {
  let feed: unknown;
  try {
    feed = JSON.parse(text);
  } catch {
    return null;
  }
  const items = at(feed, 'items');
  if (!stringAt(feed, 'version')?.includes('jsonfeed.org') || !Array.isArray(items)) return null;
  const line = (value: unknown, ...path: string[]): string | null => cleanText(stringAt(value, ...path) ?? '') || null;
  return {
    title: line(feed, 'title'),
    description: line(feed, 'description'),
    language: line(feed, 'language'),
    siteUrl: webUrl(line(feed, 'home_page_url'), base),
    isCutOff: false,
    entries: items.map((item) => ({
      url: webUrl(line(item, 'url') ?? line(item, 'external_url'), base),
      title: line(item, 'title'),
      author: line(item, 'authors', '0', 'name') ?? line(item, 'author', 'name'),
      date: isoDate(line(item, 'date_published') ?? line(item, 'date_modified')),
      html:
        stringAt(item, 'content_html') ?? textAsHtml(stringAt(item, 'content_text') ?? stringAt(item, 'summary') ?? ''),
      enclosure: webUrl(line(item, 'attachments', '0', 'url'), base),
    })),
  };
}

function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], value);
}

function stringAt(value: unknown, ...path: string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}
