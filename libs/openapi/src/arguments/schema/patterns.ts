import { createRequire } from 'node:module';
import { perApi, type CompiledApi } from '@opgate/contracts';
import type * as Re2 from 're2js';
import { remember } from '../../remember';

/** Characters times pattern instructions that one value may spend: a bound on the worst case. */
const STEPS_PER_VALUE = 1_000_000;

const compiledOf = perApi(() => new Map<string, Re2.RE2JS | null>());

/** Matches a document's patterns in linear time, so that none can stall the process. */
export class PatternMatcher {
  #stepsLeft = STEPS_PER_VALUE;

  constructor(private readonly api: CompiledApi) {}

  /** Undefined where it cannot tell. */
  matches(source: string, text: string): boolean | undefined {
    const pattern = remember(compiledOf(this.api), source, () => compile(source));
    if (!pattern) return undefined;
    const steps = text.length * pattern.programSize();
    if (steps > this.#stepsLeft) return undefined;
    this.#stepsLeft -= steps;
    return pattern.test(text);
  }
}

export function isCheckablePattern(source: string): boolean {
  return compile(source) !== null;
}

/** Null for a malformed pattern, and for one that needs backtracking (lookaround, `\1`). */
function compile(source: string): Re2.RE2JS | null {
  const { RE2JS } = createRequire(import.meta.url)('re2js') as typeof Re2;
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return null;
  }
}
