import type { Operation, OperationOverrides } from '@opgate/contracts';
import type { Report } from '../problems';

/** An operation whose facts are still being settled, with what settles them. */
export interface Draft {
  operation: Operation;
  /** The configuration's facts, over those of `x-opgate`. */
  overrides: OperationOverrides;
  /** The facts that come from the configuration. */
  configured: OperationOverrides;
  report: Report;
  /** Why its default class deserves a look. */
  doubt?: string;
  /** Why it is not offered. */
  exclusion?: string;
  /** The writes that it rehearses. */
  twinOf: Draft[];
}

export function isWrite({ operation }: Draft): boolean {
  return operation.verbClass !== 'read';
}
