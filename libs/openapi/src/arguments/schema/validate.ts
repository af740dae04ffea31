import {
  isJsonObject,
  perApi,
  type CompiledApi,
  type Json,
  type JsonObject,
} from '@opgate/contracts';
import { isFileSchema } from '../../document/schema/shared';
import { addFaults, fault, NO_FAULTS, type Faults } from '../faults';
import { fileFaults } from '../file';
import { remember } from '../../remember';
import { choiceRules } from './choice-rules';
import { listRules } from './list-rules';
import { objectRules } from './object-rules';
import { listedValues, requiredParts } from './parts';
import { PatternMatcher } from './patterns';
import type { Rule, Validation } from './rule';
import { numberRules, stringRules } from './scalar-rules';
import { shapeOf } from './shape';
import { ANY_TYPE, declaredTypes, hasType, isLongInteger, NUMBER } from './types';
import { enumRule, wrongType } from './value-rules';

const FORBIDDEN = fault('is not allowed');
const ROUNDED = fault('is beyond 2^53, where a JSON number loses digits: write it as a string');

// A value can meet one schema by several routes: past a fork, or where two parts both descend.
const FORKS = ['anyOf', 'oneOf', 'not', 'if', 'contains', 'dependentSchemas', 'patternProperties'];
const DESCENTS = [
  'properties',
  'additionalProperties',
  'unevaluatedProperties',
  'items',
  'prefixItems',
];

const validatorsOf = perApi(() => new Map<JsonObject, Rule>());

/**
 * Every fault of a value under a schema. Each subschema is compiled when a value first reaches
 * it, so the first call costs what its arguments touch, whatever the size of the schema.
 */
export function validate(api: CompiledApi, value: Json, schema: Json): Faults {
  return new ValidationRun(api).check(value, schema);
}

/** As `validate`, for an operator's own limits: no API stands behind them to judge a doubtful value. */
export function validateLimits(api: CompiledApi, value: Json, limits: Json): Faults {
  return new ValidationRun(api, true).check(value, limits);
}

class ValidationRun implements Validation {
  readonly patterns: PatternMatcher;
  readonly #validators: Map<JsonObject, Rule>;
  #verdicts?: Map<Rule, Map<Json, Faults>>;

  constructor(
    private readonly api: CompiledApi,
    readonly isStrict = false,
  ) {
    this.patterns = new PatternMatcher(api);
    this.#validators = validatorsOf(api);
  }

  check(value: Json, schema: Json): Faults {
    if (!isJsonObject(schema)) return schema === false ? FORBIDDEN : NO_FAULTS;
    let validator = this.#validators.get(schema);
    if (!validator) this.#validators.set(schema, (validator = compile(this.api, schema)));
    return validator(value, this);
  }

  once(value: Json, rule: Rule): Faults {
    this.#verdicts ??= new Map();
    const verdicts = remember(this.#verdicts, rule, () => new Map<Json, Faults>());
    return remember(verdicts, value, () => {
      // A schema that leads back to itself on the same value adds nothing the second time.
      verdicts.set(value, NO_FAULTS);
      return rule(value, this);
    });
  }
}

function compile(api: CompiledApi, schema: JsonObject): Rule {
  const parts = requiredParts(api, schema);
  // Parts that agree on no type are a fault of the document, which the caller cannot mend.
  const types = parts.reduce((all, part) => all & declaredTypes(part), ANY_TYPE) || ANY_TYPE;
  const isFile = parts.some(isFileSchema);
  const enums = parts.map(listedValues).filter((values) => values !== undefined);
  const typeFaults = [wrongType(types, enums[0], isFile)];
  const forAny = allOf([...enums.map(enumRule), ...parts.flatMap(choiceRules)]);
  const forNumber = lazily(() => parts.flatMap(numberRules));
  const forString = lazily(() => parts.flatMap(stringRules));
  const forList = lazily(() => parts.flatMap(listRules));
  const forObject = isFile ? fileFaults : lazily(() => objectRules(parts, shapeOf(api, schema)));
  const integersOnly = (types & NUMBER) !== NUMBER;

  const forType: Rule = (value, validation) => {
    if (isLongInteger(value, types)) return forNumber(Number(value), validation);
    if (typeof value === 'string') return forString(value, validation);
    if (typeof value === 'number') {
      return integersOnly && !Number.isSafeInteger(value) ? ROUNDED : forNumber(value, validation);
    }
    if (Array.isArray(value)) return forList(value, validation);
    return isJsonObject(value) ? forObject(value, validation) : NO_FAULTS;
  };
  const whole: Rule = (value, validation) =>
    hasType(value, types)
      ? addFaults(forType(value, validation), forAny(value, validation))
      : typeFaults;

  const forks =
    parts.some((part) => FORKS.some((keyword) => keyword in part)) ||
    parts.filter((part) => DESCENTS.some((keyword) => keyword in part)).length > 1;
  return forks ? (value, validation) => validation.once(value, whole) : whole;
}

function allOf<Value extends Json>(rules: Rule<Value>[]): Rule<Value> {
  return (value, validation) => {
    let faults = NO_FAULTS;
    for (const rule of rules) faults = addFaults(faults, rule(value, validation));
    return faults;
  };
}

function lazily<Value extends Json>(compileRules: () => Rule<Value>[]): Rule<Value> {
  let compiled: Rule<Value> | undefined;
  return (value, validation) => (compiled ??= allOf(compileRules()))(value, validation);
}
