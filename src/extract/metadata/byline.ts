import { findDates } from './date-text.js';

const either = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const VERBS = either(`written posted published submitted created authored reported started asked story article post
  words text geschrieben verfasst veröffentlicht gepostet erstellt eingestellt publiziert (?:gast|blog)?beitrag artikel
  kolumne kommentar bericht interview essay écrit publié rédigé posté escrito publicado`);
const PREPOSITIONS = either('by von par por door przez');
const NOUNS = either(String.raw`authors?(?:\(s\))? autor(?:in|en|innen|\(en\)|[/*:]in|a)? verfasser(?:in)? auteure?`);
const WEAK_NOUNS = either(String.raw`text(?:\sund\s\w+)? writer redaktion`);
const CJK_NOUNS = either(
  '(?:取材[・･]?)?文(?:責|・写真)? 著者 筆者 執筆者? 投稿者 作者 作成者 ライター 記者 记者 责任编辑 글',
);

/** What opens a byline and nothing else: "Written by", "Autorin:", "文＝". */
const SURE_OPENER = `(?:(?:eine? |blog )?${VERBS} ${PREPOSITIONS}(?: ?:|\\b)|${NOUNS} ?:|${CJK_NOUNS} ?[:：=＝/／・])`;
const OPENER = `(?:${SURE_OPENER}|${PREPOSITIONS}(?: ?:|(?= |$))|${WEAK_NOUNS} ?:|${NOUNS}(?= |$))`;
const BOX_HEADING =
  '(?:about(?: the author)?|über(?: den autor| die autorin)?|(?:view )?(?:all|more) \\w+ by):?(?= |$)';

const LEADING_OPENERS = new RegExp(`^(?:[ |·•—–/&@-]|${OPENER}|${BOX_HEADING})+`, 'i');
const OPENS_LINE = new RegExp(`^${SURE_OPENER}`, 'i');
const OPENER_IN_LINE = new RegExp(
  `(?:^|[|·•⋅/(（【—–-] ?|(?:\\d|Uhr|[日)）]|\\d ?[ap]m)[,.]? )${OPENER}| ${SURE_OPENER}`,
  'i',
);
const SOMEONE_ELSE =
  /\b(?:last|latest|letzter|photos?|fotos?|images?|bild|reviewed|edited|checked|sponsored)(?: (?:post|reply|beitrag))?(?: by| von)?[ :|]*$/i;

/** What ends the names: a separator, or the words that introduce something else. */
const ENDERS = [
  /[|｜·•⋅●►→»(（[【<]|\s[-–—/]+(?:\s|$)|\s[@\d]|^(?:copyright|©)|\s\S+:/,
  /\s(?:on|am|[iI]n|at|um|vom|à|unter|under|aus|from)(?:\s|$)|(?<= \S{1,40})\s(?:for|für|le|el)(?:\s|$)(?![A-Z]\w+$)/,
  /\s(?:last |zuletzt )?(?:updated?|published|posted|reviewed|edited|veröffentlicht|aktualisiert|follow|share|view)\b/i,
  /(?:^|\s)(?:(?:Mon|Tues?|Wed|Thu|Fri|Sat|Sun)[.,]? +$|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day, *$)/,
  /\s(?:写真|撮影|編集)/,
];
const JOBS = either(String.raw`editor writer reporter correspondent contributor columnist journalist manager director
  founder ceo cto president analyst specialist expert professor head senior staff representative university ph\.?d m\.d`);
const ROLE = new RegExp(`\\b${JOBS}\\b|redakt|korrespondent|leiter`, 'i');
const ABBREVIATION = /^[A-Z]{2,5}\b/;
/** What templates put where a name should be, and the words of the links and labels around a byline. */
const PLACEHOLDER = new RegExp(
  `^${either(String.raw`unknown anonym\w* unbekannt none null undefined n/a name super.user user guest gast publisher
    home profile? follow more mehr share contact kontakt e-?mail website autoreninfo
    twitter facebook linkedin instagram youtube bluesky github
    log.?in\b.* sign(?:.in|.up)? register\b.* anmelden account (?:benutzer|user)name
    stand in of on am posted published updated`)}$`,
  'i',
);
const ADDRESS_OR_TEMPLATE = /^(?:www\.|\S*\/\/|\S+@\S+\.\w+$|\{\{|%\w+%)/;
const PARTICLE = new RegExp(
  `^${either('y e with mit von van de der den del della di da dos du la le zu ten ter al el bin of the')}$`,
);

const MAX_NAMES_LENGTH = 200;

/** The name or names in a byline, without its opening words, its date or anyone's job. */
export function namesIn(byline: string): string | undefined {
  let text = byline.slice(0, MAX_NAMES_LENGTH * 2).replace(LEADING_OPENERS, '');
  if (byline.startsWith('/') || ADDRESS_OR_TEMPLATE.test(text)) return undefined;
  text = text.slice(0, findDates(text, false)[0]?.start);
  for (const ender of ENDERS) text = text.slice(0, ender.exec(text)?.index);
  const parts = text.split(/ ?, /);
  const isTitle = (part: string): boolean => ROLE.test(part) || (ABBREVIATION.test(part) && /[a-z]/.test(parts[0]));
  const title = parts.findIndex((part, index) => index > 0 && isTitle(part));
  const names = (title < 0 ? parts : parts.slice(0, title))
    .join(', ')
    .replace(/[\s,;:*)）】]+$|(?<=\p{Ll}{3})\.$/u, '');
  const fits = names.length > 1 && names.length <= MAX_NAMES_LENGTH;
  return fits && /\p{L}/u.test(names) && !PLACEHOLDER.test(names) ? names : undefined;
}

/** Whether a line can only be a byline, wherever it stands. */
export function opensAsByline(line: string): boolean {
  return OPENS_LINE.test(line);
}

export function hasOpener(line: string): boolean {
  return OPENER_IN_LINE.test(line);
}

/** Whether the words ahead of a name make it a photographer's, a reviewer's or the last poster's. */
export function creditsSomeoneElse(words: string): boolean {
  return SOMEONE_ELSE.test(words);
}

/** The names in a line of text, if it is worded as a byline. */
export function namesAfterOpener(line: string): string | undefined {
  const opener = OPENER_IN_LINE.exec(line);
  if (opener === null || creditsSomeoneElse(line.slice(0, opener.index))) return undefined;
  const rest = line.slice(opener.index + opener[0].length);
  const names = namesIn(rest);
  if (names === undefined || looksLikeNames(names)) return names;
  // "By" and "Von" also open sentences, so a name in lower case must be one word, and end the line or have a date.
  return !names.includes(' ') && (rest.trim() === names || /\d{4}/.test(line)) ? names : undefined;
}

/** Whether a text is capitalised as names are, or is short and in a script without capitals. */
export function looksLikeNames(text: string): boolean {
  return text.split(/[,;] | (?:and|und|et|&) /i).every((person) => {
    const words = person.split(' ');
    if (words.length > 5 || person.length > 40 || /[!?。、]/.test(person)) return false;
    return words.every((word) => !/^\p{Ll}/u.test(word) || PARTICLE.test(word));
  });
}
