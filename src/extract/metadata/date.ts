import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';
import { calendarDate, daysBetween, findDates, parseDate } from './date-text.js';
import { type Declarations, textOf } from './declarations.js';
import { END_DISTANCE, FAR_DISTANCE, labelOf, type Surroundings } from './surroundings.js';
import type { VisibleBlock } from './visible-block.js';

export interface DateSources {
  tree: Tree;
  declared: Declarations;
  around: Surroundings;
  blocks: readonly VisibleBlock[];
  url: URL | undefined;
  /** Whether 3/4/2020 is in March. */
  monthFirst: boolean;
}

interface Candidate {
  date: string;
  /** Lower is better: the distance from the headline, adjusted by what the page calls the date. */
  rank: number;
}

const PUBLISHED_TAGS = `article:published_time og:article:published_time og:published_time article:published
  article.published datepublished citation_publication_date citation_date citation_online_date dcterms.issued
  dc.date.issued dcterms.created dc.date.created parsely-pub-date sailthru.date pubdate publishdate publish-date
  publish_date published_time published-date published_date published_at publication_date publication-date
  og:pubdate og:publish_date cxenseparse:recs:publishtime cxenseparse:publishtime bt:pubdate originalpublicationdate
  prism.publicationdate`.split(/\s+/);
/** These hold the date of publication on some sites, and of the last change on others. */
const VAGUE_TAGS = ['date', 'dc.date', 'dcterms.date', 'created', 'datecreated', 'creation_date', 'uploaddate'];
const MODIFIED_TAGS = ['article:modified_time', 'og:updated_time', 'datemodified', 'dcterms.modified', 'last-modified'];

const PUBLISHED_WORDS =
  /publi|posted|written|created|veröffentlich|erstellt|erschienen|geschrieben|verfasst|gepostet|datum|公開|投稿|掲載|配信|作成|発表|発行|发布|发表|입력|등록|작성/i;
const MODIFIED_WORDS =
  /updat|modifi|revis|edited|reviewed|aktualis|geändert|änderung|bearbeitet|überarbeitet|\bstand\b|mis à jour|actualiz|aggiorn|更新|改訂|修正|수정/i;
const DATE_LABEL = /date|time|publish|posted|datum|created/i;

const MAX_DATELINE_LENGTH = 160;
const MODIFIED_PENALTY = 30;
const SENTENCE_PENALTY = 24;
const CLOSE_RANK = 12;

/** The date of publication. A page that gives only the date of its last change gets that. */
export function readDate(sources: DateSources): string | undefined {
  const { declared, monthFirst } = sources;
  const firstDated = (values: (string | undefined)[]): string | undefined =>
    values.find((value) => parseDate(value, monthFirst) !== undefined);
  const tagged = (names: string[]): (string | undefined)[] => names.map((name) => declared.meta(name));

  const published = firstDated([
    ...declared.subjects.map(({ data }) => textOf(data.datePublished)),
    ...tagged(PUBLISHED_TAGS),
    declared.property('dateCreated'),
  ]);
  if (published !== undefined) return inLocalTime(published, sources);

  const near = best(nearbyDates(sources));
  const inUrl = urlDate(sources.url);
  if (near !== undefined && near.rank <= CLOSE_RANK) return near.date;
  return (
    inUrl ??
    parseDate(firstDated(tagged(VAGUE_TAGS)), monthFirst) ??
    best([...(near ? [near] : []), ...distantDates(sources)])?.date ??
    parseDate(firstDated([declared.property('dateModified'), ...tagged(MODIFIED_TAGS)]), monthFirst)
  );
}

/** A time in UTC can fall on the day before or after the one that the page shows. */
function inLocalTime(value: string, sources: DateSources): string {
  const date = parseDate(value, sources.monthFirst) as string;
  if (!/[T ](?:0[0-7]|1[5-9]|2\d):[\d:.]+(?:Z|\+00:?00)$/.test(value)) return date;
  const shown = lineDates(sources).filter(({ rank }) => rank <= CLOSE_RANK);
  if (shown.some((candidate) => candidate.date === date)) return date;
  const isLate = !/[T ]0/.test(value);
  return shown.find((other) => daysBetween(other.date, date) === 1 && other.date > date === isLate)?.date ?? date;
}

function best(candidates: Candidate[]): Candidate | undefined {
  return candidates.toSorted((one, other) => one.rank - other.rank)[0];
}

