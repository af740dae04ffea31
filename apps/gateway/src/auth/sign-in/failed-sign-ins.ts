import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { newRequestId } from '@opgate/platform';
import type { AuthParts } from '../parts';
import { networkOf } from '../throttle';

const HOUR_MS = 3_600_000;
/** Anyone can fail to sign in, and rows are kept for months, so only so many an hour get one. */
const ROWS_AN_HOUR = { ofOneNetwork: 10, inAll: 50 };

/** The failures of one way of signing in. Each is logged, and the first of each hour are audited. */
export class FailedSignIns {
  private readonly counts = new LRUCache<string, number>({
    max: 1000,
    ttl: HOUR_MS,
    noUpdateTTL: true,
  });

  constructor(
    private readonly parts: Pick<AuthParts, 'context' | 'audit'>,
    private readonly operation: string,
  ) {}

  async record(request: FastifyRequest, reason: string): Promise<void> {
    const { context, audit } = this.parts;
    const network = networkOf(request, context.config.auth.trustedProxies);
    const event = { request_id: newRequestId(), operation: this.operation };
    context.log.warn({ ...event, network, reason }, 'a sign-in was refused');
    if (this.count(network) <= ROWS_AN_HOUR.ofOneNetwork && this.count('all') <= ROWS_AN_HOUR.inAll)
      await audit.record({ kind: 'refusal', ...event, outcome: 'refused' });
  }

  private count(source: string): number {
    const count = (this.counts.get(source) ?? 0) + 1;
    this.counts.set(source, count);
    return count;
  }
}
