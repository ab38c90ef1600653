import type * as Chardet from 'chardet';
import { loadPackage } from '../on-demand.js';
import { decodeAs, encodingOf } from './legacy.js';

const SAMPLE_BYTES = 16_384;
const MAX_RUN_BYTES = 2048;
const LESS_THAN = 0x3c;
const GREATER_THAN = 0x3e;
const ESCAPE = 0x1b;

const MULTI_BYTE = new Set(['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'shift_jis']);
const LATIN = /^(?:windows-125[02478]|iso-8859-(?:[234]|1[03-6])|macintosh)$/;
const UNREADABLE = /[\uFFFD\u0080-\u009f\ue000-\uf8ff]/g;
const NOT_ASCII = /[^\0-\x7f]/g;

/** These settle the matter on samples that are too short for chardet's statistics. */
const COMMON_CHARACTERS: [string, RegExp][] = [
  ['shift_jis', /[ぁ-んァ-ヶー、。]/g],
  ['euc-jp', /[ぁ-んァ-ヶー、。]/g],
  ['euc-kr', /[이다는의에을를가하고지서한로기은도사리자시니대어나있것수해정인으게일그요습합]/g],
  [
    'gbk',
    /[，。的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用]/g,
  ],
  [
    'big5',
    /[，。的一是不了在人有我他這個們中來上大為和國地到以說時要就出會可也你對生能而子那得於著下自之年過發後作裡用]/g,
  ],
];
const MIN_COMMON_SHARE = 0.15;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** UTF-16 without a byte order mark shows in its ASCII characters, whose high bytes are zero. */
export function detectUtf16(bytes: Buffer): string | undefined {
  const pairs = Math.min(bytes.length, 1024) >> 1;
  let little = 0;
  let big = 0;
  for (let at = 0; at < pairs * 2; at += 2) {
    if (bytes[at] !== 0 && bytes[at + 1] === 0) little++;
    else if (bytes[at] === 0 && bytes[at + 1] !== 0) big++;
  }
  if (Math.max(little, big) < Math.max(2, pairs / 8, Math.min(little, big) * 5)) return undefined;
  return little > big ? 'utf-16le' : 'utf-16be';
}

/** Whether seven-bit text shifts into JIS X 0208. */
export function hasJisEscapes(bytes: Buffer): boolean {
  return bytes.includes(ESCAPE) && (bytes.includes('\x1b$B') || bytes.includes('\x1b$@'));
}

/** The runs between angle brackets that hold a high byte. Markup and scripts would drown the statistics. */
export function sampleText(bytes: Buffer): Buffer {
  const runs: Buffer[] = [];
  const isEdge = (at: number): boolean => bytes[at] === LESS_THAN || bytes[at] === GREATER_THAN;
  let size = 0;
  let taken = 0;
  for (let at = 0; at < bytes.length && size < SAMPLE_BYTES; at++) {
    if (bytes[at] < 0x80) continue;
    let start = at;
    while (start > taken && at - start < 200 && !isEdge(start - 1)) start--;
    let lastHigh = at;
    for (; at < bytes.length && !isEdge(at) && at - lastHigh < 200 && at - start < SAMPLE_BYTES; at++) {
      if (bytes[at] >= 0x80) lastHigh = at;
      // No trail byte is as low as a space, so a cut here splits no character.
      else if (bytes[at] <= 0x20 && at - start > MAX_RUN_BYTES) break;
    }
    runs.push(bytes.subarray(start, at), Buffer.from(' '));
    size += at - start + 1;
    taken = at;
  }
  return Buffer.concat(runs);
}

/** Whether a sample reads as text in an encoding. A few bad characters are forgiven. */
export function isPlausible(sample: Buffer, encoding: string): boolean {
  if (encoding === 'iso-2022-jp' || encoding.startsWith('utf-')) return false;
  const text = decodeAs(sample, encoding);
  const foreign = count(text, NOT_ASCII);
  if (count(text, UNREADABLE) > foreign * 0.05 + (foreign > 10 ? 1 : 0)) return false;
  // Latin alphabets scatter their accented letters, whereas other scripts misread as Latin come in runs.
  if (LATIN.test(encoding)) return count(text, /[\u00a1-\u02ff\u201a](?=[^\0-\x7f\u00a0]{2})/g) <= foreign * 0.2;
  // EUC or Cyrillic misread as Shift_JIS is mostly half-width katakana, with no hiragana between.
  if (
    encoding === 'shift_jis' &&
    !/[ぁ-ん]/.test(text) &&
    count(text, /[\uff61-\uff9f]/g) > Math.max(40, foreign * 0.4)
  ) {
    return false;
  }
  // Western text misread as anything else has single strange letters inside its words.
  return count(text, /[a-z][^\0-\x7f\P{L}][a-z]/gu) <= foreign * 0.25;
}

/** The likeliest legacy encoding of a sample. */
export function detectLegacy(sample: Buffer): string {
  const eastAsian = detectByCommonCharacters(sample);
  if (eastAsian !== undefined) return eastAsian;
  const guesses = loadPackage<typeof Chardet>('chardet')
    .analyse(sample)
    .map(({ name, confidence }) => ({ encoding: encodingOf(name) ?? 'utf-8', confidence }))
    .filter(({ encoding }) => isPlausible(sample, encoding));
  if (!isPlausible(sample, 'windows-1252')) return guesses[0]?.encoding ?? 'windows-1252';
  // The web's default stands unless the evidence against it is good.
  const isConvincing = guesses[0]?.confidence > (MULTI_BYTE.has(guesses[0]?.encoding) ? 50 : 20);
  return isConvincing ? guesses[0].encoding : 'windows-1252';
}

/** The East Asian encoding in which a sample is richest in its language's commonest characters, if any is rich. */
function detectByCommonCharacters(sample: Buffer): string | undefined {
  let best: string | undefined;
  let bestShare = MIN_COMMON_SHARE;
  for (const [encoding, common] of COMMON_CHARACTERS) {
    const text = decodeAs(sample, encoding);
    const foreign = count(text, NOT_ASCII);
    const hits = count(text, common);
    if (hits < 2 || hits / foreign <= bestShare || count(text, UNREADABLE) > foreign * 0.02) continue;
    best = encoding;
    bestShare = hits / foreign;
  }
  return best;
}
