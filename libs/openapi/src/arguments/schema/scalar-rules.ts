import type { JsonObject } from '@opgate/contracts';
import { rule, sizeRules, type Rule } from './rule';

const NUMBER_KEYWORDS: [string, string, (value: number, bound: number) => boolean][] = [
  ['minimum', 'at least', (value, bound) => value >= bound],
  ['maximum', 'at most', (value, bound) => value <= bound],
  ['exclusiveMinimum', 'greater than', (value, bound) => value > bound],
  ['exclusiveMaximum', 'less than', (value, bound) => value < bound],
  ['multipleOf', 'a multiple of', isMultiple],
];

export function numberRules(part: JsonObject): Rule<number>[] {
  return NUMBER_KEYWORDS.flatMap(([keyword, words, passes]) => {
    const bound = part[keyword];
    if (typeof bound !== 'number') return [];
    return rule<number>(`must be ${words} ${bound}`, (value) => passes(value, bound));
  });
}

/** Allows for binary rounding, by which 19.99 is no exact multiple of 0.01. */
function isMultiple(value: number, step: number): boolean {
  const times = value / step;
  return step === 0 || Math.abs(times - Math.round(times)) <= Math.abs(times) * 4 * Number.EPSILON;
}

/** `format` is not checked: APIs take more than their formats say, such as "now" for a date. */
export function stringRules({ minLength, maxLength, pattern }: JsonObject): Rule<string>[] {
  const rules = sizeRules(minLength, maxLength, 'character', countCodePoints);
  if (typeof pattern !== 'string') return rules;
  const patternRule = rule<string>(
    `must match the pattern ${pattern}`,
    (text, { patterns, isStrict }) => patterns.matches(pattern, text) ?? !isStrict,
  );
  return [...rules, patternRule];
}

function countCodePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}
