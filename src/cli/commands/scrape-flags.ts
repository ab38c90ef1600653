import { invalidArgument } from '../../errors.js';
import type { ScrapeResult } from '../../index.js';
import type { ContentOptions, FetchOptions, OutputOptions } from '../../reader/api.js';
import type { Format } from '../invocation.js';
import { isProse, type Layout } from '../output/layout.js';
import { oneLine } from '../output/printable.js';

/** The flags of every command that gives ScrapeResults. */
export interface ScrapeFlags extends ContentOptions, FetchOptions {
  text?: boolean;
  markdown: boolean;
  rawHtml?: boolean;
}

export const resultFields = [
  'url',
  'status',
  'byte_size',
  'fetched_at',
  'title',
  'author',
  'date',
  'description',
  'sitename',
  'language',
  'markdown',
  'text',
  'html_raw',
  'warnings',
] as const satisfies (keyof ScrapeResult)[];

export const resultColumns = ['url', 'title', 'sitename', 'date', 'language'];

/** The flags as the library's options. A format or a column that shows a field asks for it, and for no other. */
export function withOutputOptions<Flags extends ScrapeFlags>(
  { text, markdown, rawHtml, ...rest }: Flags,
  { format, columns }: Layout,
): Omit<Flags, 'text' | 'markdown' | 'rawHtml'> & OutputOptions {
  if (isProse(format) && (rawHtml || (format === 'markdown' && (text || !markdown)))) {
    throw invalidArgument(
      `--format ${format} prints only the ${format} field.`,
      'Use --format json to choose the fields.',
    );
  }
  const shows = (field: string, asked = false): boolean =>
    isProse(format) ? format === field : (columns?.includes(field) ?? asked);
  return {
    ...rest,
    wantMarkdown: shows('markdown', markdown),
    wantText: shows('text', text),
    includeRawHtml: shows('html_raw', rawHtml),
  };
}

/** One of several pages in `markdown` or `text`, under lines that say which it is. */
export function pageProse({ title, url, markdown, text }: ScrapeResult, format: Format): string {
  const header = [title && `title: ${oneLine(title)}`, `url: ${oneLine(url ?? '')}`].filter(Boolean).join('\n');
  return `${header}\n\n${(format === 'text' ? text : markdown)?.trimEnd() ?? ''}\n\n`;
}

/** Whether the printed record holds its warnings. If not, they belong on standard error. */
export function showsWarnings({ format, columns }: Layout): boolean {
  return columns ? columns.includes('warnings') : !isProse(format);
}
