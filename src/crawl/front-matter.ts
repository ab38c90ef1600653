import type { ScrapeResult } from '../reader/api.js';

// What identifies a file comes first, so that its head is enough to read.
const FIELDS = ['url', 'fetched_at', 'title', 'description', 'sitename', 'author', 'date', 'language'] as const;

export interface FileHead {
  url: string;
  title?: string;
  description?: string;
}

/** JSON is YAML, but for the characters that YAML forbids or takes for the end of a line. */
function yamlValue(value: string | string[]): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function withFrontMatter(page: ScrapeResult): string {
  const lines = FIELDS.flatMap((field) => (page[field] ? `${field}: ${yamlValue(page[field])}` : []));
  if (page.warnings.length > 0) lines.push(`warnings: ${yamlValue(page.warnings)}`);
  return `---\n${lines.join('\n')}\n---\n\n${page.markdown?.trimEnd()}\n`;
}

/** Null unless the text starts as `withFrontMatter` writes it. */
export function parseFrontMatter(text: string): FileHead | null {
  const [opening, ...lines] = text.trimStart().split(/\r?\n/, FIELDS.length + 1);
  if (opening !== '---') return null;
  const fields: Record<string, string> = {};
  for (const line of lines) {
    const [, name, value] = /^(\w+): (".*")$/.exec(line) ?? [];
    try {
      fields[name] = JSON.parse(value);
    } catch {
      break;
    }
  }
  return fields.fetched_at && URL.canParse(fields.url) ? { ...fields, url: fields.url } : null;
}
