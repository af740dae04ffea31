import type { FastifyReply } from 'fastify';
import { isAdminToken, newRequestId } from '@opgate/platform';
import type { AuthParts } from '../parts';
import { networkOf } from '../throttle';
import { FailedSignIns } from './failed-sign-ins';

const MINUTE_MS = 60_000;
const FAILURES_A_MINUTE = 10;

/**
 * Judges an operator's sign-in form, within a limit on failures, and audits it as `operation`.
 * A refusal sets the reply's status, and is answered as a sentence for the page.
 */
export class OperatorSignIn {
  private readonly failures: FailedSignIns;

  constructor(
    private readonly parts: Pick<AuthParts, 'context' | 'storage' | 'audit'>,
    private readonly operation: string,
  ) {
    this.failures = new FailedSignIns(parts, operation);
  }

  byToken(reply: FastifyReply, typed: string | null): Promise<string | undefined> {
    const { secrets } = this.parts.context;
    return this.by(
      reply,
      () => isAdminToken(secrets, typed?.trim() ?? ''),
      'That is not the admin token.',
    );
  }

  async by(
    reply: FastifyReply,
    isProven: () => boolean | Promise<boolean>,
    refusal: string,
  ): Promise<string | undefined> {
    const { context, storage, audit } = this.parts;
    const key = `operator-failures:${networkOf(reply.request, context.config.auth.trustedProxies)}`;
    // Counted before it is judged, so that guesses made at once cannot pass the limit.
    if ((await storage.increment(key, 1, MINUTE_MS)) > FAILURES_A_MINUTE) {
      reply.code(429).header('retry-after', '60');
      return 'Too many failed attempts. Try again in a minute.';
    }
    if (!(await isProven())) {
      reply.code(401);
      await this.failures.record(reply.request, refusal);
      return refusal;
    }
    await storage.increment(key, -1, MINUTE_MS);
    const event = { request_id: newRequestId(), operation: this.operation };
    await audit.record({ kind: 'admin', ...event, outcome: 'ok' });
    return undefined;
  }
}
