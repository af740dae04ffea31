import {
  SpanStatusCode,
  type Attributes,
  type AttributeValue,
  type Span,
  type SpanContext,
  type SpanKind,
  type SpanStatus,
} from '@opentelemetry/api';
import type { ServiceName } from '../service-context';

const UNSET: SpanStatus = { code: SpanStatusCode.UNSET };

export interface SpanSource {
  readonly service: ServiceName;
  ended(span: RecordedSpan): void;
}

/**
 * A span that holds only what Opgate records, at a fraction of the SDK's cost. It keeps no events,
 * exceptions or status messages, because their text can quote arguments.
 */
export class RecordedSpan implements Span {
  status = UNSET;
  /** On the clock of `performance.now()`. */
  readonly startedAt = performance.now();
  endedAt = 0;
  /** V8 comes to allocate a `[]` here among old objects, which keeps each call's spans alive. */
  readonly children = Array.of<RecordedSpan>();

  constructor(
    private readonly source: SpanSource,
    public name: string,
    readonly kind: SpanKind,
    readonly attributes: Attributes,
    private readonly context: SpanContext,
    /** A `RecordedSpan` if the parent is in this process. */
    readonly parent: Span | undefined,
  ) {
    if (parent instanceof RecordedSpan) parent.children.push(this);
  }

  get service(): ServiceName {
    return this.source.service;
  }

  get failed(): boolean {
    return this.status.code === SpanStatusCode.ERROR;
  }

  spanContext(): SpanContext {
    return this.context;
  }

  setAttribute(key: string, value: AttributeValue): this {
    this.attributes[key] = value;
    return this;
  }

  setAttributes(attributes: Attributes): this {
    for (const key in attributes) {
      if (attributes[key] !== undefined) this.attributes[key] = attributes[key];
    }
    return this;
  }

  setStatus({ code }: SpanStatus): this {
    this.status = { code };
    return this;
  }

  updateName(name: string): this {
    this.name = name;
    return this;
  }

  end(): void {
    if (!this.isRecording()) return;
    this.endedAt = performance.now();
    this.source.ended(this);
  }

  isRecording(): boolean {
    return this.endedAt === 0;
  }

  addEvent(): this {
    return this;
  }

  addLink(): this {
    return this;
  }

  addLinks(): this {
    return this;
  }

  recordException(): void {
    this.status = { code: SpanStatusCode.ERROR };
  }
}

/** What to add to `performance.now()` to get the time of day. It moves when a laptop sleeps. */
export function clockOffset(): number {
  const offset = Date.now() + 0.5 - performance.now();
  // `Date.now()` has whole milliseconds, so the finer origin stands for as long as it agrees.
  return Math.abs(offset - performance.timeOrigin) < 5 ? performance.timeOrigin : offset;
}
