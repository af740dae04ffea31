import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { isJsonObject, type Json } from '@opgate/contracts';
import { configSchema } from './config-schema';

export type KeyPath = readonly PropertyKey[];

/** What is wrong with one key. It never quotes the value, which may be a secret. */
interface ConfigFault {
  path: KeyPath;
  message: string;
}

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, such as [a, b]',
  object: 'a section of keys and values',
  record: 'a section of keys and values',
};

export function keyName(path: KeyPath): string {
  return z.core.toDotPath([...path]) || 'the configuration';
}

/** For a value that fits none of its forms, the issues of the form that it comes nearest to. */
export function closestIssues(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union' || issue.input === undefined) return [issue];
  const isOtherKind = ({ code, path }: z.core.$ZodIssue): boolean =>
    code === 'invalid_type' && path.length === 0;
  const forms = issue.errors.filter((issues) => !issues.some(isOtherKind));
  const nearest = forms.sort((a, b) => a.length - b.length)[0] ?? issue.errors[0];
  const placed = nearest?.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
  return placed?.flatMap(closestIssues) ?? [issue];
}

export function faultsOf(issue: z.core.$ZodIssue): ConfigFault[] {
  const { path } = issue;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: unknownKey(key, path) }));
  }
  return [{ path, message: explain(issue) }];
}

function explain(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type': {
      const expected = TYPE_WORDS[issue.expected] ?? issue.expected;
      return issue.input === undefined
        ? `is missing; add it as ${expected}`
        : `must be ${expected}`;
    }
    case 'too_small':
      return issue.input === '' && issue.minimum === 1 ? 'must not be empty' : issue.message;
    case 'invalid_value':
      return `must be one of: ${issue.values.join(', ')}`;
    case 'invalid_key':
      return issue.issues[0]?.message ?? issue.message;
    case 'invalid_union':
      return issue.input === undefined ? 'is missing; add it' : 'has none of the accepted forms';
    default:
      return issue.message;
  }
}

function unknownKey(key: string, section: KeyPath): string {
  const known = knownKeys(section);
  if (known.length === 0) return 'is not a known key; remove it';
  const nearest = closest(key, known);
  return distance(key.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, nearest.length / 2)
    ? `is not a known key; did you mean ${nearest}?`
    : `is not a known key; use one of: ${known.join(', ')}`;
}

function knownKeys(section: KeyPath): string[] {
  const child = (schema: Json | undefined, key: string): Json | undefined =>
    isJsonObject(schema) ? schema[key] : undefined;
  const schema = section.reduce<Json | undefined>(
    (parent, key) =>
      child(child(parent, 'properties'), String(key)) ??
      child(parent, 'items') ??
      child(parent, 'additionalProperties'),
    z.toJSONSchema(configSchema, { io: 'input', unrepresentable: 'any' }) as Json,
  );
  return Object.keys(child(schema, 'properties') ?? {});
}
