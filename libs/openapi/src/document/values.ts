import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { remember } from '../remember';

// A document may hold anything anywhere. These read a value as the type it ought to have.

export function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: Json | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

export function textsOf(value: Json | undefined): string[] {
  return listOf(value).map(textOf).filter(Boolean);
}

/** Older YAML spells true as `yes`. */
export function isTrue(value: Json | undefined): boolean {
  return value === true || value === 'true' || value === 'yes';
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Hands out each name once: a name asked for again gets `-2`, `-3` and so on. */
export function uniqueNamer(): (wanted: string) => string {
  const uses = new Map<string, number>();
  return (wanted) => {
    let count = uses.get(wanted) ?? 1;
    let name = wanted;
    while (uses.has(name)) name = `${wanted}-${++count}`;
    uses.set(wanted, count).set(name, 1);
    return name;
  };
}
