import type { Json, JsonObject } from '@opgate/contracts';
import { isFileSchema } from '../../document/schema/shared';
import { FILE_WORDS } from '../file';

// A set of JSON types is a bit mask.
export const NULL = 1;
const BOOLEAN = 2;
const INTEGER = 4;
const FRACTION = 8;
export const NUMBER = INTEGER | FRACTION;
export const STRING = 16;
export const ARRAY = 32;
export const OBJECT = 64;
export const ANY_TYPE = 127;

const BY_NAME = new Map<Json, number>([
  ['null', NULL],
  ['boolean', BOOLEAN],
  ['integer', INTEGER],
  ['number', NUMBER],
  ['string', STRING],
  ['array', ARRAY],
  ['object', OBJECT],
]);

export function typeOf(value: Json): number {
  if (typeof value === 'string') return STRING;
  if (typeof value === 'number') return Number.isInteger(value) ? INTEGER : FRACTION;
  if (typeof value === 'boolean') return BOOLEAN;
  if (value === null) return NULL;
  return Array.isArray(value) ? ARRAY : OBJECT;
}

/** What a schema's own `type` admits. A name that JSON Schema lacks rules nothing out. */
export function declaredTypes(schema: JsonObject): number {
  if (schema.type === undefined) return ANY_TYPE;
  const types = [schema.type]
    .flat()
    .reduce<number>((all, name) => all | (BY_NAME.get(name) ?? ANY_TYPE), 0);
  return isFileSchema(schema) ? types | OBJECT : types;
}

/** Whether a string stands for an integer beyond 2^53, given the types that its place admits. */
export function isLongInteger(value: Json, types: number): value is string {
  return (
    typeof value === 'string' &&
    (types & (INTEGER | STRING)) === INTEGER &&
    /^-?[1-9]\d{15,}$/.test(value) &&
    !Number.isSafeInteger(Number(value))
  );
}

export function hasType(value: Json, types: number): boolean {
  return (typeOf(value) & types) !== 0 || isLongInteger(value, types);
}

export function typesInWords(types: number, file = false): string {
  const words = [
    types & OBJECT && (file ? FILE_WORDS : 'an object'),
    types & ARRAY && 'a list',
    types & STRING && 'a string',
    types & INTEGER && (types & FRACTION ? 'a number' : 'an integer'),
    types & BOOLEAN && 'a boolean',
    types & NULL && 'null',
  ];
  return words.filter(Boolean).join(' or ');
}
