import { BOX_MARK, HIDDEN_MARK, MARK_PREFIX } from '../extract/marks.js';
import { resolveUrl } from '../html/url.js';
import type { ShownNode } from './capture.js';
import { hiddenNodes } from './visibility.js';

/** Styles have had their effect, and those of a shadow tree or frame would seem to apply to the whole page. */
const dropped = new Set(['style', 'noscript', 'noembed', 'noframes', 'template']);

const voids = new Set('area base br col embed hr img input link meta param source track wbr'.split(' '));

/** These would not parse back to the same tree under their own names. */
const renamed = new Map([
  ['frameset', 'div'],
  ['frame', 'div'],
  ['xmp', 'pre'],
  ['plaintext', 'pre'],
]);

/** A parser reads what these hold as text, up to their end tag. */
const textOnly = new Set(['title', 'textarea']);

const NAME = /^[a-z][\w:.-]*$/;
const ATTRIBUTE_NAME = /^[^\s"'<>/=\0]+$/;
const DATA_SCRIPT_TYPE = /json|math\//i;
const STYLED_AS_BLOCK = /^(?:span|a|label)$|-/;
const HOLDS_BLOCKS = /^(?:body|main|article|section|div|slot)$|-/;
const URL_ATTRIBUTES = new Set(['href', 'src', 'data-src']);

/** Writes a capture as HTML, with marks for what is hidden and where things are. Page text cannot become markup. */
export function snapshotHtml(nodes: ShownNode[]): string {
  const [root] = nodes;
  const hidden = hiddenNodes(nodes);
  const parts = ['<!DOCTYPE html>'];
  // Strings are end tags. A stack rather than recursion, since scripts can nest without bound.
  const stack: (ShownNode | string)[] = [root];
  for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
    if (typeof node === 'string') parts.push(node);
    else if (node.name === '#text') parts.push(writeText(node, hidden.has(node)));
    else if (node.name === 'script') parts.push(writeScript(node));
    else if (!isDropped(node, root)) {
      const name = writtenName(node, root, hidden.has(node));
      const gap = gapAround(node);
      if (name) parts.push(`${gap}<${name}${writeAttributes(node, root)}${writeMarks(node, hidden.has(node))}>`);
      if (name && voids.has(name)) continue;
      // A parser drops the first line break of these.
      if (name === 'pre' || name === 'textarea') parts.push('\n');
      if (name) stack.push(`</${name}>${gap}`);
      if (name === 'iframe') continue;
      if (name && textOnly.has(name)) parts.push(escapeText(ownText(node)));
      else for (let index = node.children.length - 1; index >= 0; index--) stack.push(node.children[index]);
    }
  }
  return parts.join('');
}

function isDropped(node: ShownNode, root: ShownNode): boolean {
  return dropped.has(node.name) || (node.name === 'head' && node.parent?.parent !== root);
}

/** Null for a node that leaves only its children. */
function writtenName(node: ShownNode, root: ShownNode, isHidden: boolean): string | null {
  const { name, parent, children } = node;
  if (name.startsWith('#') || name.startsWith('::')) return null;
  if (name === 'slot') return isHidden ? 'span' : null;
  if (name === 'html') return parent === root ? name : 'div';
  if (name === 'body') return parent?.parent === root ? name : 'div';
  if (children[0]?.name === '#document' && children[0].children.some(hasBody)) return 'div';
  // A block within would end the paragraph, and so escape its mark.
  if (name === 'p' && isHidden) return 'div';
  return renamed.get(name) ?? (NAME.test(name) ? name : 'span');
}

function hasBody(html: ShownNode): boolean {
  return html.children.some(({ name, children }) => name !== 'head' && children.length > 0);
}

/** CSS can make a block of an inline or custom element, whose words must then not run into its neighbour's. */
function gapAround({ name, layout, parent, children }: ShownNode): string {
  if (!layout || layout.style['white-space'].startsWith('pre')) return '';
  if (!STYLED_AS_BLOCK.test(name) || !/^(?:block|flex|grid)$/.test(layout.style.display)) return '';
  const isCell = /flex|grid/.test(parent?.layout?.style.display ?? '');
  const hasOwnLine = children.some((child) => child.name === 'slot' || /\S/.test(child.text));
  return hasOwnLine && !isCell && HOLDS_BLOCKS.test(parent?.name ?? '') ? '<div></div>' : ' ';
}

function writeText({ text }: ShownNode, isHidden: boolean): string {
  return isHidden ? `<span ${HIDDEN_MARK}>${escapeText(text)}</span>` : escapeText(text);
}

/** Only scripts that hold data are kept. Their text has no escapes, so each `<` is made harmless in its own language. */
function writeScript(script: ShownNode): string {
  const type = script.attributes.get('type') ?? '';
  if (!DATA_SCRIPT_TYPE.test(type)) return '';
  const text = ownText(script).replace(/<(?=[a-z/!?])/gi, /json/i.test(type) ? '\\u003c' : '< ');
  return `<script${writeAttributes(script, script)}>${text}</script>`;
}

function writeAttributes(element: ShownNode, root: ShownNode): string {
  let written = '';
  for (const [name, value] of element.attributes) {
    if (name.startsWith(MARK_PREFIX) || name === 'srcdoc' || !ATTRIBUTE_NAME.test(name)) continue;
    const isFramedUrl = element.baseUrl !== root.baseUrl && URL_ATTRIBUTES.has(name);
    const resolved = (isFramedUrl && resolveUrl(value, element.baseUrl)) || value;
    written += ` ${name}="${escapeText(resolved).replaceAll('"', '&quot;')}"`;
  }
  return written;
}

function writeMarks({ layout, name }: ShownNode, isHidden: boolean): string {
  if (isHidden) return ` ${HIDDEN_MARK}`;
  if (!layout || (layout.style.display === 'inline' && name !== 'canvas')) return '';
  const { x, y, width, height } = layout.box;
  return ` ${BOX_MARK}="${[x, y, width, height].map(Math.round).join(' ')}"`;
}

function ownText({ children }: ShownNode): string {
  return children.map(({ name, text }) => (name === '#text' ? text : '')).join('');
}

function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
