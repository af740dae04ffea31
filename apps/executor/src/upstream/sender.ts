import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import { exchange, type Config, type Exchange } from '@opgate/platform';
import type { UpstreamMetrics } from './metrics';
import type { Outgoing } from './outgoing';
import { MAX_REDIRECTS, redirected } from './redirect';
import { retryDelay } from './retry';

const ENDLESS_REDIRECTS: Exchange = {
  state: 'lost',
  failure: {
    reason: 'network',
    error: Object.assign(new Error('too many redirects'), { code: 'TOO_MANY_REDIRECTS' }),
  },
};

/** How many answers of the largest size one executor reads at a time. */
const LARGEST_AT_ONCE = 8;

const POOL_OPTIONS: Pool.Options = {
  // Some APIs answer with more than Node's default of 16 KB of headers.
  maxHeaderSize: 64 * 1024,
  // A write that meets a closing connection has an unknown outcome, and some servers close one
  // after 2 idle seconds without saying so. A server's Keep-Alive header overrides this.
  keepAliveTimeout: 1500,
  // Node drops each address but the last after 250 ms, less than a round trip to a distant API.
  connect: { autoSelectFamilyAttemptTimeout: 1000 },
};

/** Puts requests on the wire, within a deadline and the size limit. */
export class Sender {
  /**
   * By origin. undici's `Agent` counts an old pool's disconnections against its successor, so once
   * the API has closed a connection it can go on opening a new one for every call.
   */
  private readonly pools = new Map<string, Pool>();
  private readonly maxBodyBytes: number;
  private readonly room: { bytes: number };

  constructor(
    private readonly settings: Config['api'],
    private readonly metrics: UpstreamMetrics,
  ) {
    this.maxBodyBytes = settings.maxAnswerMegabytes * 2 ** 20;
    this.room = { bytes: this.maxBodyBytes * LARGEST_AT_ONCE };
  }

  /** A write takes no `room`, since its answer cannot be asked for again. */
  async once(request: Outgoing, deadline: number, room?: { bytes: number }): Promise<Exchange> {
    const startedAt = performance.now();
    const result = await exchange(this.poolFor(request.origin), request, {
      timeoutMs: deadline - Date.now(),
      maxBodyBytes: this.maxBodyBytes,
      room,
    });
    this.metrics.recordExchange(result, performance.now() - startedAt);
    return result;
  }

  /** Follows redirects and retries, which only a read may do. */
  async read(first: Outgoing, credentialPairs: string[], deadline: number): Promise<Exchange> {
    const startedAt = Date.now();
    const { allowedHosts = [] } = this.settings;
    const rules = { origin: first.origin, credentialPairs, allowedHosts };
    let request = first;
    let redirects = 0;
    let retries = 0;
    let hasSent = false;
    for (;;) {
      let result = await this.once(request, deadline, this.room);
      if (result.state !== 'not_sent') hasSent = true;
      else if (hasSent) result = { ...result, state: 'lost' };

      const next = redirected(request, result, rules);
      if (next) {
        if (redirects++ === MAX_REDIRECTS) return ENDLESS_REDIRECTS;
        request = next;
        continue;
      }
      const delay = retryDelay(result, retries++, startedAt, deadline);
      if (delay === undefined) return result;
      this.metrics.retries.add(1);
      await sleep(delay);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.pools.values()].map((pool) => pool.destroy()));
  }

  private poolFor(origin: string): Pool {
    let pool = this.pools.get(origin);
    if (!pool) this.pools.set(origin, (pool = new Pool(origin, POOL_OPTIONS)));
    return pool;
  }
}
