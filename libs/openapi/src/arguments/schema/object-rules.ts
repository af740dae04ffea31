import type { Json, JsonObject } from '@opgate/contracts';
import { addFaults, fault, isFull, NO_FAULTS, type Fault, type Faults } from '../faults';
import { entriesAt, namesIn } from './parts';
import { sizeRules, type Rule, type Validation } from './rule';
import { fieldsOf, type Shape } from './shape';

/**
 * The parts of an `allOf` are read as one object, which is how their authors mean them:
 * a part that forbids other fields does not forbid those of the next.
 */
export function objectRules(parts: JsonObject[], shape: Shape): Rule<JsonObject>[] {
  const countFields = (object: JsonObject): number => Object.keys(object).length;
  return [
    ...requiredRules(shape.required, shape, 'is required'),
    fieldsRule(parts, shape),
    ...parts.flatMap((part) => [
      ...sizeRules(part.minProperties, part.maxProperties, 'field', countFields),
      ...dependentRules(part, shape),
      ...nameRules(part),
    ]),
  ];
}

function requiredRules(names: string[], shape: Shape, detail: string): Rule<JsonObject>[] {
  return [...new Set(names)]
    .filter((name) => !shape.field(name).is('readOnly'))
    .map((name) => {
      const missing = [missingField(name, shape, detail)];
      return (object) => (Object.hasOwn(object, name) ? NO_FAULTS : missing);
    });
}

export function missingField(name: string, shape: Shape, detail: string): Fault {
  const allowed = shape.field(name).listedValues;
  return { path: [name], detail, allowed, isTag: allowed?.length === 1 };
}

function fieldsRule(parts: JsonObject[], shape: Shape): Rule<JsonObject> {
  const declared = fieldsOf(parts);
  const patterned = parts.flatMap((part) => entriesAt(part, 'patternProperties'));
  const additional = parts.flatMap((part) => part.additionalProperties ?? []);
  // Which fields a branch has evaluated is not tracked, so only plain cases are checked.
  const unevaluated = parts
    .flatMap((part) => part.unevaluatedProperties ?? [])
    .filter((schema) => schema !== false || !shape.isOpenEnded);
  const unknownField = fault('is not a field of this object', [...declared.keys()]);

  const schemasOf = (name: string, { patterns }: Validation): Json[] => {
    let schemas = declared.get(name);
    for (const [pattern, schema] of patterned) {
      const matches = patterns.matches(pattern, name);
      if (matches !== false) schemas = [...(schemas ?? []), matches ? schema : true];
    }
    if (schemas) return schemas;
    // A document that both requires and forbids a field has only forgotten to describe it.
    if (additional.includes(false) && shape.required.includes(name)) return [];
    return additional.length > 0 || shape.fields.has(name) ? additional : unevaluated;
  };

  return (object, validation) => {
    let faults = NO_FAULTS;
    for (const name of Object.keys(object)) {
      for (const schema of schemasOf(name, validation)) {
        const found =
          schema === false ? unknownField : validation.check(object[name] as Json, schema);
        faults = addFaults(faults, found, name);
      }
      if (isFull(faults)) break;
    }
    return faults;
  };
}

function dependentRules(part: JsonObject, shape: Shape): Rule<JsonObject>[] {
  const given =
    (name: string, then: Rule<JsonObject>): Rule<JsonObject> =>
    (object, validation) =>
      Object.hasOwn(object, name) ? then(object, validation) : NO_FAULTS;
  return [
    ...entriesAt(part, 'dependentRequired').flatMap(([name, others]) =>
      requiredRules(namesIn(others), shape, `is required with ${name}`).map((then) =>
        given(name, then),
      ),
    ),
    ...entriesAt(part, 'dependentSchemas').map(([name, schema]) =>
      given(name, (object, validation) => validation.check(object, schema)),
    ),
  ];
}

function nameRules({ propertyNames }: JsonObject): Rule<JsonObject>[] {
  if (propertyNames === undefined) return [];
  const nameFaults = (name: string, validation: Validation): Faults =>
    validation.check(name, propertyNames).map(({ detail, allowed }) => ({
      path: [name],
      detail: `has a name that ${detail}`,
      allowed,
    }));
  return [
    (object, validation) =>
      Object.keys(object).reduce(
        (faults, name) => addFaults(faults, nameFaults(name, validation)),
        NO_FAULTS,
      ),
  ];
}
