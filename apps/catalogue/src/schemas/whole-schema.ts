import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { referredName, remember } from '@opgate/openapi';
import { inPlaceOfRef, mapSchemas } from './keywords';
import type { SchemaView, Shown } from './schema-view';

/** A repeated definition is written in place, which reads best, until its copies cost this much. */
const MAX_REPEATED_BYTES = 1000;
/** A longer chain of definitions is cut rather than followed to the end of the stack. */
const MAX_CHAIN = 100;

/**
 * A schema with everything that it refers to, or undefined if that is well over `maxBytes`.
 * Only definitions that are recursive, or costly to repeat, stay in `$defs`.
 */
export function wholeSchema(view: SchemaView, root: Shown, maxBytes: number): Json | undefined {
  const uses = countUses(view, root, maxBytes);
  const shared = uses && chooseShared(view, root, uses);
  if (!shared) return undefined;

  const written = new Map<string, Json>();
  const definition = (name: string): Json =>
    remember(written, name, () => write(view.definition(name).schema));
  const write = (schema: Json): Json => {
    if (!isJsonObject(schema)) return schema;
    const copy = { ...schema };
    for (const [keyword, value] of Object.entries(schema)) {
      if (typeof value === 'object') copy[keyword] = mapSchemas(keyword, value, write);
    }
    const name = referredName(schema);
    if (name === undefined) return copy;
    return shared.has(name) ? copy : inPlaceOfRef(copy, definition(name));
  };

  const schema = (root.refs.length > 0 ? write(root.schema) : root.schema) as JsonObject;
  if (shared.size === 0) return schema;
  const $defs = Object.fromEntries([...shared].map((name) => [name, definition(name)]));
  // A recursive root is written out once more, so that its fields stand at the top.
  const rootName = referredName(root.schema);
  const isBare = rootName !== undefined && shared.has(rootName);
  return { ...(isBare ? inPlaceOfRef(schema, definition(rootName)) : schema), $defs };
}

/** How often each definition within reach is referred to; undefined once they pass the limit. */
export function countUses(
  view: SchemaView,
  root: Shown,
  maxBytes: number,
): Map<string, number> | undefined {
  const uses = new Map<string, number>();
  const reached = [root];
  let bytes = 0;
  for (const shown of reached) {
    bytes += shown.bytes;
    if (bytes > maxBytes) return undefined;
    for (const name of shown.refs) {
      const count = uses.get(name) ?? 0;
      uses.set(name, count + 1);
      if (count === 0) reached.push(view.definition(name));
    }
  }
  return uses;
}

function chooseShared(
  view: SchemaView,
  root: Shown,
  uses: Map<string, number>,
): Set<string> | undefined {
  const shared = new Set<string>();
  const open = new Set<string>();
  const sizes = new Map<string, number>();

  const sizeOf = ({ bytes, refs }: Shown): number =>
    refs.reduce((total, name) => total + addedBy(name), bytes);
  const addedBy = (name: string): number => {
    if (open.has(name)) shared.add(name);
    else if (!sizes.has(name)) {
      if (open.size >= MAX_CHAIN) return NaN;
      open.add(name);
      const size = sizeOf(view.definition(name));
      open.delete(name);
      sizes.set(name, size);
      if (size * ((uses.get(name) ?? 1) - 1) > MAX_REPEATED_BYTES) shared.add(name);
    }
    const size = sizes.get(name) ?? 0;
    return shared.has(name) && !Number.isNaN(size) ? 0 : size;
  };
  return Number.isNaN(sizeOf(root)) ? undefined : shared;
}
