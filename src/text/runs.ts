/** Character classes, as bits. Scripts without case count as both cases, and combining marks go with anything. */
const UPPER = 1;
const LOWER = 2;
const LETTER = UPPER | LOWER;
const DIGIT = 4;
const SPACE = 8;
const NEWLINE = 16;
const SYMBOL = 32;

const classPatterns: [RegExp, number][] = [
  [/[\r\n]/, NEWLINE],
  [/\s/, SPACE],
  [/[a-z]/, LOWER],
  [/[A-Z]/, UPPER],
  [/\d/, DIGIT],
  [/[\0-~]/, SYMBOL],
  [/\p{Ll}/u, LOWER],
  [/[\p{Lu}\p{Lt}]/u, UPPER],
  [/\p{L}/u, LETTER],
  [/\p{M}/u, LETTER | SYMBOL],
  [/\p{N}/u, DIGIT],
];

const MAX_DIGITS = 3;
const contraction = /^'(?:[stmd]|re|ve|ll)/i;

/** Filled as characters are met: testing all of Unicode would take longer than most runs of the program. */
const knownClasses = new Uint8Array(0x110000);

function learnClass(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  knownClasses[codePoint] = classPatterns.find(([pattern]) => pattern.test(character))?.[1] ?? SYMBOL;
  return knownClasses[codePoint];
}

function widthOf(leadByte: number): number {
  return leadByte < 0x80 ? 1 : leadByte < 0xe0 ? 2 : leadByte < 0xf0 ? 3 : 4;
}

export function codePointAt(bytes: Uint8Array, at: number): number {
  const width = widthOf(bytes[at]);
  if (width === 1) return bytes[at];
  let codePoint = bytes[at] & (0x7f >> width);
  for (let next = 1; next < width; next++) codePoint = (codePoint << 6) | (bytes[at + next] & 0x3f);
  return codePoint;
}

function classAt(bytes: Uint8Array, at: number): number {
  if (at >= bytes.length) return 0;
  const codePoint = bytes[at] < 0x80 ? bytes[at] : codePointAt(bytes, at);
  return knownClasses[codePoint] || learnClass(codePoint);
}

function skip(bytes: Uint8Array, start: number, classes: number): number {
  let at = start;
  while (classAt(bytes, at) & classes) at += widthOf(bytes[at]);
  return at;
}

function wordEnd(bytes: Uint8Array, start: number): number {
  const end = skip(bytes, skip(bytes, start, UPPER), LOWER);
  if (bytes[end] !== 0x27) return end;
  return end + (contraction.exec(String.fromCharCode(...bytes.subarray(end, end + 3)))?.[0].length ?? 0);
}

function numberEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  for (let digits = 0; digits < MAX_DIGITS && classAt(bytes, at) === DIGIT; digits++) at += widthOf(bytes[at]);
  return at;
}

function symbolsEnd(bytes: Uint8Array, start: number): number {
  return skip(bytes, skip(bytes, start, SYMBOL), NEWLINE);
}

/** White space ends with its last line break; without one, its last character goes to what follows. */
function blankEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  let last = start;
  let afterBreak = 0;
  for (let found = classAt(bytes, at); found & (SPACE | NEWLINE); found = classAt(bytes, at)) {
    last = at;
    at += widthOf(bytes[at]);
    if (found === NEWLINE) afterBreak = at;
  }
  return afterBreak || (at < bytes.length && last > start ? last : at);
}

/**
 * The end of the run of one character class that starts at `start` in UTF-8 text. A tokenizer cuts text the
 * same way before it merges bytes, so no token crosses the end of a run.
 */
export function runEnd(bytes: Uint8Array, start: number): number {
  const first = classAt(bytes, start);
  if (first & LETTER) return wordEnd(bytes, start);
  if (first === DIGIT) return numberEnd(bytes, start);
  if (first === NEWLINE) return blankEnd(bytes, start);
  const next = start + widthOf(bytes[start]);
  const second = classAt(bytes, next);
  if (second & LETTER) return wordEnd(bytes, next);
  if (first === SYMBOL || (bytes[start] === 0x20 && second === SYMBOL)) return symbolsEnd(bytes, next);
  return blankEnd(bytes, start);
}
