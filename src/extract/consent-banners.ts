import { Tag } from '../html/tag.js';
import type { Tree } from '../html/tree.js';
import type { ClassIndex } from './class-index.js';

const CONSENT_NAME =
  /cookie[-_]?(?:notice|notification|banner|bar|law|pop|modal|dialog|message|warn|alert|box|wall|layer|hinweis|choice|info|overlay|pref|setting)|consent|gdpr|onetrust|cookiebot|didomi|usercentrics|borlabs|cmplz|(?:^|\s)(?:cky|cli|qc-cmp2?|cc)-(?:modal|window|banner|container)/i;
const CONSENT_WORDS = /cookie|consent|privacy|partners|datenschutz|einwillig|zustimm|クッキー|同意/i;
const ACCEPT_WORDS = /accept|agree|allow|got it|\bok(?:ay)?\b|akzeptier|zustimm|einverstanden|erlaub|同意|承諾|許可/i;
const MAX_CONTROL_NODES = 12;

/** A name alone proves nothing: a section on informed consent has one too, but no button that accepts. */
function isConsentBanner(tree: Tree, node: number): boolean {
  let accepts = false;
  for (let inner = node; inner < tree.ends[node]; inner++) {
    const tag = tree.tags[inner];
    if (tag === Tag.Body || tag === Tag.Main || tag === Tag.Article || tag === Tag.Pre) return false;
    if (!accepts && (tag === Tag.Button || tag === Tag.A) && tree.ends[inner] - inner < MAX_CONTROL_NODES) {
      const label = tree.textContent(inner).trim();
      const leadsAway = tag === Tag.A && /^(?!#|javascript:)./.test(tree.attribute(inner, 'href') ?? '');
      accepts = !leadsAway && label.length < 40 && ACCEPT_WORDS.test(label);
    }
  }
  return accepts && CONSENT_WORDS.test(tree.textContent(node));
}

/** Marks in `skipped` the consent banners, which are visible but never part of a page's text. */
export function markConsentBanners(tree: Tree, classes: ClassIndex, skipped: Uint8Array): void {
  const namesConsent = classes.values.map((value) => CONSENT_NAME.test(value));
  // Each test reads a whole subtree, so nested candidates get only a few.
  let nodesLeftToRead = 4 * tree.size;
  for (let node = 1; node < tree.size; node++) {
    const tag = tree.tags[node];
    if (tag === Tag.Text) continue;
    const position = classes.ofNode[node];
    const isBox = tag === Tag.Div || tag === Tag.Section || tag === Tag.Aside;
    if (
      isBox &&
      nodesLeftToRead > 0 &&
      (namesConsent[position] || CONSENT_NAME.test(tree.attribute(node, 'id') ?? ''))
    ) {
      nodesLeftToRead -= tree.ends[node] - node;
      if (isConsentBanner(tree, node)) skipped[node] = 1;
    }
    if (skipped[node]) node = tree.ends[node] - 1;
  }
}
