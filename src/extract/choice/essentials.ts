import type { Entity } from '../metadata/json-ld.js';
import type { Survey } from '../model/survey.js';
import type { PageKind } from '../model/token-model.js';
import { type Choice, Part } from './choice.js';

export function keepEssentials(_page: Survey, _kind: PageKind, { parts, headline }: Choice, _entities: Entity[]): void {
  if (headline >= 0) parts[headline] ||= Part.Furniture;
}