function nearbyDates(sources: DateSources): Candidate[] {
  const marked = sources.around.elements
    .filter(({ label }) => DATE_LABEL.test(label))
    .flatMap(({ node, label, distance }) => elementDate(node, label, distance, sources));
  return [...marked, ...lineDates(sources)];
}

function lineDates(sources: DateSources): Candidate[] {
  return sources.around.lines.flatMap(({ text, node, distance }) => {
    const found = textDates(text, distance, sources.monthFirst);
    return found.length > 0 && sources.around.isElsewhere(node) ? [] : found;
  });
}

/** Dates anywhere else on the page count only if they are marked or labelled as its own. */
function distantDates(sources: DateSources): Candidate[] {
  const { tree, blocks, around, monthFirst } = sources;
  const times = tree.byTag(Tag.Time).slice(0, 20);
  const marked = times.flatMap((node) => elementDate(node, labelOf(tree, node), FAR_DISTANCE, sources));
  const labelled = blocks
    .slice(0, 2000)
    .filter(({ text }) => text.length < MAX_DATELINE_LENGTH && /\d\d/.test(text))
    .filter(({ text, node }) => (PUBLISHED_WORDS.test(text) || MODIFIED_WORDS.test(text)) && !around.isElsewhere(node))
    .flatMap(({ text }) => textDates(text, FAR_DISTANCE, monthFirst));
  // Several different dates are a list of other pages.
  return [marked, labelled].flatMap((found) => (new Set(found.map(({ date }) => date)).size > 2 ? [] : found));
}

function elementDate(node: number, label: string, distance: number, sources: DateSources): Candidate[] {
  const { tree, around, monthFirst } = sources;
  if (tree.ends[node] - node > 12) return [];
  const text = around.textOf(node);
  const value = tree.attribute(node, 'datetime') ?? tree.attribute(node, 'content') ?? tree.attribute(node, 'title');
  const date = parseDate(value, monthFirst);
  if ((date === undefined && text.length > MAX_DATELINE_LENGTH) || around.isElsewhere(node)) return [];

  const lead = `${textBefore(tree, node)} ${text.split(/\d/, 1)[0]}`;
  const isPublished = /publish|pubdate|created/i.test(label);
  const isModified = MODIFIED_WORDS.test(lead) || (!isPublished && /updated|modified/i.test(label));
  const rank = distance - 2 + (isModified ? MODIFIED_PENALTY : isPublished ? -6 : 0);
  return date === undefined ? textDates(text, rank, monthFirst) : [{ date, rank }];
}

/** The words just ahead of an element, which may say what kind of date it holds. */
function textBefore(tree: Tree, node: number): string {
  for (let at = node - 1; at > Math.max(0, node - 5); at--) {
    if (tree.tags[at] === Tag.Text && !tree.isBlank(at))
      return tree.text(at).trimEnd().slice(-25).replace(/^.*\d/s, '');
  }
  return '';
}

function textDates(text: string, distance: number, monthFirst: boolean): Candidate[] {
  const isLong = text.length > MAX_DATELINE_LENGTH;
  // A news report may open with its place and date.
  const dates = findDates(isLong ? text.slice(0, 50) : text, monthFirst);
  return dates
    .map(({ date, start, end }, index) => {
      const before = text.slice(Math.max(dates[index - 1]?.end ?? 0, start - 30), start);
      // Japanese puts the word after the date as often as before it.
      const after =
        /^[\d:： ()（）月火水木金土日時分]*([^\d ]{2})(?![日:：])/.exec(text.slice(end, end + 20))?.[1] ?? '';
      const words = PUBLISHED_WORDS.test(before) || MODIFIED_WORDS.test(before) ? before : after;
      if (MODIFIED_WORDS.test(words)) return { date, rank: distance + MODIFIED_PENALTY };
      if (PUBLISHED_WORDS.test(words)) return { date, rank: distance - 6 };
      const isSentence = isLong || (text.length > 60 && /[.!?。]$/.test(text));
      return { date, rank: distance + (isSentence ? SENTENCE_PENALTY : 0) };
    })
    .filter(({ rank }) => !isLong || rank < END_DISTANCE + SENTENCE_PENALTY);
}

function urlDate(url: URL | undefined): string | undefined {
  const match = /(?<![\da-z])((?:19|20)\d\d)(?:[/_-](\d\d?)[/_-](\d\d?)|(\d\d)(\d\d))(?!\d)/.exec(url?.pathname ?? '');
  return match ? calendarDate(+match[1], +(match[2] ?? match[4]), +(match[3] ?? match[5])) : undefined;
}
