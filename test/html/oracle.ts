import { parse } from 'parse5';
import { parseHtml } from '../../src/html/parse.js';
import { Tag } from '../../src/html/tag.js';

// Both parsers' trees are written in one notation. Left out, since no reader sees them: comments, white space in
// the head, and the inside of `noscript`, which parse5 reads as a browser with scripts does.

function element(name, attributes, inside) {
  const unique = new Map(attributes.toReversed());
  const list = [...unique].map(([key, value]) => ` ${key}=${JSON.stringify(value)}`).sort();
  return `<${name}${list.join('')}>${name === 'noscript' ? '' : inside}</${name}>`;
}

const text = (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export function write(tree, node = 0) {
  if (tree.tags[node] === Tag.Text) return text(tree.text(node));
  let inside = '';
  for (let child = node + 1; child < tree.ends[node]; child = tree.ends[child]) inside += write(tree, child);
  if (node === 0) return inside;
  const attributes = Array.from({ length: tree.attributeCount(node) }, (_, position) => [
    tree.attributeName(node, position),
    tree.attributeValue(node, position),
  ]);
  return element(tree.name(node), attributes, inside);
}

function writeParse5(node) {
  if (node.nodeName === '#text') {
    const isOutsideBody =
      ['html', 'head'].includes(node.parentNode.nodeName) && node.parentNode.namespaceURI.endsWith('xhtml');
    return isOutsideBody ? '' : text(node.value);
  }
  const inside = ((node.content ?? node).childNodes ?? []).map(writeParse5).join('');
  if (!node.tagName) return inside;
  const attributes = node.attrs.map(({ prefix, name, value }) => [
    (prefix ? `${prefix}:${name}` : name).toLowerCase(),
    value,
  ]);
  return element(node.tagName.toLowerCase(), attributes, inside);
}

export const ours = (html) => write(parseHtml(html));
export const standard = (html) => writeParse5(parse(html));
