import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export const PAGE_URL = 'https://docs.example.com/guide';

export const realTokens = (text) => countTokens(text, { disallowedSpecial: new Set() });

const block = (kind, markdown, text, more = {}) => ({ kind, markdown, text, main: true, score: 1, ...more });
const row = (cells) => `| ${cells.join(' | ')} |`;

export const h = (level, text, more) => block('heading', `${'#'.repeat(level)} ${text}`, text, { level, ...more });
export const p = (markdown, more) =>
  block('paragraph', markdown, markdown.replace(/!\[[^\]]*\]\([^)]*\)|\[([^\]]*)\]\([^)]*\)/g, '$1'), more);
export const code = (text, more) => block('code', `\`\`\`js\n${text}\n\`\`\``, text, more);
export const table = (header, rows, more) =>
  block('table', [header, header.map(() => '---'), ...rows].map(row).join('\n'), rows.join('\n'), more);
export const item = (id, markdown) => p(markdown, { nest: [{ kind: 'item', id, list: 1, marker: '- ' }] });
export const rejected = (markdown) => p(markdown, { main: false, score: 0.02 });

export function pageOf(blocks, { title = 'Guide', metadata = {}, ...more } = {}) {
  return {
    url: PAGE_URL,
    format: 'html',
    metadata: { title, author: null, date: null, description: null, sitename: null, language: null, ...metadata },
    blocks,
    navigation: { links: [], feeds: [], canonical: null, nofollow: false, noindex: false },
    warnings: [],
    needsBrowser: false,
    pictorial: null,
    ...more,
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Paragraphs of about 40 tokens that differ from each other and answer no query. */
export const filler = (count, tag = 'A') =>
  times(count, (n) =>
    p(
      `Entry ${tag}${n} tells a plain story about a walk along the river on a quiet morning. Nothing else happened on day ${n}, and everyone went home again before noon.`,
    ),
  );
