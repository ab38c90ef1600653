import { decodeHTML } from 'entities/decode';
import { Tag } from '../../html/tag.js';
import type { Tree } from '../../html/tree.js';

/** One object of a page's JSON-LD. Its values are the page's own: check their types, and do not recurse into them. */
export interface Entity {
  /** Without the vocabulary's prefix: `Article`, not `https://schema.org/Article`. */
  types: string[];
  data: Record<string, unknown>;
  /** The entity that holds this one, and under which property. Null at the top level and in `@graph`. */
  parent: Entity | null;
  key: string | null;
}

const MAX_ENTITIES = 10_000;
const MAX_DEPTH = 32;
const MAX_CHARACTERS = 4_000_000;

/** A string, a comment, a trailing comma, or the gap between two objects that stand side by side. */
const REPAIRABLE = /"[^"\\]*(?:\\[\s\S]?[^"\\]*)*(?:"|$)|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|,\s*(?=[\]},])|\}\s*;?(?=\{)/g;

/** Every object in a page's JSON-LD, nested ones too, in document order. A script that cannot be read is skipped. */
export function readJsonLd(tree: Tree): Entity[] {
  const entities: Entity[] = [];
  let characters = 0;
  for (const script of tree.byTag(Tag.Script)) {
    if (!tree.attribute(script, 'type')?.toLowerCase().includes('ld+json')) continue;
    const source = tree.textContent(script);
    if (characters + source.length > MAX_CHARACTERS) continue;
    // A script costs at least an exception or two, however short it is.
    characters += Math.max(source.length, 1000);
    collect(parseLeniently(source), null, null, 0, entities);
  }
  return entities;
}

function parseLeniently(source: string): unknown {
  const parsed = parse(source);
  if (parsed !== undefined) return parsed;
  const json = source.includes('"') ? source : decodeHTML(source);
  const start = json.indexOf('{');
  const end = json.lastIndexOf('}') + 1;
  if (start < 0) return undefined;
  // Twice, since a comment may hide that a comma is the last.
  return parse(`[${json.slice(start, end).replace(REPAIRABLE, repair).replace(REPAIRABLE, repair)}]`);
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function repair(token: string): string {
  if (token[0] === '}') return '},';
  if (token[0] !== '"') return '';
  return token.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|\\|[^ -\uffff]/g, (found) => {
    if (found.length > 1) return found;
    return found === '\\' ? '' : JSON.stringify(found).slice(1, -1);
  });
}

function collect(value: unknown, parent: Entity | null, key: string | null, depth: number, into: Entity[]): void {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH || into.length >= MAX_ENTITIES) return;
  if (Array.isArray(value)) {
    for (const item of value) collect(item, parent, key, depth + 1, into);
    return;
  }
  const data = value as Record<string, unknown>;
  const entity = { types: typesOf(data['@type']), data, parent, key };
  if (entity.types.length > 0 || !('@graph' in data)) into.push(entity);
  for (const property in data) {
    if (property === '@graph') collect(data[property], parent, key, depth + 1, into);
    else if (property !== '@context') collect(data[property], entity, property, depth + 1, into);
  }
}

function typesOf(value: unknown): string[] {
  const names = (Array.isArray(value) ? value : [value]).filter((name) => typeof name === 'string');
  return names.map((name) => name.slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':')) + 1));
}
