import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { decodeParameter } from '../decode';
import { remember } from '../../remember';
import type { Shape } from '../schema/shape';
import { ARRAY, hasType, OBJECT } from '../schema/types';
import { binds, foldedSteps, leadsTo, type Binding } from './bound-names';

/** A value from the configuration, in the type that its place asks for. */
export function fitValue(value: Json, shape: Shape): Json {
  const decoded = decodeParameter(value, shape);
  const wantsList = shape.types & ARRAY && !hasType(decoded, shape.types);
  return wantsList ? [decodeParameter(value, shape.item(0))] : decoded;
}

/**
 * A copy with each bound field that the schema declares. An absent value gains its bound fields
 * too: leaving the tenant out could reach a default one, or all of them.
 */
export function fillBound(
  given: Json | undefined,
  shape: Shape,
  bindings: readonly Binding[],
): Json | undefined {
  return bindings.reduce((value, binding) => fill(value, shape, binding, []), given);
}

function fill(
  value: Json | undefined,
  shape: Shape,
  binding: Binding,
  path: string[],
): Json | undefined {
  if (Array.isArray(value)) {
    return value.map((item, at) => fill(item, shape.item(at), binding, path) as Json);
  }
  if (isJsonObject(value)) return fillObject(value, shape, binding, path);
  if (value !== undefined || !(shape.types & OBJECT)) return value;
  const made = fillObject({}, shape, binding, path);
  return Object.keys(made).length > 0 ? made : undefined;
}

function fillObject(
  object: JsonObject,
  shape: Shape,
  binding: Binding,
  path: string[],
): JsonObject {
  const fields = new Map(Object.entries(object));
  for (const { name, steps } of foldedFields(shape)) {
    const fieldPath = [...path, ...steps];
    if (steps.length === 0 || !leadsTo(binding, 'body', fieldPath)) continue;
    const field = shape.field(name);
    if (field.is('readOnly')) continue;
    const value = binds(binding, 'body', fieldPath)
      ? fitValue(binding.value, field)
      : fill(fields.get(name), field, binding, fieldPath);
    if (value !== undefined) fields.set(name, value);
  }
  return Object.fromEntries(fields);
}

const foldedByShape = new WeakMap<Shape, { name: string; steps: string[] }[]>();

function foldedFields(shape: Shape): { name: string; steps: string[] }[] {
  return remember(foldedByShape, shape, () =>
    [...shape.fields.keys()].map((name) => ({ name, steps: foldedSteps(name) })),
  );
}
