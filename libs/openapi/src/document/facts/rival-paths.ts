import { fixedPieces, parsePathKey } from '../../path-key';
import { remember } from '../../remember';
import { unique } from '../values';
import type { Draft } from './draft';

/** Routes as a tree, by method and then by segment. */
interface Branch {
  drafts: Draft[];
  next: Map<string, Branch>;
}

/** Stands for a placeholder in a segment. */
const VALUE = '{}';

/**
 * A server matches `/users/export` before `/users/{id}`, so the id "export" would run another
 * operation. Notes each such path whose operation is hidden, or is guarded in another way.
 */
export function forbidRivalPaths(drafts: Draft[]): void {
  const root = newBranch();
  const routes = drafts.map((draft) => ({ draft, steps: stepsOf(draft) }));
  for (const { draft, steps } of routes) {
    steps.reduce((branch, step) => remember(branch.next, step, newBranch), root).drafts.push(draft);
  }
  for (const { draft, steps } of routes) {
    const rivals = matchedFirst(root, steps).filter((rival) => guardsOf(rival) !== guardsOf(draft));
    if (rivals.length === 0) continue;
    draft.operation.forbiddenPaths = unique(rivals.map(({ operation }) => operation.path));
  }
}

function newBranch(): Branch {
  return { drafts: [], next: new Map() };
}

function stepsOf({ operation: { method, path } }: Draft): string[] {
  const { segments } = parsePathKey(path.replace(/\/(?=$|[?#])/, ''));
  return [method, ...segments.map((pieces) => fixedPieces(pieces).join(VALUE))];
}

/** The routes that may match the same request, and have more fixed text where they first differ. */
function matchedFirst(branch: Branch, [step, ...rest]: string[], isAhead = false): Draft[] {
  if (step === undefined) return isAhead ? branch.drafts : [];
  const candidates = isAhead || step.includes(VALUE) ? [...branch.next.keys()] : [step];
  return candidates.flatMap((other) => {
    const mayMatch = isAhead
      ? step.includes(VALUE) || other.includes(VALUE)
      : fixedLength(other) > fixedLength(step);
    if (other !== step && !mayMatch) return [];
    return matchedFirst(branch.next.get(other) as Branch, rest, isAhead || other !== step);
  });
}

function fixedLength(step: string): number {
  return step.replaceAll(VALUE, '').length;
}

function guardsOf({ exclusion, operation }: Draft): string {
  const { verbClass, approval, scopeAlternatives } = operation;
  return JSON.stringify([exclusion !== undefined, verbClass, approval, scopeAlternatives]);
}
