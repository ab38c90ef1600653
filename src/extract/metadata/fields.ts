import { Tag, tagSet } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { toLine } from './line.js';

const MAX_NODES = 60;
const holdsNoProse = tagSet(Tag.Script, Tag.Style, Tag.Svg, Tag.Button, Tag.Template);
const startsField = tagSet(Tag.Br, Tag.Div, Tag.P, Tag.Li, Tag.Time, Tag.Td, Tag.Dd);
const JOINS_NEXT = /(?:[,&]|\b(?:and|und|et|by|von))$/i;
const JOINS_PREVIOUS = /^(?:[,&]|(?:and|und|et)\b)/;

/**
 * The start of an element's text, with a bar between its fields. A byline's name, job and category are often
 * elements that only a style sheet sets apart.
 */
export function fieldsOf(tree: Tree, element: number): string {
  let text = '';
  let field = '';
  let isBreak = false;
  for (let node = element; node < Math.min(tree.ends[element], element + MAX_NODES); node++) {
    const tag = tree.tags[node];
    if (holdsNoProse[tag] && node > element) node = tree.ends[node] - 1;
    else if (startsField[tag]) isBreak = true;
    if (tag !== Tag.Text || tree.isBlank(node)) continue;
    const piece = toLine(tree.text(node));
    // One word in an element of its own may be a given name, with the family name to come.
    const isJoined = JOINS_NEXT.test(field) || JOINS_PREVIOUS.test(piece) || !(isBreak || field.includes(' '));
    field = isJoined ? `${field} ${piece}`.trim() : piece;
    text += text === '' ? piece : `${isJoined ? ' ' : ' | '}${piece}`;
    isBreak = tree.tags[tree.parents[node]] === Tag.A;
  }
  return text;
}

/** The words just ahead of an element, which may say what it holds. */
export function wordsBefore(tree: Tree, node: number): string {
  for (let at = node - 1; at > Math.max(0, node - 5); at--) {
    if (tree.tags[at] !== Tag.Text || tree.isBlank(at)) continue;
    return tree.text(at).trimEnd().slice(-25).replace(/^.*\d/s, '');
  }
  return '';
}
