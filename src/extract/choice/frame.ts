import { Tag } from '../../html/tag.js';
import { Landmark } from '../model/markup.js';
import type { Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';

/** The whole name, since `has-sidebar` and `post-footer` mean something else. */
const FRAME_NAME =
  /^(?:(?:site|page|global|main|top)[-_]?)?(?:(foot(?:er)?|colophon|copyright)|header|masthead|nav(?:bar|igation)?|navi|menu|sidebar)$/i;
const MAX_FRAME_DEPTH = 6;
const MAX_FRAME_WORDS = 60;
/** A header may hold a lead and a menu may be a restaurant's, but a footer is seldom content. */
const NEEDED_SCORE = { none: 0, frame: 0.65, footer: 0.95 };

function neededWithin({ tree, classes }: Survey, node: number): number {
  if (tree.tags[node] === Tag.Footer) return NEEDED_SCORE.footer;
  if (tree.tags[node] === Tag.Nav) return NEEDED_SCORE.frame;
  const name =
    FRAME_NAME.exec(tree.attribute(node, 'id') ?? '') ?? FRAME_NAME.exec(classes.values[classes.ofNode[node]]);
  if (!name) return NEEDED_SCORE.none;
  return name[1] ? NEEDED_SCORE.footer : NEEDED_SCORE.frame;
}

/**
 * The score that a block needs if it stands in the menu, header or footer that a site puts around every page. Posts
 * and cards have headers and footers too, but those come several times.
 */
function neededScore(page: Survey, block: number): number {
  const { tree, containers, segments, markup } = page;
  const { landmarks, leadsHome, leadsAway, linkShare } = markup[block];
  if (landmarks & (Landmark.main | Landmark.article)) return NEEDED_SCORE.none;
  let node = segments[block].element;
  for (let depth = 0; depth < MAX_FRAME_DEPTH && node > 0; depth++, node = tree.parents[node]) {
    const needed = neededWithin(page, node);
    if (needed && (containers.item[block] === 0 || containers.item[block] >= node)) return needed;
  }
  return leadsHome && !leadsAway && linkShare > 0.9 ? NEEDED_SCORE.frame : NEEDED_SCORE.none;
}

/**
 * On a short page, a few lines of the frame weigh enough to pass the cut. And a page that has only a frame has no
 * content, though one of its lines will have the best score.
 */
export function dropFrame(page: Survey, { parts, scores, headline }: Choice): void {
  const doubtful: number[] = [];
  let doubtfulWords = 0;
  for (let block = 0; block < page.size; block++) {
    if (!parts[block] || block === headline || scores[block] >= NEEDED_SCORE.footer) continue;
    if (scores[block] >= neededScore(page, block)) continue;
    doubtful.push(block);
    doubtfulWords += page.words[block];
  }
  if (doubtful.length === 0 || doubtfulWords >= MAX_FRAME_WORDS) return;
  for (const block of doubtful) parts[block] = Part.Rejected;
  const isStrayHeading = (block: number): boolean =>
    page.segments[block].level !== undefined && block !== headline && scores[block] < NEEDED_SCORE.frame;
  if (parts.every((part, block) => !part || isStrayHeading(block))) parts.fill(Part.Rejected);
}
