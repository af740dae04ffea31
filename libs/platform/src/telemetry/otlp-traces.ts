import { randomBytes } from 'node:crypto';
import {
  SpanKind,
  trace,
  TraceFlags,
  type Context,
  type Meter,
  type SpanContext,
} from '@opentelemetry/api';
import type { Resource } from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  SamplingDecision,
  type BufferConfig,
} from '@opentelemetry/sdk-trace-base';
import type { ServiceName } from '../service-context';
import { ExportedSpan } from './exported-span';
import type { OtlpProtocol } from './otlp-settings';
import { resourceNamed } from './resource';
import { configuredSampler } from './sampler';
import type { RecordedSpan } from './span';
import type { SpanIdentifier, SpanObserver } from './tracer';

/** Samples and exports spans with the SDK's own samplers, queue and exporters. */
export class OtlpTraces implements SpanIdentifier, SpanObserver {
  private readonly sampler = configuredSampler();
  private readonly resources: Partial<Record<ServiceName, Resource>> = {};
  private digits = '';

  private constructor(private readonly queue: BatchSpanProcessor) {}

  static async start(protocol: OtlpProtocol, meter: Meter): Promise<OtlpTraces> {
    const { OTLPTraceExporter } = await (protocol === 'http/json'
      ? import('@opentelemetry/exporter-trace-otlp-http')
      : import('@opentelemetry/exporter-trace-otlp-proto'));
    // With a meter, the queue counts the spans that it drops. The type omits this option.
    const counted = { selfObsMeterProvider: { getMeter: () => meter } } as BufferConfig;
    return new OtlpTraces(new BatchSpanProcessor(new OTLPTraceExporter(), counted));
  }

  contextUnder(parent: Context): SpanContext {
    const above = trace.getSpanContext(parent);
    const traceId = above?.traceId ?? this.randomHex(32);
    const flags = above?.traceFlags ?? TraceFlags.NONE;
    const isDecided = above && !above.isRemote;
    return {
      traceId,
      spanId: this.randomHex(16),
      // The caller's other flag says that the trace id is random, which stays true.
      traceFlags: isDecided ? flags : (flags & ~TraceFlags.SAMPLED) | this.sample(parent, traceId),
      traceState: above?.traceState,
    };
  }

  ended(span: RecordedSpan): void {
    if (!(span.spanContext().traceFlags & TraceFlags.SAMPLED)) return;
    const resource = (this.resources[span.service] ??= resourceNamed(`opgate-${span.service}`));
    this.queue.onEnd(new ExportedSpan(span, resource));
  }

  close(): Promise<void> {
    return this.queue.shutdown();
  }

  private sample(parent: Context, traceId: string): TraceFlags {
    const { decision } = this.sampler.shouldSample(parent, traceId, '', SpanKind.SERVER, {}, []);
    return decision === SamplingDecision.RECORD_AND_SAMPLED ? TraceFlags.SAMPLED : TraceFlags.NONE;
  }

  private randomHex(length: number): string {
    if (this.digits.length < length) this.digits = randomBytes(4096).toString('hex');
    const id = this.digits.slice(0, length);
    this.digits = this.digits.slice(length);
    return id;
  }
}
