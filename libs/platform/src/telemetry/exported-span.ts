import type { Attributes, HrTime, SpanContext, SpanKind, SpanStatus } from '@opentelemetry/api';
import { millisToHrTime } from '@opentelemetry/core';
import type { Resource } from '@opentelemetry/resources';
import type { ReadableSpan } from '@opentelemetry/sdk-trace-base';
import { clockOffset, type RecordedSpan } from './span';

const SCOPE = { name: 'opgate' };
const NONE: never[] = [];

/** A span as the SDK's exporters read it. It waits in their queue, so it copies nothing. */
export class ExportedSpan implements ReadableSpan {
  readonly instrumentationScope = SCOPE;
  readonly ended = true;
  readonly links = NONE;
  readonly events = NONE;
  readonly droppedAttributesCount = 0;
  readonly droppedEventsCount = 0;
  readonly droppedLinksCount = 0;
  private readonly offset = clockOffset();

  constructor(
    private readonly span: RecordedSpan,
    readonly resource: Resource,
  ) {}

  get name(): string {
    return this.span.name;
  }

  get kind(): SpanKind {
    return this.span.kind;
  }

  get status(): SpanStatus {
    return this.span.status;
  }

  get attributes(): Attributes {
    return this.span.attributes;
  }

  get parentSpanContext(): SpanContext | undefined {
    return this.span.parent?.spanContext();
  }

  get startTime(): HrTime {
    return millisToHrTime(this.offset + this.span.startedAt);
  }

  get endTime(): HrTime {
    return millisToHrTime(this.offset + this.span.endedAt);
  }

  get duration(): HrTime {
    return millisToHrTime(this.span.endedAt - this.span.startedAt);
  }

  spanContext(): SpanContext {
    return this.span.spanContext();
  }
}
