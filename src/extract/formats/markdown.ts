import { cleanCode } from '../../markdown/characters.js';
import { LinkAllowance } from '../../markdown/link-allowance.js';
import { codeBlock } from '../../markdown/make-block.js';
import { parseDate } from '../metadata/date-text.js';
import type { Content } from './content.js';
import { markdownBlocks } from './markdown-blocks.js';
import { splitLeaves } from './markdown-leaves.js';
import { proseLanguage } from './prose-language.js';

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:#[^\n]*\n){0,9}["\w-]+ ?[:=])(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/s;

/** A Markdown file as its own blocks, with its front matter as metadata and its links made absolute. */
export function markdownContent(file: string, url: string | undefined): Content {
  const text = cleanCode(file);
  const [matter = '', fence, fields = ''] = FRONT_MATTER.exec(text) ?? [];
  const allowance = new LinkAllowance();
  const blocks = markdownBlocks(splitLeaves(text.slice(matter.length)), url, allowance);
  const field = (...names: string[]): string | undefined => names.map((name) => fieldOf(fields, name)).find(Boolean);
  const metadata = {
    title: field('title') ?? blocks.slice(0, 8).find(({ level }) => level === 1)?.text,
    author: field('author', 'authors'),
    date: parseDate(field('date', 'published_at', 'pubDate', 'published'), false),
    description: field('description', 'summary'),
    language: field('lang', 'locale')?.split(/[-_]/)[0] ?? proseLanguage(blocks),
  };
  // Front matter can say more than the metadata holds, so the whole page shows it.
  const aside = fields
    ? [{ ...codeBlock(fields, fence === '---' ? 'yaml' : 'toml'), main: blocks.length === 0, score: 0 }]
    : [];
  return { format: 'markdown', blocks: [...aside, ...blocks], metadata, warnings: allowance.warnings };
}

/** A top-level value in YAML or TOML: a scalar, a folded text or a list. */
function fieldOf(fields: string, name: string): string | undefined {
  const found = new RegExp(`^${name} ?[:=](.*)((?:\\n[ \\t-].*)*)`, 'im').exec(fields);
  if (found === null) return undefined;
  const unquote = (value: string): string =>
    value
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replaceAll('\\"', '"');
  const first = found[1].trim().replace(/^[|>][+-]?$/, '');
  if (/^\[.*\]$/.test(first)) return first.slice(1, -1).split(',').map(unquote).join(', ');
  const lines = found[2].split('\n').map((line) => line.trim());
  const items = lines.flatMap((line) => /^(?:- name:|name:|- (?!\w+: ))(.*)/.exec(line)?.[1] ?? []);
  return first === '' && items.length > 0 ? items.map(unquote).join(', ') : unquote([first, ...lines].join(' '));
}
