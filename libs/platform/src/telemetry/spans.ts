import {
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanStatusCode,
  trace,
  type Context,
  type Span,
  type SpanOptions,
  type TextMapGetter,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { ToolError } from '@opgate/contracts';
import type { Tracer } from './tracer';

const propagator = new W3CTraceContextPropagator();
/** Sampled and random. The propagator would write a flag above 0x0f back as three digits. */
const KNOWN_FLAGS = 0b11;

/** A call's `_meta` can hold any JSON, and the propagator throws on some. */
const textOnly: TextMapGetter<Record<string, unknown>> = {
  keys: Object.keys,
  get: (carrier, key) => (typeof carrier[key] === 'string' ? carrier[key] : undefined),
};

/** The trace that a carrier's `traceparent` names, if it has one. */
export function traceFrom(carrier: object, otherwise: Context = ROOT_CONTEXT): Context {
  const context = propagator.extract(otherwise, carrier, textOnly);
  const ids = trace.getSpanContext(context);
  if (ids) ids.traceFlags &= KNOWN_FLAGS;
  return context;
}

export function addTraceHeaders(context: Context, headers: Record<string, string>): void {
  propagator.inject(context, headers, defaultTextMapSetter);
}

export function markFailed(span: Span, errorType: string): void {
  span.setAttribute('error.type', errorType).setStatus({ code: SpanStatusCode.ERROR });
}

/**
 * Runs work in a span. The context is passed by hand because async-local storage slows every
 * promise. A failure records its code only: messages can quote arguments.
 */
export async function inSpan<T>(
  tracer: Tracer,
  parent: Context,
  name: string,
  options: SpanOptions,
  work: (span: Span, context: Context) => Promise<T> | T,
): Promise<T> {
  const span = tracer.startSpan(name, options, parent);
  try {
    return await work(span, trace.setSpan(parent, span));
  } catch (error) {
    markFailed(span, error instanceof ToolError ? error.refusal.code : '_OTHER');
    throw error;
  } finally {
    span.end();
  }
}
