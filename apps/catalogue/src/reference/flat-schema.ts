import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { entriesAt, namesIn, referredName } from '@opgate/openapi';
import type { SchemaView } from '../schemas/schema-view';

/** A schema joined with its `$ref` and `allOf` parts: near enough for a reader, not for a validator. */
export interface FlatSchema {
  keywords: JsonObject;
  fields: Map<string, Json>;
  required: Set<string>;
  choices: Json[];
  /** The definitions that it is made of. */
  names: string[];
}

export function flatten(view: SchemaView, schema: Json | undefined): FlatSchema {
  const flat: FlatSchema = {
    keywords: {},
    fields: new Map(),
    required: new Set(),
    choices: [],
    names: [],
  };
  const parts = new Set([schema]);
  for (const part of parts) {
    if (!isJsonObject(part)) continue;
    flat.keywords = { ...part, ...flat.keywords };
    for (const [name, field] of entriesAt(part, 'properties')) {
      const earlier = flat.fields.get(name);
      flat.fields.set(name, earlier === undefined ? field : { allOf: [earlier, field] });
    }
    for (const name of namesIn(part.required)) flat.required.add(name);
    if (flat.choices.length === 0) flat.choices = [part.oneOf ?? part.anyOf ?? []].flat();
    for (const other of [part.allOf ?? []].flat()) parts.add(other);
    const name = referredName(part);
    if (name === undefined) continue;
    flat.names.push(name);
    parts.add(view.definition(name).schema);
  }
  return flat;
}

/** The types that a schema states or implies, without its choices'. */
export function typesOf({ keywords, fields }: FlatSchema): string[] {
  const { type, items, format } = keywords;
  if (format === 'binary') return ['file'];
  if (type !== undefined) return namesIn([type].flat());
  if (fields.size > 0) return ['object'];
  return items ? ['array'] : [];
}
