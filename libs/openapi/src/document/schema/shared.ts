import { isJsonObject, type Json, type JsonObject, type JsonSchema } from '@opgate/contracts';
import { listOf, objectOf } from '../values';

export const DEFS = '#/$defs/';
export const COMBINERS = ['allOf', 'anyOf', 'oneOf'] as const;

/** Converted schemas, by the name after `#/$defs/`. */
export type SharedSchemas = ReadonlyMap<string, JsonSchema>;

export function isFileSchema({ format }: JsonObject): boolean {
  return format === 'binary';
}

export function targetOf({ $ref }: JsonObject, shared: SharedSchemas): JsonSchema | undefined {
  return typeof $ref === 'string' ? shared.get($ref.slice(DEFS.length)) : undefined;
}

/** The schemas that apply directly to the same value as this one. */
function partsOf(schema: JsonObject, shared: SharedSchemas): JsonObject[] {
  const parts = [targetOf(schema, shared), ...COMBINERS.flatMap((key) => listOf(schema[key]))];
  return parts.filter(isJsonObject);
}

/** A schema and all that describe the same value, through references and combinations. */
export function facetsOf(schema: Json | undefined, shared: SharedSchemas): JsonObject[] {
  const facets = new Set(isJsonObject(schema) ? [schema] : []);
  for (const facet of facets) for (const part of partsOf(facet, shared)) facets.add(part);
  return [...facets];
}

/** The top-level properties that any facet of a schema declares. */
export function fieldsOf(schema: Json | undefined, shared: SharedSchemas): [string, Json][] {
  return facetsOf(schema, shared).flatMap(({ properties }) => Object.entries(objectOf(properties)));
}

/**
 * Cuts each reference by which a schema comes to apply to the same value again, since validating
 * it would never end. Recursion through a property or an item is sound, and stays.
 */
export function cutLoops(shared: SharedSchemas, onCut: (name: string) => void): void {
  const finished = new Set<JsonObject>();
  const open = new Set<JsonObject>();
  // A stack of our own, because a chain of references has no limit on its length.
  const stack = [...shared.values()].filter(isJsonObject).reverse();
  for (let schema = stack.at(-1); schema; schema = stack.at(-1)) {
    if (finished.has(schema) || open.delete(schema)) {
      finished.add(schema);
      stack.pop();
      continue;
    }
    open.add(schema);
    if (open.has(targetOf(schema, shared) as JsonObject)) {
      onCut((schema.$ref as string).slice(DEFS.length));
      delete schema.$ref;
    }
    const conditions = [schema.not, schema.if, schema.then, schema.else].filter(isJsonObject);
    for (const part of [...partsOf(schema, shared), ...conditions]) {
      if (!open.has(part)) stack.push(part);
    }
  }
}
