import type { Block } from '../markdown/block.js';
import { dropLinks, listLinks, type MarkdownLink } from '../markdown/links.js';
import { memo } from './memo.js';
import type { LinkTargets } from './reading.js';

/** Where links make up this much of a block's text, they are its content. */
const LINK_SHARE = 0.6;
const MAX_PASSAGE_URL_CHARS = 120;
/** Each picture's description is looked for in its block's text, which may hold any number of them. */
const MAX_CAPTION_CHARS = 5000;
const dataFile = /\.(?:csv|tsv|xlsx?|ods|pdf|docx?|pptx?|odt|json|jsonl|xml|zip|gz|parquet|txt)(?:$|[?#&])/i;
const emptyAlt =
  /^(?:image|img|photo|picture|logo|icon|avatar|thumbnail|banner|placeholder|spacer|bild|foto|画像|写真|ロゴ|アイコン)?[\s\d_-]*$|\.(?:png|jpe?g|gif|webp|svg|avif)$|\b(?:logo|icon|avatar)$/i;
const webHost = /^https?:\/\/(?:www\.)?([^/?#]*)/i;

function leavesSite(url: string, pageUrl: string): boolean {
  const [host, pageHost] = [webHost.exec(url)?.[1], webHost.exec(pageUrl)?.[1]];
  if (host === undefined) return /^[a-z][a-z\d+.-]*:/i.test(url);
  return pageHost === undefined || !(`.${host}`.endsWith(`.${pageHost}`) || pageHost.endsWith(`.${host}`));
}

/** The links that are what a block is there for: a list of articles, a linked title, the head of an entry. */
function contentLinks(block: Block): Set<string> {
  const links = listLinks(block).filter(({ image }) => !image);
  const linked = links.reduce((sum, { text }) => sum + text.length, 0);
  if (linked >= block.text.length * LINK_SHARE) return new Set(links.map(({ url }) => url));
  const isEntry = block.kind === 'heading' || block.nest?.at(-1)?.kind === 'item';
  return new Set(isEntry && /^[#* ]*\[/.test(block.markdown) ? [links[0]?.url] : []);
}

function lean<B extends Block>(block: B, pageUrl: string): B {
  const content = contentLinks(block);
  const caption = block.text.slice(0, MAX_CAPTION_CHARS);
  return dropLinks(block, ({ url, text, image }: MarkdownLink) => {
    if (image) return emptyAlt.test(text.trim()) || (caption !== '' && caption.includes(text));
    if (url.split('#', 1)[0] === pageUrl || url.startsWith('#')) return true;
    if (dataFile.test(url)) return false;
    if (block.text === '') return true;
    return !content.has(url) && !leavesSite(url, pageUrl);
  });
}

/** The blocks with only the wanted link targets. One that was nothing but a dropped image has no Markdown left. */
export function withLinkTargets<B extends Block>(blocks: B[], targets: LinkTargets, pageUrl: string | null): B[] {
  if (targets === 'all') return blocks;
  const base = pageUrl?.split('#', 1)[0] ?? '';
  return blocks.map((block) => {
    if (!block.markdown.includes('](')) return block;
    return targets === 'none' ? dropLinks(block, () => true) : lean(block, base);
  });
}

/** For passages, where one picture or tracking link would take the room of an answer. */
export const withoutCostlyTargets = memo(
  (block: Block): Block =>
    dropLinks(block, ({ url, image }) => image || (url.length > MAX_PASSAGE_URL_CHARS && !dataFile.test(url))),
);
