import type { Tree } from '../../html/tree.js';
import { looksLikeNames, namesAfterOpener, namesIn } from './byline.js';
import type { Declarations } from './declarations.js';
import { declaredLine, toLine } from './line.js';
import type { Site } from './site.js';
import type { Surroundings } from './surroundings.js';

interface Candidate {
  names: string;
  /** Lower is better: the distance from the headline, adjusted by how the names were found. */
  rank: number;
}

const AUTHOR_TAGS = `citation_author author article:author og:article:author dc.creator dcterms.creator parsely-author
  sailthru.author byl article:author_name og:author authors cxenseparse:author`.split(/\s+/);
const AUTHOR_LABEL =
  /author(?!i[tz])|autor(?![a-df-hj-z])|byline|by-line|writer|verfasser|auteur|\bfn\b|username|posted-?by|creator/i;
const NOT_A_NAME_LABEL =
  /avatar|image|photo|img|descr|[-_]bio\b|job|role|position|social|date|label|prefix|credit|caption/i;
const MAX_BYLINE_LENGTH = 200;

/** The people who wrote a page; failing that, the organisation that it declares as its author. */
export function readAuthor(tree: Tree, declared: Declarations, site: Site, around: Surroundings): string | undefined {
  const stated = statedAuthors(declared);
  const isPerson = (names: string): boolean => names.includes(' ') && looksLikeNames(names) && !site.resembles(names);
  return stated.find(isPerson) ?? shownAuthor(tree, around, stated) ?? stated[0];
}

function statedAuthors(declared: Declarations): string[] {
  const lists = [
    ...declared.subjects.map(({ data }) => declared.names(data.author ?? data.creator)),
    ...AUTHOR_TAGS.map((name) =>
      name === 'citation_author' ? declared.metas(name).map(givenNameFirst) : declared.metas(name),
    ),
    declared
      .meta('twitter:label1')
      ?.match(/^(?:written by|verfasst von|geschrieben von|écrit par|escrito por|執筆者)$/i)
      ? declared.metas('twitter:data1')
      : [],
  ];
  return lists.map((list) => [...new Set(list.flatMap((text) => namesIn(text) ?? []))].join(', ')).filter(Boolean);
}

function givenNameFirst(name: string): string {
  return name.replace(/^([^,]+), ?([^,]+)$/, '$2 $1');
}

function shownAuthor(tree: Tree, around: Surroundings, stated: string[]): string | undefined {
  const candidates = [...markedAuthors(tree, around), ...wordedAuthors(around)];
  const shown = candidates.sort((one, other) => one.rank - other.rank)[0]?.names;
  return stated.length > 0 && shown !== undefined && !looksLikeNames(shown) ? undefined : shown;
}

function markedAuthors(tree: Tree, around: Surroundings): Candidate[] {
  const marked = around.elements.filter(({ label }) => AUTHOR_LABEL.test(label) && !NOT_A_NAME_LABEL.test(label));
  return marked.flatMap(({ node, label, distance }) => {
    if (tree.ends[node] - node > 60 || around.isElsewhere(node)) return [];
    const text = around.textOf(node) || declaredLine(tree.attribute(node, 'content'));
    const names = namesAfterOpener(text) ?? namesIn(text);
    if (names === undefined || !(looksLikeNames(names) || names.split(' ').length <= 2)) return [];
    const isInnermost = !marked.some((other) => other.node > node && other.node < tree.ends[node]);
    return [{ names, rank: distance + (isInnermost ? 0 : 2) - (/name|\bfn\b/i.test(label) ? 1 : 0) }];
  });
}

function wordedAuthors(around: Surroundings): Candidate[] {
  return around.lines.flatMap(({ text, node, distance }) => {
    if (text.length > MAX_BYLINE_LENGTH) return [];
    const names = namesAfterOpener(toLine(text.replaceAll('\n', ' | ')));
    return names === undefined || around.isElsewhere(node) ? [] : [{ names, rank: distance - 1.5 }];
  });
}
