import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type Json } from '@opgate/contracts';
import { spend, spendOnWhole, widthOf } from './steps';

/** The standard's functions, and the extensions whose cost follows the size of their input. */
export const FUNCTIONS = new Set(
  `abs avg ceil contains ends_with floor from_items group_by items join keys length lower map max
   max_by merge min min_by not_null reverse sort sort_by split starts_with sum to_array to_number
   to_string type upper values zip`.split(/\s+/),
);

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** The library's own version of a function. It checks the types of its arguments. */
type Library = (name: string, operands: Json[]) => Json;

/** Calls a function: the library's, except where that one gives a wrong answer. */
export function callFunction(name: string, operands: Json[], library: Library): Json {
  const [first = null, second = null] = operands;
  const keys = (): Json => (operands.length > 1 ? library('map', [second, first]) : first);
  payFor(name, first, second);
  switch (name) {
    // It sorts numbers as text, swaps equal strings, and orders strings by locale or not at all.
    case 'sort':
    case 'sort_by':
      return sorted(name, first, keys);
    case 'min':
    case 'min_by':
      return sorted(name, first, keys).at(0) ?? null;
    case 'max':
    case 'max_by':
      return sorted(name, first, keys).at(-1) ?? null;
    // These two mistake the keys `constructor` and `__proto__` for JavaScript's own.
    case 'group_by':
      return grouped(listIn(name, first), keys() as Json[]);
    case 'merge':
      if (!operands.every(isJsonObject)) throw new Error('merge() takes only objects');
      return Object.fromEntries(operands.flatMap((object) => Object.entries(object)));
    // It finds an object or a list only by identity.
    case 'contains':
      if (!Array.isArray(first) || typeof second !== 'object') break;
      return first.some((item) => {
        spendOnWhole(second);
        return isDeepStrictEqual(item, second);
      });
    // It reads a blank string as 0.
    case 'to_number':
      if (typeof first === 'string' && !NUMBER.test(first.trim())) return null;
  }
  return library(name, operands);
}

/** A function cannot be interrupted, so what it reads below its operands' top level is paid first. */
function payFor(name: string, first: Json, second: Json): void {
  if (/^(contains|from_items|join|max|min|sort|to_string)$/.test(name)) {
    spendOnWhole([first, second]);
  }
  if (name === 'join') spend(widthOf(first) * widthOf(second));
  // These three work character by character.
  if (typeof first === 'string' && /^(split|reverse|length)$/.test(name)) spend(first.length / 2);
}

function listIn(name: string, value: Json): Json[] {
  if (Array.isArray(value)) return value;
  throw new Error(`${name}() takes a list`);
}

function sorted(name: string, value: Json, keysOf: () => Json): Json[] {
  const list = listIn(name, value);
  const keys = keysOf() as (string | number)[];
  if (!['string', 'number'].some((type) => keys.every((key) => typeof key === type))) {
    throw new Error('only a list of all numbers or all strings can be put in order');
  }
  return keys
    .map((key, at) => ({ key, item: list[at] as Json }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}

function grouped(list: Json[], keys: Json[]): Json {
  const groups = Object.create(null) as Record<string, Json[]>;
  keys.forEach((key, at) => {
    if (typeof key !== 'string') throw new Error('group_by() takes only strings as keys');
    (groups[key] ??= []).push(list[at] as Json);
  });
  return { ...groups };
}
