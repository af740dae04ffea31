import { isJsonObject } from '@opgate/contracts';

/** A step is one node evaluated, one member passed, or this many characters. */
const CHARACTERS_PER_STEP = 16;
const MAX_STEPS = 5_000_000;
/** An object with more members than this is a hash table, several times slower to walk. */
const WIDE_OBJECT = 1000;
const WIDE_MEMBER_STEPS = 4;

// Evaluation is synchronous, so one counter serves every expression.
let stepsLeft = 0;

export function resetSteps(): void {
  stepsLeft = MAX_STEPS;
}

export function spend(steps: number): void {
  stepsLeft -= steps;
  if (stepsLeft < 0) throw new Error('the expression is too much work for this answer');
}

/** The steps that a value's top level takes to walk. */
export function widthOf(value: unknown): number {
  if (typeof value === 'string') return value.length / CHARACTERS_PER_STEP;
  if (Array.isArray(value)) return value.length;
  const members = isJsonObject(value) ? Object.keys(value).length : 0;
  return members > WIDE_OBJECT ? members * WIDE_MEMBER_STEPS : members;
}

/** Pays for all of a value. A part that it holds twice is paid for twice, as it would be written. */
export function spendOnWhole(value: unknown): void {
  spend(1 + widthOf(value));
  if (Array.isArray(value)) value.forEach(spendOnWhole);
  if (!isJsonObject(value)) return;
  for (const name in value) {
    spend(widthOf(name));
    spendOnWhole(value[name]);
  }
}
