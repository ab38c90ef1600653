import type * as Franc from 'franc-min';
import { loadPackage } from '../../html/on-demand.js';
import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import type { Declarations } from './declarations.js';
import type { VisibleBlock } from './visible-block.js';

const SAMPLE_LENGTH = 600;
const MIN_DETECTABLE_LENGTH = 40;
const LANGUAGE_TAG = /^\s*([a-z]{2,3})(?:[-_][a-z\d]{1,8}){0,4}\s*$/i;
/** Country codes written for languages, and the individual languages that franc names for their macrolanguages. */
const CORRECTIONS = new Map(Object.entries({ jp: 'ja', cn: 'zh', kr: 'ko', zlm: 'ms', tl: 'fil' }));
const NO_LANGUAGE = new Set(['und', 'zxx', 'mul', 'mis']);

/** Words so frequent that a few of them settle the commonest cases without loading franc. */
const FUNCTION_WORDS: [string, RegExp][] = [
  ['en', / (?:the|and|with|that|this|from|you|your|which|have)(?= )/g],
  ['de', / (?:und|nicht|ist|für|mit|sich|auf|eine?|auch|wird|werden)(?= )/g],
];

/** The page's language tag as it declares it, such as `en-US`. */
export function declaredLanguage(tree: Tree, declared: Declarations, header: string | undefined): string | undefined {
  const html = tree.byTag(Tag.Html)[0];
  const tags = [
    tree.attribute(html, 'lang'),
    tree.attribute(html, 'xml:lang'),
    declared.meta('content-language'),
    header,
    declared.meta('og:locale', 'language', 'dc.language'),
    declared.property('inLanguage'),
    tree.attribute(tree.byTag(Tag.Body)[0], 'lang'),
  ];
  return tags.find((tag) => tag !== undefined && primaryLanguage(tag) !== undefined)?.trim();
}

/** The declared language's two-letter code, unless the script of the text refutes it; else the detected one. */
export function readLanguage(tag: string | undefined, blocks: readonly VisibleBlock[]): string | undefined {
  const stated = tag === undefined ? undefined : primaryLanguage(tag);
  const sample = sampleOf(blocks);
  if (stated === undefined) return detectLanguage(sample);
  // Templates come with `lang="en"`, and many sites never change it.
  return stated === 'en' ? (eastAsianLanguage(sample, 0.5) ?? stated) : stated;
}

/** The language of a text, if there is enough of it to tell. */
export function detectLanguage(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH * 2);
  const eastAsian = eastAsianLanguage(sample, 0.15);
  if (eastAsian !== undefined || sample.length < MIN_DETECTABLE_LENGTH) return eastAsian;
  const words = sample.length / 6;
  const evident = FUNCTION_WORDS.find(([, pattern]) => count(sample, pattern) >= Math.max(2, words * 0.05));
  return evident?.[0] ?? primaryLanguage(loadPackage<typeof Franc>('franc-min').franc(sample));
}

function eastAsianLanguage(sample: string, minShare: number): string | undefined {
  if (!/[\u3040-\ud7a3]/.test(sample)) return undefined;
  const kana = count(sample, /[ぁ-んァ-ヶ]/g);
  const hangul = count(sample, /[가-힣]/g);
  const han = count(sample, /[\u4e00-\u9fff]/g);
  if (kana + hangul + han < (kana + hangul + han + count(sample, /[A-Za-z]/g)) * minShare) return undefined;
  if (hangul > kana && hangul > han / 2) return 'ko';
  if (kana > han / 20) return 'ja';
  return han > 0 ? 'zh' : undefined;
}

function primaryLanguage(tag: string): string | undefined {
  const code = LANGUAGE_TAG.exec(tag)?.[1].toLowerCase();
  if (code === undefined || NO_LANGUAGE.has(code)) return undefined;
  return CORRECTIONS.get(code) ?? (code.length === 2 ? code : new Intl.Locale(code).language);
}

/** The start of the main content's prose, or of any text if there is none. */
function sampleOf(blocks: readonly VisibleBlock[]): string {
  const filters = [
    ({ main, text }: VisibleBlock): boolean => main && text.length > MIN_DETECTABLE_LENGTH,
    (): boolean => true,
  ];
  let sample = '';
  for (const accepts of filters) {
    for (let index = 0; index < blocks.length && sample.length < SAMPLE_LENGTH; index++) {
      if (accepts(blocks[index])) sample += `${blocks[index].text.slice(0, SAMPLE_LENGTH / 2)} `;
    }
    if (sample.length > MIN_DETECTABLE_LENGTH * 2) break;
  }
  return sample;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
