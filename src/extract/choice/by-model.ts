import { applyGeometry } from '../geometry.js';
import type { HtmlDocument } from '../html-document.js';
import { passingBlocks } from '../model/cut.js';
import { judge, type Model, type Verdict } from '../model/model.js';
import { type Survey, survey } from '../model/survey.js';
import { keepAuthored } from './authored.js';
import { type Choice, certainChoice, Part } from './choice.js';
import { isThread, keepEssentials } from './essentials.js';
import { keepFlow, keepFollowingLists } from './flow.js';
import { dropFrame } from './frame.js';
import { keepLead } from './lead.js';
import { keepRestOfShortPage } from './short-page.js';
import { dropToolbars, isStory, keepCaptions, trimArticle } from './trimmings.js';
import { completeUnits, levelLists, levelPaths } from './units.js';

/** From the model's scores to a choice: a cut, then the rules that make what is kept whole. */
function settle(page: Survey, verdict: Verdict): Choice {
  const scores = verdict.probabilities;
  levelLists(page, scores);
  const parts = passingBlocks(page, scores);
  const kind = isThread(page, parts) ? 'forum' : verdict.kind;
  const isRepetitive = kind === 'forum' || kind === 'listing';
  const choice: Choice = { parts, scores, headline: page.headline, pictures: isRepetitive ? 'inline' : 'nearby' };
  if (isRepetitive) levelPaths(page, choice);
  keepEssentials(page, kind, choice);
  completeUnits(page, choice);
  keepFollowingLists(page, choice);
  keepRestOfShortPage(page, choice);
  if (kind === 'article') {
    const story = isStory(page);
    keepFlow(page, choice, story ? Part.Furniture : Part.Body);
    keepAuthored(page, choice, story);
    trimArticle(page, choice, story);
    keepLead(page, choice);
  }
  keepCaptions(page, choice);
  dropToolbars(page, choice, kind === 'forum');
  dropFrame(page, choice);
  return choice;
}

export function chooseByModel(document: HtmlDocument, model: Model, rendered: boolean): Choice {
  if (document.texts.length === 0) return certainChoice(0, () => false);
  const page = survey(document);
  const verdict = judge(page, model);
  if (rendered) applyGeometry(page.tree, page.segments, page.texts, verdict.probabilities);
  return settle(page, verdict);
}
