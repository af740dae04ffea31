import type { VerbClass } from '@opgate/contracts';
import {
  actionOfId,
  actionOfPath,
  actionOfSummary,
  writingVerbOf,
  type Action,
  type Wording,
} from './named-action';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'QUERY']);
const UNDOINGS = /\/(?:refunds|cancell?ations|revocations|deletions)(?:\.json|\/)?$/;

export interface Classification {
  verbClass: VerbClass;
  /** Why a person should look at it. */
  doubt?: string;
}

/** The method's class, refined by the word that names the action. */
export function classify(wording: Wording): Classification {
  const { method } = wording;
  if (method === 'DELETE') return { verbClass: 'delete' };
  const named = [actionOfId(wording), actionOfPath(wording), actionOfSummary(wording)];
  if (SAFE_METHODS.has(method)) return classifySafeMethod(wording, named);
  const actions = named.filter((action) => action !== undefined);
  const action = actions.find(({ verb }) => verb !== 'unlikely') ?? actions[0];
  if (method === 'POST') return classifyPost(wording, action);
  const doubt = action?.verbClass === 'delete' ? `"${action.word}" suggests delete` : undefined;
  return { verbClass: 'update', doubt };
}

function classifyPost(wording: Wording, action: Action | undefined): Classification {
  const { path } = wording;
  // No guess ever makes a write a read.
  if (action?.verbClass === 'read') {
    return { verbClass: 'create', doubt: `"${action.word}" suggests that it only reads` };
  }
  if (action && action.verbClass !== 'create') return { verbClass: action.verbClass };
  // To post a refund is to refund, unless the API's own id for it names the action.
  if (UNDOINGS.test(path)) {
    return actionOfId(wording)?.word === 'create'
      ? { verbClass: 'create', doubt: 'what it creates undoes something' }
      : { verbClass: 'delete' };
  }
  const onItem = !action && path.endsWith('}');
  return { verbClass: 'create', doubt: onItem ? 'a POST to one item often updates it' : undefined };
}

function classifySafeMethod(wording: Wording, named: (Action | undefined)[]): Classification {
  const [id, path, summary] = named;
  const reads = (action?: Action): boolean => action?.verbClass === 'read';
  // A word that may be a noun counts only where nothing says that the operation reads.
  const counts = (action?: Action): boolean =>
    action?.verb === 'certain' ||
    (action?.verb === 'likely' && action.verbClass !== 'create' && !named.some(reads));
  // "Get the page to cancel" explains a path; "Send search terms" only describes a read loosely.
  const looseSummary = (reads(id) || reads(path)) && summary?.verbClass !== 'delete';
  // `getRevoke` may only repeat the method; `listDeleteJobs` explains its path.
  const isPathExplained = reads(summary) || (reads(id) && id?.word !== 'get');
  const witnesses = [id, isPathExplained ? undefined : path, looseSummary ? undefined : summary];
  const write = witnesses.find((action) => !reads(action) && counts(action));
  const word = write?.word ?? (named.some(reads) ? undefined : writingVerbOf(wording));
  if (!word) return { verbClass: 'read' };
  const doubt = `it is a ${wording.method}, but "${word}" says that it writes`;
  return { verbClass: write?.verbClass ?? 'update', doubt };
}
