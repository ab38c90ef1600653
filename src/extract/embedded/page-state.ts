import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { textAmount } from '../text-amount.js';
import { element, inline, prose } from './fragments.js';

/** Branches of an application's state that hold the site's own wording rather than this page's content. */
const SITE_WORDING =
  /i18n|translat|locale|messages|dictionar|labels|strings|nav|menu|header|footer|seo|meta|consent|cookie|legal|config|settings|related|recommend|banner|promo|error|compiled/i;
const TEXT_KEY = /body|content|text|html|markdown|description|value|answer|summary|children/i;
const TITLE_KEY = /^(?:title|headline|heading|name|question)$/i;
const SENTENCE_END = /[.!?](?:[\s<"]|$)|[。！？]/;
const MIN_PROSE_AMOUNT = 50;
const MAX_DEPTH = 40;

function isProse(text: string): boolean {
  const isData = /^\s*(?:[{[]|https?:|data:|<svg|<script)/.test(text);
  return (
    !isData && textAmount(text, MIN_PROSE_AMOUNT) >= MIN_PROSE_AMOUNT && SENTENCE_END.test(text) && /[ 。]/.test(text)
  );
}

/** Rich-text editors save a paragraph as a list of runs, each with a `text` or `value`. */
function joinedRuns(value: unknown[]): string | undefined {
  const runs = value.map((run) => {
    const { text, value: other, content, children } = (run ?? {}) as Record<string, unknown>;
    const inner = content ?? children;
    const linkText = Array.isArray(inner) && inner.length === 1 ? (inner[0]?.text ?? inner[0]?.value) : undefined;
    return { own: text ?? other, linkText };
  });
  const texts = runs.map(({ own, linkText }) => own ?? linkText);
  const isParagraph = runs.some(({ own }) => own) && texts.every((text) => typeof text === 'string');
  return isParagraph ? texts.join('') : undefined;
}

function collect(value: unknown, key: string, depth: number, found: Set<string>): void {
  if (typeof value === 'string') {
    if (TEXT_KEY.test(key) && isProse(value)) found.add(prose(value));
  } else if (Array.isArray(value) && depth < MAX_DEPTH) {
    const paragraph = key === 'content' || key === 'children' ? joinedRuns(value) : undefined;
    if (paragraph !== undefined) found.add(prose(paragraph));
    else for (const item of value) collect(item, key, depth + 1, found);
  } else if (value && typeof value === 'object' && depth < MAX_DEPTH) {
    const entries = Object.entries(value).filter(([name]) => !SITE_WORDING.test(name));
    const title = entries.find(([name, text]) => TITLE_KEY.test(name) && typeof text === 'string')?.[1];
    const hasProse = entries.some(([name, text]) => TEXT_KEY.test(name) && typeof text === 'string' && isProse(text));
    if (title && hasProse) found.add(element(found.size === 0 ? 'h1' : 'h2', inline(title)));
    for (const [name, item] of entries) collect(item, name, depth + 1, found);
  }
}

/** The prose in the data that Next.js hands to a page's scripts, as HTML. */
export function pageStateHtml(tree: Tree): string {
  const script = tree.byTag(Tag.Script).find((node) => tree.attribute(node, 'id') === '__NEXT_DATA__');
  if (script === undefined) return '';
  const found = new Set<string>();
  try {
    collect(JSON.parse(tree.textContent(script))?.props, '', 0, found);
  } catch {
    // State that is not JSON holds nothing for us.
  }
  return [...found].join('');
}
