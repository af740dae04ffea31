import { SpanKind, trace as tracing, type Context, type Span } from '@opentelemetry/api';
import { ToolError, type Refusal } from '@opgate/contracts';
import { markFailed, type Exchange, type ServiceContext } from '@opgate/platform';
import type { Attempt } from '../attempt';
import { Interpreter } from './answer/interpreter';
import { Authenticator } from './auth/authenticator';
import type { Redactor } from './auth/redactor';
import { Breaker, PROBE_INTERVAL_MS } from './breaker';
import { UpstreamMetrics } from './metrics';
import { addressRequest, type Outgoing } from './outgoing';
import { Sender } from './sender';
import { Slots } from './slots';
import type { UpstreamCall } from './upstream-call';

/** A base URL, with the limits that it shares with every other on its origin. */
interface Server {
  url: URL;
  slots: Slots;
  breaker: Breaker;
}

const SHED_DETAILS = {
  circuit_open: 'The API has stopped answering this operation, so the request was not sent.',
  concurrency: 'Too many calls are already waiting for the API, so the request was not sent.',
};

/** The only way to the API. */
export class Upstream {
  private readonly servers = new Map<string, Server>();
  private readonly timeoutMs: number;
  private readonly metrics: UpstreamMetrics;
  private readonly sender: Sender;
  private readonly authenticator: Authenticator;
  private readonly interpreter: Interpreter;

  /** Throws `SetupError` if `api.errorWhen` is not JMESPath. */
  constructor(private readonly context: ServiceContext) {
    const settings = context.config.api;
    this.timeoutMs = settings.timeoutSeconds * 1000;
    this.metrics = new UpstreamMetrics(context.meter, () => this.callsInFlight());
    this.interpreter = new Interpreter(context, this.metrics);
    this.sender = new Sender(settings, this.metrics);
    this.authenticator = new Authenticator(this.sender);
  }

  /** Never rejects. */
  async call(call: UpstreamCall, parent: Context): Promise<Attempt> {
    const { method, path } = call.operation;
    const attributes = { 'http.request.method': method, 'url.template': path };
    const options = { kind: SpanKind.CLIENT, attributes };
    const span = this.context.tracer.startSpan(`${method} ${path}`, options, parent);
    let attempt: Attempt;
    try {
      attempt = await this.admit(call, span, tracing.setSpan(parent, span));
    } catch (error) {
      // Sending and interpreting never throw, so this came before either.
      attempt = { delivery: 'not_sent', verdict: { refusal: this.refusalFor(error, call) } };
    }
    const { delivery, verdict } = attempt;
    if (typeof delivery === 'number') span.setAttribute('http.response.status_code', delivery);
    // As the HTTP conventions have it: the status where that is the failure.
    const isErrorStatus = typeof delivery === 'number' && delivery >= 400;
    if ('refusal' in verdict)
      markFailed(span, isErrorStatus ? String(delivery) : verdict.refusal.code);
    span.end();
    return attempt;
  }

  /** Breaks off whatever is still in flight, so it comes after calls have drained. */
  close(): Promise<void> {
    return this.sender.close();
  }

  private async admit(call: UpstreamCall, span: Span, trace: Context): Promise<Attempt> {
    const now = Date.now();
    const deadline = Math.min(call.deadline ?? Infinity, now + this.timeoutMs);
    const { slots, breaker, url } = this.serverOf(call);
    const tenant = String(call.tenant.store.id);
    const lane = { tenant, route: `${call.operation.id}\n${tenant}` };
    span.setAttribute('server.address', url.hostname);
    span.setAttribute('server.port', Number(url.port) || (url.protocol === 'https:' ? 443 : 80));
    if (!breaker.allows(lane, now)) return this.shed('circuit_open');
    if (!slots.take(lane) && !(await slots.wait(lane, deadline))) return this.shed('concurrency');
    try {
      const startedAt = Date.now();
      const request = addressRequest(call, url, trace);
      const { exchange, redactor } = await this.signAndSend(call, request, deadline);
      breaker.record(lane, exchange, startedAt, Date.now());
      return await this.interpreter.interpret(call, exchange, redactor);
    } finally {
      slots.release(lane);
    }
  }

  private async signAndSend(
    call: UpstreamCall,
    unsigned: Outgoing,
    deadline: number,
    mayRepeat = !call.isWrite,
  ): Promise<{ exchange: Exchange; redactor: Redactor }> {
    const { credential, renew } = await this.authenticator.signingFor(call, deadline);
    const request = credential.sign(unsigned);
    const exchange = await (call.isWrite
      ? this.sender.once(request, deadline)
      : this.sender.read(request, credential.queryPairs, deadline));
    const sent = { exchange, redactor: credential.redactor };
    if (!renew || exchange.state !== 'answered' || exchange.status !== 401) return sent;
    renew();
    // If no new token comes, the 401 stands: a request did leave.
    return mayRepeat ? this.signAndSend(call, unsigned, deadline, false).catch(() => sent) : sent;
  }

  private serverOf({ api, operation }: UpstreamCall): Server {
    const address = operation.serverUrl ?? api.baseUrl;
    if (address === null) {
      const detail = "The API's address is not known: the operator must set api.baseUrl.";
      throw new ToolError({ code: 'upstream_unavailable', detail });
    }
    let server = this.servers.get(address);
    if (!server) {
      const url = new URL(address);
      const sibling = [...this.servers.values()].find((other) => other.url.origin === url.origin);
      server = {
        url,
        slots: sibling?.slots ?? new Slots(this.context.config.api.maxConcurrentCalls),
        breaker: sibling?.breaker ?? new Breaker(this.timeoutMs),
      };
      this.servers.set(address, server);
    }
    return server;
  }

  private callsInFlight(): number {
    const allSlots = new Set([...this.servers.values()].map(({ slots }) => slots));
    return [...allSlots].reduce((sum, { inUse }) => sum + inUse, 0);
  }

  private shed(reason: keyof typeof SHED_DETAILS): Attempt {
    this.metrics.shed.add(1, { reason });
    const refusal: Refusal = {
      code: 'upstream_unavailable',
      detail: SHED_DETAILS[reason],
      retry_after_seconds: PROBE_INTERVAL_MS / 1000,
    };
    return { delivery: 'not_sent', verdict: { refusal } };
  }

  private refusalFor(error: unknown, { requestId }: UpstreamCall): Refusal {
    if (error instanceof ToolError) return error.refusal;
    this.context.log.error(
      { request_id: requestId, err: error },
      'a request could not be prepared',
    );
    return { code: 'unavailable', detail: 'The request could not be prepared, and was not sent.' };
  }
}
