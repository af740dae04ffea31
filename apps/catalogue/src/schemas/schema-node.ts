import {
  escapePointer,
  isJsonObject,
  splitPointer,
  type Json,
  type JsonObject,
} from '@opgate/contracts';
import { namesIn, referredName } from '@opgate/openapi';
import { jsonBytes } from '../json-text';
import { holdsNamedSchemas, holdsSchemas, inPlaceOfRef } from './keywords';
import type { SchemaView, Shown } from './schema-view';
import { countUses } from './whole-schema';

/** The smallest piece of a schema: a keyword's value, or one member of a list or map keyword. */
export interface Entry {
  keyword: string;
  member?: string | number;
  value: Json;
  isSchema: boolean;
  /** Needed to write a valid value. These entries come first. */
  isEssential: boolean;
}

/** A schema that a pointer names, with any `$ref` at its top followed. */
export interface SchemaNode {
  pointer: string;
  /** Where its subschemas' pointers start. Definitions start their own, which keeps them short. */
  base: string;
  schema: JsonObject;
  /** How many of its entries an earlier answer has shown. */
  from: number;
}

/** The step that names the remaining entries of a schema too wide to show at once. */
const REST = 'x-from';
/** A single default or pattern larger than this could fit no answer beside its schema. */
const MAX_VALUE_BYTES = 40_000;
const MAX_ESSENTIAL_VALUES = 30;
const ESSENTIAL = new Set([
  ...['type', 'format', 'const', 'required', 'items', 'prefixItems'],
  ...['allOf', 'anyOf', 'oneOf'],
]);
const LISTS = new Set(['enum', 'required', 'allOf', 'anyOf', 'oneOf', 'prefixItems']);

export function nodeAt(view: SchemaView, pointer: string, schema: JsonObject): SchemaNode {
  const node = { pointer, base: pointer, schema, from: 0 };
  const followed = new Set<string>();
  for (let name = referredName(schema); name !== undefined; name = referredName(node.schema)) {
    const definition = followed.has(name) ? {} : view.definition(name).schema;
    followed.add(name);
    const isBare = Object.keys(node.schema).length === 1;
    const merged = isBare ? definition : inPlaceOfRef(node.schema, definition);
    const named = `/${splitPointer(pointer)[0]}/$defs/${name}`;
    if (isBare && node.pointer === node.base) node.pointer = named;
    node.base = merged.allOf === definition.allOf ? named : node.pointer;
    node.schema = merged;
  }
  return node;
}

export function childPointer(
  { base }: SchemaNode,
  { keyword, member }: Pick<Entry, 'keyword' | 'member'>,
): string {
  const start = `${base}/${keyword}`;
  return member === undefined ? start : `${start}/${escapePointer(String(member))}`;
}

/** The pointer to what a node holds after its first `count` entries. */
export function restPointer({ pointer, from }: SchemaNode, count: number): string {
  return from + count === 0 ? pointer : `${pointer}/${REST}/${from + count}`;
}

export function entriesOf({ schema, from }: SchemaNode): Entry[] {
  const required = new Set(namesIn(schema.required));
  const essential: Entry[] = [];
  const others: Entry[] = [];
  // Shown beside only some of the fields, these would forbid the rest.
  const last: Entry[] = [];
  for (const [keyword, whole] of Object.entries(schema)) {
    const isSchema = holdsSchemas(keyword);
    const members = membersOf(keyword, whole);
    const isShortEnum = keyword === 'enum' && members.length <= MAX_ESSENTIAL_VALUES;
    for (const [member, value] of members) {
      if (!isSchema && jsonBytes(value) > MAX_VALUE_BYTES) continue;
      const isEssential =
        ESSENTIAL.has(keyword) ||
        isShortEnum ||
        (keyword === 'properties' && required.has(String(member)));
      const group = isEssential ? essential : /.Properties$/.test(keyword) ? last : others;
      group.push({ keyword, member, value, isSchema, isEssential });
    }
  }
  return [...essential, ...others, ...last].slice(from);
}

function membersOf(keyword: string, value: Json): [Entry['member'], Json][] {
  if (LISTS.has(keyword) && Array.isArray(value)) return [...value.entries()];
  if (holdsNamedSchemas(keyword) && isJsonObject(value)) return Object.entries(value);
  return [[undefined, value]];
}

/** Follows a pointer, whose first step names `root`, through any `$ref` on the way. */
export function findNode(view: SchemaView, root: Shown, pointer: string): SchemaNode | undefined {
  const [part = '', ...steps] = splitPointer(pointer);
  let start = root.schema;
  if (steps[0] === '$defs') {
    const [, name = ''] = steps.splice(0, 2);
    if (!countUses(view, root, Infinity)?.has(name)) return undefined;
    start = { $ref: `#/$defs/${name}` };
  }
  let node: SchemaNode | undefined = nodeAt(view, `/${part}`, start);
  while (node && steps.length > 0) node = step(view, node, steps);
  return node;
}

/** Takes a keyword from `steps`, and a member's name too if the keyword has members. */
function step(view: SchemaView, node: SchemaNode, steps: string[]): SchemaNode | undefined {
  const keyword = steps.shift() ?? '';
  if (keyword === REST && steps.length === 1) {
    const rest = { ...node, from: Number(steps.shift()) };
    return rest.from > 0 && entriesOf(rest).length > 0 ? rest : undefined;
  }
  const value = holdsSchemas(keyword) ? node.schema[keyword] : undefined;
  if (value === undefined) return undefined;
  const hasMembers = Array.isArray(value) || holdsNamedSchemas(keyword);
  // A pointer to `properties` or `anyOf` itself shows the schema that holds them.
  if (hasMembers && steps.length === 0) return node;
  const member = hasMembers ? steps.shift() : undefined;
  const child: unknown =
    member === undefined ? value : Object.getOwnPropertyDescriptor(value, member)?.value;
  if (!isJsonObject(child) && typeof child !== 'boolean') return undefined;
  return nodeAt(view, childPointer(node, { keyword, member }), inPlaceOfRef({}, child));
}
