import type { Page } from '../extract/page.js';

/** All that steering a request needs to know about a page. */
export interface PageSummary extends Omit<Page, 'blocks' | 'navigation'> {
  /** Whether there is anything to read in the main content, and anywhere on the page. */
  hasMainContent: boolean;
  hasAnyContent: boolean;
}

/**
 * A page as it is stored and as it crosses threads. The blocks stay as bytes until they are needed, so the main
 * thread never has to parse those of a heavy page.
 */
export interface PackedPage {
  summary: PageSummary;
  /** Two lines of JSON: the summary, then the rest. */
  bytes: Uint8Array;
}

const NEWLINE = 0x0a;

const parse = (bytes: Uint8Array): unknown =>
  JSON.parse(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString());

export function summarize({ blocks, navigation: _, ...facts }: Page): PageSummary {
  const content = blocks.filter((block) => block.kind !== 'rule' && block.markdown !== '');
  // Outlined letters and drawings are no scan, but pictures are still the only way to read them.
  const pictorial = facts.pictorial ?? (facts.format === 'pdf' && content.length === 0 ? 'the PDF has no text' : null);
  return { ...facts, pictorial, hasMainContent: content.some((block) => block.main), hasAnyContent: content.length > 0 };
}

export function pack(page: Page): PackedPage {
  const summary = summarize(page);
  const { blocks, navigation } = page;
  return { summary, bytes: Buffer.from(`${JSON.stringify(summary)}\n${JSON.stringify({ blocks, navigation })}`) };
}

export function fromBytes(bytes: Uint8Array): PackedPage {
  return { summary: parse(bytes.subarray(0, bytes.indexOf(NEWLINE))) as PageSummary, bytes };
}

export function unpack({ summary, bytes }: PackedPage): Page {
  const { hasMainContent: _main, hasAnyContent: _any, ...facts } = summary;
  return { ...facts, ...(parse(bytes.subarray(bytes.indexOf(NEWLINE))) as Pick<Page, 'blocks' | 'navigation'>) };
}

export function hasContent(summary: PageSummary, wholePage?: boolean): boolean {
  return wholePage ? summary.hasAnyContent : summary.hasMainContent;
}
