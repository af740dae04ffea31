import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';

/** Keywords whose value is a schema, or a list of them. */
const APPLICATORS = new Set([
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
  ...['items', 'prefixItems', 'contains', 'unevaluatedItems'],
  ...['additionalProperties', 'propertyNames', 'unevaluatedProperties'],
]);
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas']);

export function holdsSchemas(keyword: string): boolean {
  return APPLICATORS.has(keyword) || SCHEMA_MAPS.has(keyword);
}

export function holdsNamedSchemas(keyword: string): boolean {
  return SCHEMA_MAPS.has(keyword);
}

/** The value of a keyword, with each schema in it replaced. */
export function mapSchemas(keyword: string, value: Json, replace: (schema: Json) => Json): Json {
  if (APPLICATORS.has(keyword)) {
    return Array.isArray(value) ? value.map((schema) => replace(schema)) : replace(value);
  }
  if (!SCHEMA_MAPS.has(keyword) || !isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, schema]) => [name, replace(schema)]));
}

/** Writes a definition in the place of a `$ref`, keeping what stood beside the `$ref`. */
export function inPlaceOfRef(schema: JsonObject, definition: Json): JsonObject {
  const { $ref, ...beside } = schema;
  if (!isJsonObject(definition)) return definition === false ? { not: {} } : beside;
  const clashes = Object.keys(beside).some(
    (keyword) => holdsSchemas(keyword) || (keyword !== 'description' && keyword in definition),
  );
  return clashes ? { allOf: [definition, beside] } : { ...definition, ...beside };
}
