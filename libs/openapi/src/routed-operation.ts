import type { Operation } from '@opgate/contracts';

/** An operation with what its document says about where its requests must not go. */
export interface RoutedOperation extends Operation {
  /** A server of its own, which the operator has not allowed. No call of it is sent. */
  forbiddenServer?: string;
  /** Paths of operations that are guarded otherwise, which its path values must not spell. */
  forbiddenPaths?: string[];
}
