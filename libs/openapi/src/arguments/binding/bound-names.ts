import {
  isJsonObject,
  splitPointer,
  type InputTarget,
  type Json,
  type Parameter,
} from '@opgate/contracts';

/** Starts the path to a field of an object parameter. No field's name holds this character. */
export const IN_PARAMETER = '\0';

/** A parameter, or the names that lead to a field, by default of the body. Lists add no step. */
type Bindable = Pick<Parameter, 'name' | 'location'> | readonly string[];

/** One key of a tenant's `bind`. */
export interface BoundName {
  /** A parameter location, `body` for a pointer, or `anywhere` for a bare name. */
  place: string;
  /** The name or pointer, folded. */
  steps: string[];
}

export interface Binding extends BoundName {
  value: Json;
}

const QUALIFIED = /^(path|query|header|cookie)\.(.+)$/;
const LIST_STEP = /^(\d*|\*|-)$/;

/** Whether the tenant's `bind` supplies this, so that callers neither see nor set it. */
export function isBound(boundNames: readonly string[], target: Bindable): boolean {
  return findBound(boundNames.map(parseBoundName), target) !== undefined;
}

/** Whether the tenant binds a curated tool's input, or a value around it. */
export function isTargetBound(boundNames: readonly string[], { bindables }: InputTarget): boolean {
  return bindables.some((bindable) => isBound(boundNames, bindable));
}

/** A copy of the value at `path`, without the fields that the tenant binds. */
export function withoutBoundFields(
  boundNames: readonly string[],
  value: Json,
  path: string[],
): Json {
  if (Array.isArray(value)) return value.map((item) => withoutBoundFields(boundNames, item, path));
  if (!isJsonObject(value)) return value;
  const open = Object.entries(value).filter(([name]) => !isBound(boundNames, [...path, name]));
  return Object.fromEntries(
    open.map(([name, field]) => [name, withoutBoundFields(boundNames, field, [...path, name])]),
  );
}

/** Bare names come first, so that a key which gives its place overrides them. */
export function parseBindings(bind: Record<string, Json>): Binding[] {
  return Object.entries(bind)
    .map(([key, value]) => ({ value, ...parseBoundName(key) }))
    .sort((a, b) => Number(b.place === 'anywhere') - Number(a.place === 'anywhere'));
}

function parseBoundName(key: string): BoundName {
  if (key.startsWith('/')) {
    const names = splitPointer(key.replace(/^\/body(?=\/)/, ''));
    return { place: 'body', steps: names.flatMap(foldedSteps) };
  }
  const [, place = 'anywhere', name = key] = QUALIFIED.exec(key) ?? [];
  return { place, steps: foldedSteps(name) };
}

export function findBound<Bound extends BoundName>(
  names: readonly Bound[],
  target: Bindable,
): Bound | undefined {
  if (names.length === 0) return undefined;
  if (!('location' in target)) {
    const place = target[0] === IN_PARAMETER ? IN_PARAMETER : 'body';
    const steps = target.flatMap(foldedSteps);
    return names.findLast((name) => binds(name, place, steps));
  }
  // A parameter called `filter[store_id]` is the field `store_id` of an object parameter.
  const steps = foldedSteps(target.name);
  return names.findLast(
    (name) => binds(name, target.location, steps) || binds(name, IN_PARAMETER, steps.slice(1)),
  );
}

/** A bare name stays at the top level. Deeper down, as in `metadata`, it is ordinary data. */
export function binds(name: BoundName, place: string, steps: readonly string[]): boolean {
  return steps.length > 0 && steps.length === name.steps.length && leadsTo(name, place, steps);
}

/** Whether the bound place is at the end of these steps, or further in. */
export function leadsTo(name: BoundName, place: string, steps: readonly string[]): boolean {
  return (
    (name.place === 'anywhere' || name.place === place) &&
    steps.every((step, at) => step === name.steps[at])
  );
}

/**
 * A name as the most forgiving server reads it. Frameworks ignore case, take `store.id` or
 * `storeId` for `store_id`, and read `order[store_id]` as a path.
 */
export function foldedSteps(name: string): string[] {
  if (/^[a-z][a-z_]*$/.test(name)) return [name.replaceAll('_', '')];
  return name
    .split(/[[\]\0]/)
    .filter((step) => !LIST_STEP.test(step))
    .map((step) =>
      step
        .toUpperCase()
        .toLowerCase()
        .replace(/[\s_.-]/g, ''),
    );
}
