import { Tag } from '../html/tag.js';
import type { Tree } from '../html/tree.js';
import { classOf } from './nodes.js';

/** Where lazy loaders keep the real address, most telling first. */
const LAZY_ADDRESSES = [
  ...['data-src', 'data-lazy-src', 'data-original', 'data-lazy', 'data-original-src', 'data-actualsrc', 'data-echo'],
  ...['data-lazyload', 'data-ezsrc', 'data-cfsrc', 'data-orig-src', 'data-delayed-url', 'nitro-lazy-src'],
  ...['data-full-src', 'data-hi-res-src'],
];
const LAZY_LISTS = ['data-srcset', 'data-lazy-srcset', 'data-original-set'];
const PLACEHOLDER =
  /^\s*(?:data:|blob:|about:|#|$)|(?:^|[/_-])(?:blank|spacer|clear|transparent|trans|pixel|1?px|1x1|empty|none|dummy|placeholder|lazy(?:load)?|loading|loader|spinner|gr[ae]y)(?:[_-]\w{1,12})?\.(?:gif|png|svg)(?:\?|$)/i;
/** A picture that may be the real one, but gives way to any other address. */
const PREVIEW = /placeholder|lqip|[/_-](?:blur(?:red)?|lazy|loading|blank|dummy)[._-]/i;
const AWAITS_LOADER = /(?:^|[\s-])lazy(?:-?load)?(?:\s|$)/;
const STAND_IN_ATTRIBUTE = /^(?:src|alt|title)$|fallback|error|hover|placeholder|default/;
const ADDRESS_ATTRIBUTE = /-(?:src|url|img|image)$/;
const IMAGE_ADDRESS = /^\S+\.(?:jpe?g|png|webp|avif|gif|svg)(?:\?\S*)?$/i;
const EMOJI = /^(?:\p{Extended_Pictographic}|\p{Regional_Indicator})[^\p{L}\p{N}\s]{0,12}$/u;

/** The address of the picture that a browser would end up showing; undefined for spacers and tracking pixels. */
export function imageAddress(tree: Tree, image: number): string | undefined {
  const address = lazyAddress(tree, image) ?? listedAddress(tree, image, LAZY_LISTS);
  if (address !== undefined) return address;
  if (isPixel(tree.attribute(image, 'width')) || isPixel(tree.attribute(image, 'height'))) return undefined;
  const source = real(tree.attribute(image, 'src'));
  if (source !== undefined && !PREVIEW.test(source) && !AWAITS_LOADER.test(classOf(tree, image))) return source;
  return listedAddress(tree, image, ['srcset']) ?? pictureAddress(tree, image) ?? dataAddress(tree, image) ?? source;
}

function real(address: string | undefined): string | undefined {
  return address === undefined || PLACEHOLDER.test(address) ? undefined : address;
}

function isPixel(size: string | undefined): boolean {
  return size === '0' || size === '1' || size === '1px';
}

function lazyAddress(tree: Tree, image: number): string | undefined {
  for (const name of LAZY_ADDRESSES) {
    const address = real(tree.attribute(image, name));
    // Some loaders keep a flag or a template there.
    if (address !== undefined && /[./]/.test(address) && !address.includes('{')) return address;
  }
  return undefined;
}

function listedAddress(tree: Tree, node: number, attributes: string[]): string | undefined {
  for (const name of attributes) {
    const list = tree.attribute(node, name);
    const address = list ? largestCandidate(list) : undefined;
    if (address !== undefined) return address;
  }
  return undefined;
}

/** An address in a `srcset` may hold commas: only white space ends it. */
function largestCandidate(list: string): string | undefined {
  let best: string | undefined;
  let bestSize = 0;
  for (const [, word, size = '1'] of list.matchAll(/([^\s,]\S*)(?:(?<!,)\s+([\d.]+)[wx])?/g)) {
    const address = real(word.replace(/,$/, ''));
    if (address === undefined || Number(size) <= bestSize) continue;
    best = address;
    bestSize = Number(size);
  }
  return best;
}

function pictureAddress(tree: Tree, image: number): string | undefined {
  const picture = tree.parents[image];
  if (tree.tags[picture] !== Tag.Picture) return undefined;
  for (let node = picture + 1; node < Math.min(image, picture + 32); node++) {
    const address = tree.tags[node] === Tag.Source ? listedAddress(tree, node, [...LAZY_LISTS, 'srcset']) : undefined;
    if (address !== undefined) return address;
  }
  return undefined;
}

/** The address that an unknown loader keeps in an attribute of its own. */
function dataAddress(tree: Tree, image: number): string | undefined {
  for (let position = 0; position < tree.attributeCount(image); position++) {
    const name = tree.attributeName(image, position);
    const value = tree.attributeValue(image, position).replace('{width}', '1080');
    const isAddress = IMAGE_ADDRESS.test(value) || (ADDRESS_ATTRIBUTE.test(name) && /^(?:https?:)?\/\S+$/.test(value));
    if (isAddress && !STAND_IN_ATTRIBUTE.test(name) && real(value)) return value;
  }
  return undefined;
}

/** Whether the image in a `noscript` is a tracker, or the fallback of a neighbour whose address is known. */
export function repeatsLazyImage(tree: Tree, noscript: number, image: number): boolean {
  const alt = tree.attribute(image, 'alt');
  const address = imageAddress(tree, image);
  if (address === undefined || (!alt && !IMAGE_ADDRESS.test(address))) return true;
  const end = tree.ends[noscript];
  return [noscript - 1, noscript - 2, noscript - 3, end, end + 1].some((near) => {
    if (tree.tags[near] !== Tag.Img || tree.tags[tree.parents[near]] === Tag.Noscript) return false;
    const nearAddress = imageAddress(tree, near);
    return nearAddress === address || (nearAddress !== undefined && tree.attribute(near, 'alt') === alt);
  });
}

/** The text that an image stands for, if it is an emoji or one of Aozora Bunko's glyph images. */
export function glyphOf(tree: Tree, image: number): string | undefined {
  const alt = tree.attribute(image, 'alt');
  if (!alt) return undefined;
  if (alt.charCodeAt(0) > 0x2000 && EMOJI.test(alt)) return alt;
  if (alt[0] === ':' && /emoji|smil/.test(classOf(tree, image))) return alt;
  if (alt[0] !== '※' && classOf(tree, image) !== 'gaiji') return undefined;
  const codePoint = /U\+([\dA-F]{4,5})/.exec(alt)?.[1];
  return codePoint ? String.fromCodePoint(Number.parseInt(codePoint, 16)) : alt;
}
