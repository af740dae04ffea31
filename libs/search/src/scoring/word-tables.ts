import { ALL_FIELDS, Field, FIELD_NAMES, Mark, MARK_SHIFT, NAME_FIELDS } from '../indexing/fields';
import { NAMES } from '../indexing/operation-names';
import type { SearchIndex } from '../indexing/search-index';
import type { Weights } from './weights';

type MarkPoints = Weights['points']['mark']['head'];

/** For every set of fields, how strongly a word in them speaks for an operation: from 0 towards 1. */
export function strengthsByFields(factors: Weights['factors']['field']): Float32Array {
  const sums = new Float32Array(ALL_FIELDS + 1);
  for (const name of FIELD_NAMES) {
    const bit = Field[name];
    for (let lower = 0; lower < bit; lower++)
      sums[bit + lower] = (sums[lower] ?? 0) + factors[name];
  }
  return sums.map((sum) => sum / (1 + sum));
}

/**
 * For each posting, the points for how much of the operation's names its word accounts for.
 * An operator's keyword counts as a whole name.
 */
export function sharesByPosting(
  { postedBits, postedShares }: SearchIndex,
  factors: Weights['factors']['share'],
): Float32Array {
  const byName = NAMES.map((name) => factors[name]);
  const shares = new Float32Array(postedBits.length);
  for (let posting = 0; posting < shares.length; posting++) {
    const bits = postedBits[posting] ?? 0;
    if (!(bits & NAME_FIELDS)) continue;
    let points = bits & Field.keyword ? factors.keyword : 0;
    for (let at = 0; at < NAMES.length; at++) {
      points += (byName[at] ?? 0) * (postedShares[posting * NAMES.length + at] ?? 0);
    }
    shares[posting] = points;
  }
  return shares;
}

/** Long texts match many queries by chance, so each of their words counts for less. */
export function brevityByOperation({ lengths }: SearchIndex, exponent: number): Float32Array {
  const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return Float32Array.from(lengths, (length) => (mean / length) ** exponent);
}

/** For a posting's bits shifted by `MARK_SHIFT`, the points for the part that its word plays. */
export function pointsByMarks(points: MarkPoints | undefined, plural: boolean): Float32Array {
  return new Float32Array((2 * Mark.plural) >> MARK_SHIFT).map((_, marks) => {
    if (!points) return 0;
    const has = (bit: number): number => Number(((marks << MARK_SHIFT) & bit) !== 0);
    return (
      has(Field.target) * points.target +
      has(Mark.picked) * points.picked +
      has(Mark.head) * points.head +
      has(Mark.plural) * (plural ? points.bothPlural : points.onlyPlural)
    );
  });
}
