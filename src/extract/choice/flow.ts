import { Tag } from '../../html/tag.js';
import { commonContainer } from '../model/containers.js';
import { cueCount } from '../model/cues.js';
import { Landmark } from '../model/markup.js';
import type { Survey } from '../model/survey.js';
import { type Choice, Part } from './choice.js';

const NOISE_NAME =
  /(?:^|[^a-z])(?:ads?|dfp|cta|toc|nav|tags?|meta|btn)(?![a-z])|advert|adsense|werbung|anzeige|promo|sponsor|banner|shar(?:e|ing)|social|related|recommend|teaser|newsletter|subscri|sign-?up|paywall|donat|comment|author|byline|breadcrumb|pagina|feedback|rating|consent|popup|modal|tooltip|gallery|slide|player/i;
const NOISE_TEXT =
  /^\W*(?:ad|advert(?:isement|ising)?|sponsored|anzeige|werbung|publicité|publicidad|広告|pr|スポンサー(?:ド)?リンク|(?:story|article) continues.{0,30}|copy(?: code)?|copied|loading|back to top|top)\W*$/i;
const MAX_GAP_BLOCKS = 60;
const MAX_NAMED_LEVELS = 8;
const MAX_CUED_WORDS = 40;
const MAX_LINK_SHARE = 0.5;

function hasNoiseName({ tree, classes, segments, markup }: Survey, block: number, flow: number): boolean {
  let node =
    markup[block].firstClassed && segments[block].kind !== 'code' && markup[block].elements < 3
      ? markup[block].firstClassed
      : segments[block].element;
  for (let level = 0; node > flow && level < MAX_NAMED_LEVELS; node = tree.parents[node], level++) {
    if (NOISE_NAME.test(classes.values[classes.ofNode[node]])) return true;
  }
  return false;
}

/** Buttons are noise, but for those that label a tab or open an answer. */
function isButton({ tree, segments, markup }: Survey, block: number): boolean {
  if (markup[block].controlShare <= 0.5) return false;
  for (let node = segments[block].start; node < segments[block].end; node++) {
    const isLabel = tree.attribute(node, 'role') === 'tab' || tree.attribute(node, 'aria-controls') !== undefined;
    if (isLabel && tree.tags[node] === Tag.Button) return false;
  }
  return true;
}

function isNoise(page: Survey, block: number, flow: number): boolean {
  const { cues, words, texts, markup, segments } = page;
  if (markup[block].landmarks & Landmark.nav || hasNoiseName(page, block, flow)) return true;
  if (segments[block].kind === 'code' || words[block] > MAX_CUED_WORDS) return false;
  const pitch = cueCount(cues, block, 'appeal') + cueCount(cues, block, 'social') + cueCount(cues, block, 'legal');
  return (
    (pitch >= 2 && markup[block].links > 0) || pitch >= 4 || NOISE_TEXT.test(texts[block]) || isButton(page, block)
  );
}

/** Whether the blocks of one box show no sign of being an advert, a form, a toolbar or teasers. */
function isHarmless(page: Survey, from: number, to: number, flow: number): boolean {
  let [total, linked, noisy] = [0, 0, 0];
  for (let block = from; block < to; block++) {
    if (page.segments[block].level && page.markup[block].linkShare > MAX_LINK_SHARE && !page.markup[block].staysOnPage)
      return false;
    total += page.words[block];
    linked += page.words[block] * page.markup[block].linkShare;
    if (isNoise(page, block, flow)) noisy += page.words[block];
  }
  return linked < MAX_LINK_SHARE * total && noisy < 0.2 * total;
}

/** Where the child of `flow` that holds a block ends. */
function endOfBox({ containers }: Survey, block: number, flow: number): number {
  let end = block + 1;
  for (
    let node = containers.around[block];
    containers.rank[node] > containers.rank[flow];
    node = containers.larger[node]
  ) {
    end = containers.to[node];
  }
  return end;
}

/**
 * What stands in the flow of an article, between blocks that were kept, stays unless something marks it as noise.
 * Notes, callouts and side boxes are marked up like a site's sidebar, and the model alone would drop them.
 */
export function keepFlow(page: Survey, { parts }: Choice, part: Part): void {
  const { around, rank } = page.containers;
  let before = -1;
  for (let after = 0; after < page.size; after++) {
    if (parts[after] !== Part.Body) continue;
    if (before >= 0 && after - before > 1 && after - before <= MAX_GAP_BLOCKS) {
      const flow = commonContainer(page.containers, before, after);
      const isInFlow = Math.min(rank[around[before]], rank[around[after]]) - rank[flow] <= 1;
      for (let from = before + 1; isInFlow && from < after; ) {
        const to = Math.min(after, endOfBox(page, from, flow));
        if (isHarmless(page, from, to, flow)) for (let block = from; block < to; block++) parts[block] ||= part;
        from = to;
      }
    }
    before = after;
  }
}

function isListed({ segments, tree }: Survey, block: number): boolean {
  const tag = tree.tags[segments[block].element];
  return tag === Tag.Dt || tag === Tag.Dd || segments[block].nest?.[0].kind === 'item';
}

/** A plain list right after kept text, in the same container, goes on from it: specifications, steps, sources. */
export function keepFollowingLists(page: Survey, { parts }: Choice): void {
  const { around, to: ends } = page.containers;
  for (let from = 1; from < page.size; from++) {
    if (parts[from] || parts[from - 1] !== Part.Body || !isListed(page, from) || isListed(page, from - 1)) continue;
    const flow = around[from - 1];
    const to = endOfBox(page, from, flow);
    let isList = to <= ends[flow] && page.tree.tags[flow] !== Tag.Body;
    for (let block = from; isList && block < to; block++) isList = isListed(page, block);
    if (isList && isHarmless(page, from, to, flow)) parts.fill(Part.Body, from, to);
  }
}
