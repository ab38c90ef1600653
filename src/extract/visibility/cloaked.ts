import { Tag, tagSet } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { findAbove } from '../../markdown/nodes.js';
import { LOADING_NOTICE } from '../../text/loading-notice.js';

const SOURCE_TAGS = tagSet(Tag.Script, Tag.Style);
const MIN_CLOAKED_SHARE = 0.1;
const MIN_UNTITLED_CLOAK_NODES = 500;
const MIN_CLOAKED_BODY_NODES = 100;
const BODY_DEPTH = 6;
const MAX_WAITING_PAGE_NODES = 150;
const MAX_NOTICE_CHARACTERS = 100;

/** Pages cloak their whole wrapper until scripts have run; that is the page, not something hidden in it. */
export function isCloakedPage(tree: Tree, node: number): boolean {
  const [body = 0] = tree.byTag(Tag.Body);
  const share = (tree.ends[node] - node) / (tree.ends[body] - body);
  if (share < MIN_CLOAKED_SHARE) return false;
  const holdsAll = (tag: Tag): boolean => tree.byTag(tag)[0] >= node && (tree.byTag(tag).at(-1) ?? 0) < tree.ends[node];
  if (holdsAll(Tag.Main) || holdsAll(Tag.H1)) return true;
  return share > 0.5 && tree.ends[node] - node > MIN_UNTITLED_CLOAK_NODES;
}

/** Whether a box is the bulk of the article under the page's headline, which a later style sheet or script must show. */
export function isCloakedBody(tree: Tree, box: number): boolean {
  const size = tree.ends[box] - box;
  if (size < MIN_CLOAKED_BODY_NODES) return false;
  const article = findAbove(tree, box, BODY_DEPTH, (above) => tree.tags[above] === Tag.Article);
  const [headline = 0] = tree.byTag(Tag.H1);
  return article >= 0 && article < headline && headline < box && size * 2 > tree.ends[article] - article;
}

/** Whether a page shows only a request to wait, apart from a few words, while one hidden box has its text. */
export function isAwaited(tree: Tree, box: number): boolean {
  const [body = 0] = tree.byTag(Tag.Body);
  if (tree.ends[body] - body - (tree.ends[box] - box) > MAX_WAITING_PAGE_NODES) return false;
  let [inside, outside, waits] = [0, 0, false];
  for (let node = body + 1; node < tree.ends[body]; node++) {
    waits ||= tree.attribute(node, 'aria-busy') === 'true';
    if (tree.tags[node] !== Tag.Text || SOURCE_TAGS[tree.tags[tree.parents[node]]]) continue;
    if (node > box && node < tree.ends[box]) inside += tree.textSpan(node);
    else {
      outside += tree.textSpan(node);
      waits ||= tree.textSpan(node) < MAX_NOTICE_CHARACTERS && LOADING_NOTICE.test(tree.text(node).trim());
    }
  }
  return waits && inside > outside;
}
