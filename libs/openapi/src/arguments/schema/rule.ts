import type { Json } from '@opgate/contracts';
import { fault, NO_FAULTS, type Faults } from '../faults';
import type { PatternMatcher } from './patterns';

/** The validation of one value, which a rule calls back into for the parts of that value. */
export interface Validation {
  readonly patterns: PatternMatcher;
  /** Whether text that a pattern cannot be run on is refused. */
  readonly isStrict: boolean;
  check(value: Json, schema: Json): Faults;
  /** Runs a rule once for each value, so that nested choices cannot multiply the work. */
  once(value: Json, rule: Rule): Faults;
}

/** One or more keywords of a schema, compiled. */
export type Rule<Value extends Json = Json> = (value: Value, validation: Validation) => Faults;

export function rule<Value extends Json>(
  detail: string,
  passes: (value: Value, validation: Validation) => boolean,
): Rule<Value> {
  const faults = fault(detail);
  return (value, validation) => (passes(value, validation) ? NO_FAULTS : faults);
}

/** The rules for a pair of keywords such as `minItems` and `maxItems`. */
export function sizeRules<Value extends Json>(
  least: Json | undefined,
  most: Json | undefined,
  unit: string,
  sizeOf: (value: Value, validation: Validation) => number,
): Rule<Value>[] {
  const counted = (count: number): string => `${count} ${unit}${count === 1 ? '' : 's'}`;
  const rules: Rule<Value>[] = [];
  if (typeof least === 'number') {
    rules.push(rule(`must have at least ${counted(least)}`, (...call) => sizeOf(...call) >= least));
  }
  if (typeof most === 'number') {
    rules.push(rule(`must have at most ${counted(most)}`, (...call) => sizeOf(...call) <= most));
  }
  return rules;
}
