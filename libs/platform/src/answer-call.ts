import { SpanKind, trace, type Context, type Span } from '@opentelemetry/api';
import {
  errorResult,
  ToolError,
  type CallFacts,
  type ToolCall,
  type ToolResult,
} from '@opgate/contracts';
import type { ServiceContext } from './service-context';
import { markFailed } from './telemetry/spans';

/**
 * Runs one service's part of a tool call in a span, and turns a refusal into an error result.
 * Either way the result carries `facts`, which the work fills in.
 */
export async function answerCall(
  { tracer, log }: ServiceContext,
  spanName: string,
  call: ToolCall,
  parent: Context,
  work: (facts: CallFacts, trace: Context) => Promise<ToolResult>,
): Promise<ToolResult> {
  const attributes = {
    'opgate.request_id': call.requestId,
    'opgate.tenant': String(call.caller.store.id),
  };
  const span = tracer.startSpan(spanName, { kind: SpanKind.SERVER, attributes }, parent);
  const facts: CallFacts = {};
  let result: ToolResult | undefined;
  try {
    result = await work(facts, trace.setSpan(parent, span));
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    if (error.cause) log.warn({ request_id: call.requestId, err: error.cause }, error.message);
    result = errorResult(error.refusal, call.requestId);
  } finally {
    const failure = result ? result.errorCode : '_OTHER';
    if (failure) markFailed(span, failure);
    noteFacts(span, facts);
    span.end();
  }
  return { json: result.json, errorCode: result.errorCode, attachments: result.attachments, facts };
}

export function noteFacts(span: Span, { operation, dryRun, replayed, matches }: CallFacts): void {
  span.setAttributes({
    'opgate.operation': operation,
    'opgate.dry_run': dryRun,
    'opgate.replayed': replayed,
    'opgate.search.matches': matches,
  });
}
