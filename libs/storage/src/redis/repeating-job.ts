import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT_CONTEXT, trace, type Context } from '@opentelemetry/api';
import { Queue, SpanKind, Worker, type Span, type SpanOptions, type Telemetry } from 'bullmq';
import { BullMQOtel, BullMQOTelSpan } from 'bullmq-otel';
import { ReplyError } from 'ioredis';
import type { BackendContext } from '../backend';
import { runJob } from '../run-job';
import { observeQueueDepth } from '../storage-metrics';
import { createClient, type Client } from './client';

/** The braces keep a queue's keys in one slot of a cluster. */
const PREFIX = '{opgate-jobs}';
const RENEW_EVERY_MS = 10_000;
const REST_MS = 1000;

interface JobDefinition {
  name: string;
  everyMs: number;
  run: (trace: Context) => Promise<void>;
}

/** One BullMQ schedule, and this process's worker for it. */
export class RepeatingJob {
  private readonly client: Client;
  private readonly queue: Queue;
  private readonly worker: Worker;
  private readonly renewal: NodeJS.Timeout;
  /** The trace of the job that BullMQ is delivering; a worker takes one at a time. */
  private delivery = ROOT_CONTEXT;
  private closed = false;
  private renewing = false;
  private isRefusalLogged = false;
  private running: Promise<void> | undefined;

  constructor(
    private readonly context: BackendContext,
    url: string,
    private readonly job: JobDefinition,
  ) {
    // Unlike a call, a worker waits for as long as Redis is away.
    this.client = createClient(url, context.config.redis, { maxRetriesPerRequest: null });
    const shared = {
      connection: this.client,
      prefix: PREFIX,
      telemetry: this.telemetry(),
      // The durability check speaks for Redis's settings.
      skipVersionCheck: true,
    };
    const queueName = encodeURIComponent(job.name);
    this.queue = new Queue(queueName, { ...shared, streams: { events: { maxLen: 100 } } });
    this.worker = new Worker(queueName, () => this.runOnce(), shared);
    observeQueueDepth(context.meter, job.name, this.queue);
    this.client.on('error', this.logTrouble);
    this.queue.on('error', this.logTrouble);
    this.worker.on('error', (error) => void this.rest(error).catch(this.logTrouble));
    // A Redis that was replaced or emptied has forgotten the schedule.
    this.renewal = setInterval(() => void this.renew(), RENEW_EVERY_MS);
    this.client.on('ready', () => void this.renew());
  }

  /** Finishes a run in progress, but does not wait for Redis, which may be down. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.renewal);
    await this.running;
    await this.worker.close(true);
    await this.queue.close();
    this.client.disconnect();
  }

  private async runOnce(): Promise<void> {
    if (this.closed) return;
    this.isRefusalLogged = false;
    this.running = runJob(this.context, this.job.name, this.job.run, this.delivery);
    await this.running;
  }

  /** BullMQ asks again at once when Redis refuses it, which would take a whole core. */
  private async rest(error: Error): Promise<void> {
    this.logTrouble(error);
    if (this.worker.isPaused()) return;
    await this.worker.pause(true);
    await sleep(REST_MS, undefined, { ref: false });
    if (!this.closed) await this.worker.resume();
  }

  /** Deliveries go to this service's tracer; the spans of BullMQ's idle polling go nowhere. */
  private telemetry(): Telemetry {
    const { tracer: unrecorded, contextManager } = new BullMQOtel();
    const startSpan = (name: string, options?: SpanOptions): Span => {
      if (options?.kind !== SpanKind.CONSUMER) return unrecorded.startSpan(name, options);
      const span = this.context.tracer.startSpan(name, options);
      this.delivery = trace.setSpan(ROOT_CONTEXT, span);
      return new BullMQOTelSpan(span);
    };
    return { tracer: { startSpan }, contextManager };
  }

  private async renew(): Promise<void> {
    if (this.renewing) return;
    this.renewing = true;
    const { name, everyMs } = this.job;
    const every = Math.ceil(everyMs);
    try {
      const { every: scheduled, next = 0 } = (await this.queue.getJobScheduler(name)) ?? {};
      if (scheduled === every && next > Date.now() - RENEW_EVERY_MS) return;
      const opts = { removeOnComplete: true, removeOnFail: true };
      await this.queue.upsertJobScheduler(name, { every }, { opts });
    } catch (error) {
      this.logTrouble(error as Error);
    } finally {
      this.renewing = false;
    }
  }

  /** Outages are left at debug level, because the storage's own connection reports them. */
  private readonly logTrouble = (error: Error): void => {
    const isNewRefusal = error instanceof ReplyError && !this.isRefusalLogged;
    this.isRefusalLogged ||= isNewRefusal;
    this.context.log[isNewRefusal ? 'warn' : 'debug'](
      { job: this.job.name, err: error },
      'a background job cannot run',
    );
  };
}
