import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

export const parse = (markdown: string) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

const TAGS = { strong: 'strong', em: 'emphasis', del: 'delete', code: 'code', sup: 'sup', sub: 'sub' };

/** Each character that a parser shows, with the marks around it. HTML that the writer never makes is an error. */
export function characters(node, marks: string[] = [], found: { character: string; marks: string[] }[] = []) {
  const add = (text: string, extra: string[] = []) => {
    for (const character of text) found.push({ character, marks: [...marks, ...extra] });
  };
  if (node.type === 'text' || node.type === 'code') add(node.value);
  else if (node.type === 'inlineCode') add(node.value, ['code']);
  else if (node.type === 'break' || node.value === '<br>') add('\n');
  else if (node.type === 'html' && node.value !== '<!-- -->') {
    const [, closes, tag] = /^<(\/?)(strong|em|del|code|sup|sub)>$/.exec(node.value) ?? [];
    if (!tag) throw new Error(`Stray HTML: ${node.value}`);
    if (closes) marks.splice(marks.lastIndexOf(TAGS[tag]), 1);
    else marks.push(TAGS[tag]);
  } else if (node.children) {
    const isMark = ['strong', 'emphasis', 'delete', 'link'].includes(node.type);
    if (isMark) marks.push(node.type);
    for (const child of node.children) characters(child, marks, found);
    if (isMark) marks.splice(marks.lastIndexOf(node.type), 1);
    else add('\n');
  }
  return found;
}

export const shownText = (node) =>
  characters(node)
    .map(({ character }) => character)
    .join('');
export const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();

const KINDS = {
  paragraph: 'paragraph',
  heading: 'heading',
  code: 'code',
  table: 'table',
  thematicBreak: 'rule',
  html: 'html',
  definition: 'definition',
};
const CONTAINERS = { blockquote: 'quote', listItem: 'item', footnoteDefinition: 'footnote' };

/** The leaves that a parser finds, each with the kinds of its containers. */
export function leaves(node, nest: string[] = []) {
  if (node.type in KINDS) return [{ kind: KINDS[node.type], nest, node }];
  const inner = node.type in CONTAINERS ? [...nest, CONTAINERS[node.type]] : nest;
  return node.children.flatMap((child) => leaves(child, inner));
}
