import { Tag, tagSet } from '../html/tag.js';
import type { Tree } from '../html/tree.js';
import { smallText } from '../markdown/nodes.js';

const CONSENT_NAME =
  /cookie[-_]?(?:notice|notification|banner|bar|law|pop|modal|dialog|message|warn|alert|box|wall|layer|hinweis|choice|info|overlay|pref|setting)|consent|gdpr|onetrust|cookiebot|didomi|usercentrics|borlabs|cmplz|(?:^|\s)(?:cky|cli|qc-cmp2?|cc)-(?:modal|window|banner|container)/i;
/** What an unnamed banner has: it floats above the page, or is called no more than this. */
const OVERLAY =
  /position\s*:\s*(?:fixed|sticky)|(?:^|\s)(?:(?:alert)?dialog|modal|overlay|fixed(?:-bottom)?|cookies?)(?:\s|$)/i;
const CONSENT_WORDS = /cookie|consent|privacy|partners|datenschutz|einwillig|zustimm|クッキー|同意/i;
const ACCEPT_WORDS =
  /accept|agree|allow|got it|understand|\bok(?:ay)?\b|^close$|dismiss|akzeptier|zustimm|verstanden|erlaub|schließen|同意|承諾|許可|了解|閉じる/i;
const NAMING_ATTRIBUTES = ['class', 'id', 'role', 'style', 'aria-label'];
const BOXES = tagSet(Tag.Div, Tag.Section, Tag.Aside, Tag.Form, Tag.Dialog, Tag.Other);
const CONTENT_TAGS = [Tag.Main, Tag.Article, Tag.Pre];
const MAX_LABEL_CHARACTERS = 40;
const MAX_BOX_DEPTH = 12;
const MAX_BOX_NODES = 50_000;
const MAX_CONTROLS = 200;
/** Each test reads a whole box, so nested candidates get only so much. */
const MAX_CHARACTERS_READ = 2_000_000;
const MAX_UNNAMED_CHARACTERS = 5000;

/**
 * Marks in `skipped` the consent banners, which are visible but never part of a page's text. A name alone proves
 * nothing: a section on informed consent has one too, but no control that accepts.
 */
export function markConsentBanners(tree: Tree, skipped: Uint8Array): void {
  let charactersLeft = MAX_CHARACTERS_READ;
  const textOf = (box: number): string => {
    const text = charactersLeft > 0 ? tree.textContent(box) : '';
    charactersLeft -= text.length + tree.ends[box] - box;
    return text;
  };
  for (const control of acceptingControls(tree).slice(0, MAX_CONTROLS)) {
    const banner = boxesAround(tree, control).findLast((box) => skipped[box] || isBanner(tree, box, textOf));
    if (banner !== undefined) skipped[banner] = 1;
  }
}

function acceptingControls(tree: Tree): number[] {
  const accepts = (label = ''): boolean => label.length < MAX_LABEL_CHARACTERS && ACCEPT_WORDS.test(label);
  const staysOnPage = (link: number): boolean => /^(?:#|javascript:|$)/.test(tree.attribute(link, 'href') ?? '');
  return [
    ...tree.byTag(Tag.Button).filter((button) => accepts(smallText(tree, button))),
    ...tree.byTag(Tag.Input).filter((input) => accepts(tree.attribute(input, 'value'))),
    ...tree.byTag(Tag.A).filter((link) => staysOnPage(link) && accepts(smallText(tree, link))),
  ];
}

/** Innermost first, and short of any that holds the page's own content. */
function boxesAround(tree: Tree, control: number): number[] {
  const boxes: number[] = [];
  let box = tree.parents[control];
  for (let depth = 0; depth < MAX_BOX_DEPTH && box > 0; depth++, box = tree.parents[box]) {
    if (tree.ends[box] - box > MAX_BOX_NODES || CONTENT_TAGS.some((tag) => holds(tree, box, tag))) break;
    if (BOXES[tree.tags[box]]) boxes.push(box);
  }
  return boxes;
}

function holds(tree: Tree, box: number, tag: Tag): boolean {
  return tree.tags.subarray(box, tree.ends[box]).includes(tag);
}

function isBanner(tree: Tree, box: number, textOf: (box: number) => string): boolean {
  const names = NAMING_ATTRIBUTES.map((name) => tree.attribute(box, name)?.slice(0, 500) ?? '').join(' ');
  if (CONSENT_NAME.test(names)) return CONSENT_WORDS.test(textOf(box));
  if ((tree.tags[box] !== Tag.Dialog && !OVERLAY.test(names)) || holds(tree, box, Tag.H1)) return false;
  const text = textOf(box);
  return text.length <= MAX_UNNAMED_CHARACTERS && CONSENT_WORDS.test(text);
}
