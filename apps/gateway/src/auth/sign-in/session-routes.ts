import type { FastifyInstance } from 'fastify';
import { formOf, problem } from '@opgate/platform';
import { pathTo } from '../pages';
import type { AuthParts } from '../parts';
import { OperatorSignIn } from './operator-sign-in';
import type { Sessions } from './sessions';
import { nextPage, sendSignIn, SIGN_IN } from './sign-in-page';

/** What every deployment has, with or without an `auth` section: the operator's way in, and the way out. */
export function serveSessions(app: FastifyInstance, parts: AuthParts, sessions: Sessions): void {
  const operator = new OperatorSignIn(parts, 'approvals.sign_in');
  app.post(SIGN_IN.operator, async (request, reply) => {
    const form = formOf(request);
    const next = nextPage(form.get('next'));
    const refusal = await operator.byToken(reply, form.get('admin_token'));
    if (refusal) return sendSignIn(parts, reply, next, problem(refusal));
    await sessions.start(reply, {});
    return reply.redirect(pathTo(parts, next), 303);
  });

  app.post(SIGN_IN.out, async (request, reply) => {
    await sessions.end(request, reply);
    return reply.redirect(pathTo(parts, nextPage(formOf(request).get('next'))), 303);
  });
}
