import {
  isSpanContextValid,
  SpanKind,
  trace,
  type Attributes,
  type Context,
  type Span,
} from '@opentelemetry/api';
import { ProtocolError } from '@modelcontextprotocol/server';
import type { ToolCall, ToolResult } from '@opgate/contracts';
import { markFailed, noteFacts, type ServiceContext } from '@opgate/platform';
import type { ActivityRecorder } from '@opgate/storage';

const LONGEST_RPC_ID = 128;

/** What the protocol says of a call, besides its tool and arguments. */
export interface Envelope {
  /** The client's trace. */
  parent: Context;
  rpcId?: string | number;
}

/** The span and the log line of one tool call, joined by its request id. */
export class CallObserver {
  constructor(
    private readonly context: ServiceContext,
    private readonly recorder: ActivityRecorder | undefined,
  ) {}

  async observe(
    call: ToolCall,
    { parent, rpcId }: Envelope,
    answer: (trace: Context) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    const started = performance.now();
    const span = this.startSpan(call, { parent, rpcId });
    let result: ToolResult | undefined;
    let errorCode: string | undefined;
    try {
      result = await answer(trace.setSpan(parent, span));
      errorCode = result.errorCode;
      if (errorCode) markFailed(span, 'tool_error');
      if (result.facts) noteFacts(span, result.facts);
      if (result.facts?.matches === 0) this.recorder?.searchedInVain(call);
      return result;
    } catch (error) {
      errorCode = error instanceof ProtocolError ? String(error.code) : '_OTHER';
      if (error instanceof ProtocolError) span.setAttribute('rpc.response.status_code', errorCode);
      markFailed(span, errorCode);
      throw error;
    } finally {
      // The MCP conventions give every tool error the same `error.type`.
      if (errorCode) span.setAttribute('opgate.error_code', errorCode);
      span.end();
      const ids = span.spanContext();
      const line = {
        request_id: call.requestId,
        trace_id: isSpanContextValid(ids) ? ids.traceId : undefined,
        tenant: call.caller.store.id,
        tool: call.tool,
        operation: result?.facts?.operation,
        outcome: errorCode ?? 'ok',
        duration_ms: Math.round(performance.now() - started),
      };
      this.context.log.info(line, 'tool call');
    }
  }

  private startSpan({ requestId, tool, caller }: ToolCall, { parent, rpcId }: Envelope): Span {
    const attributes: Attributes = {
      'mcp.method.name': 'tools/call',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': tool,
      'opgate.request_id': requestId,
      'opgate.tenant': String(caller.store.id),
    };
    const id = rpcId === undefined ? '' : String(rpcId);
    if (id && id.length <= LONGEST_RPC_ID) attributes['jsonrpc.request.id'] = id;
    const options = { kind: SpanKind.SERVER, attributes };
    return this.context.tracer.startSpan(`tools/call ${tool}`, options, parent);
  }
}
