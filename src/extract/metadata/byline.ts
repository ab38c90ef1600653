import { findDates } from './date-text.js';

const VERBS =
  'written|posted|published|submitted|created|authored|reported|story|article|words|text|geschrieben|verfasst|veröffentlicht|gepostet|erstellt|eingestellt|publiziert|(?:ein )?(?:gast)?(?:beitrag|artikel|kommentar|bericht|interview)|écrit|publié|rédigé|posté|escrito|publicado';
const PREPOSITIONS = 'by|von|par|por|door|przez';
const NOUNS = 'authors?(?:\\(s\\))?|autor(?:in|en|innen|\\(en\\)|/in|a)?|verfasser(?:in)?|auteure?|text|writer';
const CJK_NOUNS = '(?:取材[・･]?)?文(?:責|・写真)?|著者|筆者|執筆者?|投稿者|作者|作成者|ライター|記者|记者|글';

/** What opens a byline: "By", "Geschrieben von", "Autor:", "文＝". */
const OPENER = `(?:(?:(?:${VERBS}) )?(?:${PREPOSITIONS})(?: ?: ?| )|(?:${NOUNS}) ?: ?|(?:${CJK_NOUNS}) ?[:：=＝/／・] ?)`;
const LEADING_OPENER = new RegExp(
  `^(?:${OPENER}|(?:about(?: the author)?|über(?: den autor| die autorin)?|(?:view )?(?:all|more) (?:posts|articles) by|${NOUNS}):? )+`,
  'i',
);
const OPENER_IN_LINE = new RegExp(
  `(?:^|[|·•/(（【—–] ?|(?<=\\d|Uhr|[ap]m)[,.]? (?:- )?|(?= (?:${VERBS}) ))${' ?'}${OPENER}`,
  'i',
);

/** What ends the names: a separator, a date, or the words that introduce something else. */
const ENDER =
  /[|｜·•●►»(（[【<]|\s[-–—/]+(?:\s|$)|[—;:]\s*$|\s@|,?\s(?:on|am|in|at|um|vom|le|el|for|für|unter|under|aus|from)(?:\s|$)|\s(?:[Ll]ast |[Zz]uletzt )?(?:[Uu]pdated?|[Pp]ublished|[Pp]osted|[Rr]eviewed|[Ee]dited|[Vv]eröffentlicht|[Aa]ktualisiert|Fotos?|Photos?|Bild(?:er)?|Datum|Date|Follow|Share)\b|\s\d|\s(?:写真|撮影|編集)/;
const ROLE =
  /\b(?:editor|writer|reporter|correspondent|contributor|columnist|journalist|manager|director|founder|ceo|cto|president|analyst|specialist|expert|professor|head of|senior|staff|ph\.?d|m\.?d|cfp|cpa|mba|rdn?|msc?|mph)\b|redakt(?:eur|or)|korrespondent|leiter/i;
const PLACEHOLDER =
  /^(?:unknown|anonym\w*|unbekannt|none|null|undefined|n\/a|authors?|autor(?:in|en)?|by|von|the author|name|super user|user|guest|gast|home|profile?|follow|more|mehr|share|about|contact|kontakt|e-?mail|website|twitter|facebook|linkedin|instagram)$/i;
const PARTICLES =
  /^(?:and|und|et|y|e|&|with|mit|von|van|de|der|den|del|della|di|da|dos|du|la|le|zu|ten|ter|al|el|bin|of|the)$/;

const MAX_NAMES_LENGTH = 120;

/** The name or names in a byline, without its opening word, its date or anyone's job. */
export function namesIn(byline: string): string | undefined {
  if (/^(?:https?:|\/|www\.)|\{\{|%\w+%|^\S+@\S+\.\w+$/.test(byline)) return undefined;
  let text = byline
    .slice(0, 300)
    .replace(/^[\s|·•—–/-]+/, '')
    .replace(LEADING_OPENER, '')
    .replace(/^[\s|@]+/, '');
  text = text.slice(0, findDates(text, false)[0]?.start);
  text = text.slice(0, ENDER.exec(text)?.index);
  const parts = text.split(/ ?, /);
  const role = parts.findIndex((part, index) => index > 0 && ROLE.test(part));
  const names = parts
    .slice(0, role < 0 ? undefined : role)
    .join(', ')
    .replace(/[\s,;:)）】]+$|(?<=\p{Ll}{3})\.$/u, '');
  const isName =
    /\p{L}/u.test(names) && names.length > 1 && names.length <= MAX_NAMES_LENGTH && !PLACEHOLDER.test(names);
  return isName ? names : undefined;
}

/** The names in a line of text, if it is worded as a byline. */
export function namesAfterOpener(line: string): string | undefined {
  const opener = OPENER_IN_LINE.exec(line);
  if (opener === null) return undefined;
  const names = namesIn(line.slice(opener.index + opener[0].length));
  if (names === undefined) return undefined;
  // "By" and "Von" also open sentences, so on their own they need a name that looks like one.
  const isBare = opener.index === 0 && /^\w+ $/.test(opener[0]) && !/\d{4}/.test(line);
  return looksLikeNames(names) || (!isBare && !names.includes(' ')) ? names : undefined;
}

/** Whether a text is capitalised as names are, or is short and in a script without capitals. */
export function looksLikeNames(text: string): boolean {
  const people = text.split(/, | (?:and|und|et|&) /);
  return people.every((person) => {
    const words = person.split(' ');
    return (
      words.length <= 5 &&
      person.length <= 40 &&
      !/[!?。]/.test(person) &&
      words.every((word) => !/^\p{Ll}/u.test(word) || PARTICLES.test(word))
    );
  });
}
