import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { formOf, problem } from '@opgate/platform';
import {
  APPROVALS_PATH,
  grantEvent,
  isStoredConnection,
  type Approval,
  type Connection,
} from '@opgate/tenancy';
import { pathTo, sendCard } from '../auth/pages';
import type { AuthParts } from '../auth/parts';
import { ownStore, type Sessions, type Visitor } from '../auth/sign-in/sessions';
import { nextPage, sendSignIn, signedInFooter } from '../auth/sign-in/sign-in-page';
import { approvalCard } from './approval-page';

type ApprovalRequest = FastifyRequest<{ Params: { id: string } }>;

/** The same for both, so that a stranger learns nothing from a link. */
const NOT_YOURS =
  'This request has expired, or is for someone else to decide. Have the app repeat the call, or sign in as the person who connected it.';

/** The page at an `approval_url`. It reads a browser session and never a bearer token. */
export function serveApprovals(app: FastifyInstance, parts: AuthParts, sessions: Sessions): void {
  const handler = async (request: ApprovalRequest, reply: FastifyReply): Promise<FastifyReply> => {
    const path = nextPage(`${APPROVALS_PATH}/${request.params.id}`);
    const isPosted = request.method === 'POST';
    const visitor = await sessions.visitorOf(request);
    if (!visitor) return sendSignIn(parts, reply.code(isPosted ? 403 : 200), path);
    const approval = await parts.approvals.withId(request.params.id);
    const connection = approval && (await parts.tenancy.connections.find(approval.connectionId));
    if (!approval || !mayDecide(visitor, approval, connection))
      return sendSignIn(parts, reply.code(404), path, problem(NOT_YOURS));

    if (isPosted) {
      await decide(parts, visitor, approval, formOf(request).get('decision') === 'approve');
      return reply.redirect(pathTo(parts, path), 303);
    }
    const { formField } = visitor;
    const footer = signedInFooter(parts, visitor, path);
    return sendCard(reply, approvalCard({ approval, app: connection?.label, formField, footer }));
  };
  app.route({ method: ['GET', 'POST'], url: `${APPROVALS_PATH}/:id`, handler });
}

/** The connection's own subject; or the operator, where no person granted it on the consent page. */
function mayDecide({ person }: Visitor, approval: Approval, connection?: Connection): boolean {
  const { subject, store, connectionId } = approval;
  if (!person) return connection ? !connection.clientId : !isStoredConnection(connectionId);
  return person.subject === subject && ownStore(person, store.id) !== undefined;
}

async function decide(
  { approvals, audit }: AuthParts,
  { person }: Visitor,
  approval: Approval,
  isApproved: boolean,
): Promise<void> {
  const state = isApproved ? 'approved' : 'denied';
  if (!(await approvals.decide(approval, state))) return;
  const { connectionId: id, store, operation, requestId } = approval;
  const decider = { id, tenantId: store.id, subject: person?.subject ?? 'operator' };
  await audit.record({ ...grantEvent(operation.id, decider, requestId), outcome: state });
}
