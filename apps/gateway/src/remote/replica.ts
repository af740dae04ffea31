import type { Context } from '@opentelemetry/api';
import { Pool } from 'undici';
import {
  addTraceHeaders,
  exchange,
  NOT_STARTED_HEADER,
  OVERLOADED,
  type AnsweredExchange,
  type Exchange,
  type Logger,
} from '@opgate/platform';

const CONNECT_TIMEOUT_MS = 1000;
/** How long a replica may be silent, with calls waiting or after a failure, before it is probed. */
const SILENCE_MS = 500;
const PROBE = { path: '/readyz', timeoutMs: 1500 };
/** A host that has gone is as silent as a frozen process. One that refuses may still be draining. */
const UNREACHABLE = new Set<unknown>(['UND_ERR_CONNECT_TIMEOUT', 'EHOSTUNREACH']);
const GIVEN_UP: Exchange = {
  state: 'lost',
  failure: { reason: 'network', error: new Error('it has frozen') },
};

export interface ServiceRequest {
  path: string;
  /** Without one, the request is a GET. */
  body?: string;
  timeoutMs: number;
  /** Whether it may go to another replica after one may have started on it. */
  repeatable: boolean;
  trace?: Context;
}

interface Waiter {
  resolve: ((outcome: Exchange) => void) | undefined;
}

/** One address of a service, and what is known of its health. */
export class Replica {
  inFlight = 0;
  isUp = true;
  private silentSince = 0;
  private isProbing = false;
  private readonly pool: Pool;
  private readonly repeatable = new Set<Waiter>();

  constructor(
    url: string,
    private readonly authorization: string,
    private readonly log: Logger,
  ) {
    // Renewing connections spreads them over replicas added behind one address.
    this.pool = new Pool(new URL(url).origin, {
      connectTimeout: CONNECT_TIMEOUT_MS,
      maxRequestsPerClient: 1000,
    });
  }

  send(request: ServiceRequest): Promise<Exchange> {
    if (this.inFlight++ === 0) this.silentSince = Date.now();
    return new Promise((resolve) => {
      const waiter: Waiter = { resolve };
      if (request.repeatable) this.repeatable.add(waiter);
      void this.exchange(request).then((outcome) => {
        this.inFlight--;
        this.repeatable.delete(waiter);
        // A set keeps what it once held until a full collection, and with it the whole answer.
        waiter.resolve = undefined;
        resolve(outcome);
      });
    });
  }

  /** A slow call and a frozen process look alike, until the process is asked something easy. */
  async hasFrozen(): Promise<boolean> {
    const isInDoubt = !this.isUp || this.inFlight > 0;
    if (this.isProbing || !isInDoubt || Date.now() - this.silentSince < SILENCE_MS) return false;
    this.isProbing = true;
    const outcome = await this.exchange(PROBE);
    this.isProbing = false;
    const error: NodeJS.ErrnoException | undefined = outcome.failure?.error;
    return timedOut(outcome) || UNREACHABLE.has(error?.code);
  }

  /** Stops waiting for the calls that another replica may take. */
  giveUpRepeatableCalls(): void {
    for (const { resolve } of this.repeatable) resolve?.(GIVEN_UP);
    this.repeatable.clear();
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async exchange(request: Omit<ServiceRequest, 'repeatable'>): Promise<Exchange> {
    const { path, body, timeoutMs, trace } = request;
    const headers: Record<string, string> = { authorization: this.authorization };
    if (body !== undefined) headers['content-type'] = 'application/json';
    if (trace) addTraceHeaders(trace, headers);
    const options = { path, headers, body, method: body === undefined ? 'GET' : 'POST' };
    const outcome = await exchange(this.pool, options, { timeoutMs, maxBodyBytes: Infinity });
    this.learnFrom(outcome);
    return outcome;
  }

  private learnFrom(outcome: Exchange): void {
    this.silentSince = Date.now();
    const isUp = isAnswer(outcome) || wasShed(outcome);
    if (isUp === this.isUp || this.pool.destroyed) return;
    this.isUp = isUp;
    if (isUp) this.log.info('a replica is back');
    else this.log.warn({ cause: causeOf(outcome) }, 'a replica did not answer');
  }
}

export function isAnswer(outcome: Exchange): outcome is AnsweredExchange & { status: 200 } {
  return outcome.state === 'answered' && outcome.status === 200 && !outcome.failure;
}

export function wasShed(outcome: Exchange): boolean {
  return outcome.state === 'answered' && outcome.headers[NOT_STARTED_HEADER] === OVERLOADED;
}

export function timedOut(outcome: Exchange): boolean {
  return outcome.failure?.reason === 'timeout';
}

/** A bare 503 proves nothing: a proxy in between may have sent it after losing the replica. */
export function mayHaveActed(outcome: Exchange): boolean {
  if (outcome.state !== 'answered') return outcome.state === 'lost';
  return !(outcome.status >= 400 && outcome.status < 500) && !outcome.headers[NOT_STARTED_HEADER];
}

function causeOf(outcome: Exchange): string {
  if (outcome.state !== 'answered') {
    // A name with several addresses fails with a code and no message.
    const { message, code = '' }: NodeJS.ErrnoException = outcome.failure.error;
    return message || code;
  }
  return outcome.status === 401 ? 'it has another OPGATE_SECRET' : `status ${outcome.status}`;
}
