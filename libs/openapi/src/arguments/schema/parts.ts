import {
  isJsonObject,
  splitPointer,
  type CompiledApi,
  type Json,
  type JsonObject,
} from '@opgate/contracts';

export const CHOICES = ['anyOf', 'oneOf'] as const;

export function listAt(schema: JsonObject, keyword: string): Json[] {
  const value = schema[keyword];
  return Array.isArray(value) ? value : [];
}

export function entriesAt(schema: JsonObject, keyword: string): [string, Json][] {
  const value = schema[keyword];
  return isJsonObject(value) ? Object.entries(value) : [];
}

export function namesIn(list: Json | undefined): string[] {
  return Array.isArray(list) ? list.filter((name) => typeof name === 'string') : [];
}

/** The values that `const` or `enum` limits a schema to. */
export function listedValues(schema: JsonObject): Json[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return Array.isArray(schema.enum) && schema.enum.length > 0 ? schema.enum : undefined;
}

/** The schemas that a value must meet all of: this one, through every `$ref` and `allOf`. */
export function requiredParts(api: CompiledApi, schema: Json): JsonObject[] {
  return reach(api, [schema], (part) => listAt(part, 'allOf'));
}

/** Every schema that may describe a value: the required parts, and each branch too. */
export function possibleParts(api: CompiledApi, schemas: Json[]): JsonObject[] {
  return reach(api, schemas, (part) => [
    ...['allOf', ...CHOICES].flatMap((keyword) => listAt(part, keyword)),
    ...entriesAt(part, 'dependentSchemas').map(([, schema]) => schema),
    part.then ?? true,
    part.else ?? true,
  ]);
}

function reach(api: CompiledApi, roots: Json[], next: (part: JsonObject) => Json[]): JsonObject[] {
  // A set's iterator also visits what is added on the way, and visits a cycle once.
  const parts = new Set(roots.filter(isJsonObject));
  for (const part of parts) {
    for (const other of [api.schemas[referredName(part) ?? ''], ...next(part)]) {
      if (isJsonObject(other)) parts.add(other);
    }
  }
  return [...parts];
}

/** The name of the definition that a schema refers to. */
export function referredName({ $ref }: JsonObject): string | undefined {
  return typeof $ref === 'string' ? splitPointer($ref)[1] : undefined;
}

/** What the API takes for a value that is left out, where its schema says. */
export function defaultOf(api: CompiledApi, schema: Json): Json | undefined {
  return requiredParts(api, schema).find((part) => 'default' in part)?.default;
}
