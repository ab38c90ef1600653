import { applyGeometry } from '../geometry.js';
import type { HtmlDocument } from '../html-document.js';
import { bestCut } from '../model/cut.js';
import { judge, type Model } from '../model/model.js';
import { survey } from '../model/survey.js';
import { type Choice, certainChoice, Part } from './choice.js';
import { keepEssentials } from './essentials.js';
import { keepCaptions, trimArticle } from './trimmings.js';
import { completeUnits, levelLists } from './units.js';

export function chooseByModel(document: HtmlDocument, model: Model, rendered: boolean): Choice {
  if (document.texts.length === 0) return certainChoice(0, () => false);
  const page = survey(document);
  const { probabilities: scores, kind } = judge(page, model);
  if (rendered) applyGeometry(page.tree, page.segments, page.texts, scores);
  levelLists(page, scores);
  const cut = bestCut(scores, page.words);
  const parts = Uint8Array.from(scores, (score) => (score >= cut ? Part.Body : Part.Rejected));
  const choice = { parts, scores, headline: page.headline };
  keepEssentials(page, kind, choice);
  completeUnits(page, choice);
  if (kind === 'article') trimArticle(page, choice);
  keepCaptions(page, choice);
  return choice;
}
