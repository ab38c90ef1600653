import { Tag } from '../../html/tag.js';
import { cueCount } from '../model/cues.js';
import { Landmark } from '../model/markup.js';
import type { Survey } from '../model/survey.js';

const NOISE_NAME =
  /(?:^|[^a-z])(?:ads?|dfp|cta|toc|nav|tags?|meta|btn)(?![a-z])|advert|adsense|werbung|anzeige|promo|sponsor|banner|shar(?:e|ing)|social|related|recommend|teaser|newsletter|subscri|sign-?up|paywall|donat|comment|author|byline|breadcrumb|pagina|feedback|rating|consent|popup|modal|tooltip|gallery|slide|player/i;
const NOISE_TEXT =
  /^\W*(?:ad|advert(?:isement|ising)?|sponsored|anzeige|werbung|publicité|publicidad|広告|pr|スポンサー(?:ド)?リンク|(?:story|article) continues.{0,30}|copy(?: code)?|copied|loading|back to top|top)\W*$/i;
/** The label of a share bar or of comments. */
const TOOL_LABEL =
  /^\W*(?:share(?: this| on)?(?: \w+)?|(?:\w+ )?teilen(?: mit)?|like this|gefällt mir|tags?|schlagwörter|leave an? (?:comment|reply)|(?:\d+ )?(?:comments?|kommentare?)|シェア\S*|共有|いいね|コメント\S*)[\s:：!！]*$/i;
/** The label of teasers, in a story. In a manual, the same words open content. */
const TEASER_LABEL =
  /^\W*(?:(?:also |must )?read(?: more| also| next| this)?|(?:related|recommended|more|popular|similar)(?: \w+){0,3}|you (?:may|might) (?:also )?\w+|don.t miss|(?:lesen sie|lies) (?:auch|mehr)|auch (?:interessant|lesen\w*)|mehr (?:zum thema|dazu|lesen)|(?:zum )?weiterlesen|schon gelesen|(?:ähnliche|weitere|verwandte) (?:artikel|beiträge|themen)|das könnte .{0,30}interessieren|(?:[àa] )?lire (?:aussi|également)|(?:te|le) puede interesar|関連記事|関連リンク|あわせて読みたい|おすすめ記事)[\s:：?.…】]*$/i;
const MAX_LABEL_WORDS = 8;
const MAX_NAMED_LEVELS = 8;
const MAX_CUED_WORDS = 40;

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
export function isButton({ tree, segments, markup }: Survey, block: number): boolean {
  if (markup[block].controlShare <= 0.5) return false;
  for (let node = segments[block].start; node < segments[block].end; node++) {
    const isLabel = tree.attribute(node, 'role') === 'tab' || tree.attribute(node, 'aria-controls') !== undefined;
    if (isLabel && tree.tags[node] === Tag.Button) return false;
  }
  return true;
}

/** Whether a block looks like an advert, a control or a pitch, by its words or by the names between it and `flow`. */
export function isNoise(page: Survey, block: number, flow: number): boolean {
  const { cues, words, texts, markup, segments } = page;
  if (markup[block].landmarks & Landmark.nav || hasNoiseName(page, block, flow)) return true;
  if (segments[block].kind === 'code' || words[block] > MAX_CUED_WORDS) return false;
  const pitch = cueCount(cues, block, 'appeal') + cueCount(cues, block, 'social') + cueCount(cues, block, 'legal');
  return (
    (pitch >= 2 && markup[block].links > 0) || pitch >= 4 || NOISE_TEXT.test(texts[block]) || isButton(page, block)
  );
}

/** Whether a block only announces something that is not content. */
export function isNoiseLabel({ texts, words }: Survey, block: number, story: boolean): boolean {
  const text = texts[block];
  return words[block] <= MAX_LABEL_WORDS && (TOOL_LABEL.test(text) || (story && TEASER_LABEL.test(text)));
}
