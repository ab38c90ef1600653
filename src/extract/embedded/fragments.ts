import { decodeHTML } from 'entities/decode';

const LOOKS_LIKE_HTML = /<(?:p|div|br|h[1-6]|ul|ol|li|table|strong|b|a|span)[\s/>]/i;
const LOOKS_LIKE_ESCAPED_HTML = /&lt;(?:p|div|br|h[1-6]|ul|li)(?:\s|\/|&gt;)/i;

function escapeHtml(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A string or number from embedded data as text in HTML; anything else is nothing. */
export function inline(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? escapeHtml(decodeHTML(String(value))) : '';
}

export function element(name: string, html: string): string {
  return html ? `<${name}>${html}</${name}>` : '';
}

/** A string from embedded data, which may be HTML or lines of text, as blocks of HTML. */
export function prose(value: unknown): string {
  if (typeof value !== 'string') return '';
  if (LOOKS_LIKE_HTML.test(value)) return element('div', value);
  if (LOOKS_LIKE_ESCAPED_HTML.test(value)) return element('div', decodeHTML(value));
  return value
    .split('\n')
    .map((line) => {
      const [hashes] = /^#{1,6} /.exec(line) ?? [''];
      return element(hashes ? `h${hashes.length - 1}` : 'p', inline(line.slice(hashes.length)));
    })
    .join('');
}
