import type { Context } from '@opentelemetry/api';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import {
  errorResult,
  EXECUTOR_CLASSES,
  passGate,
  SEARCH_TOOL,
  ToolError,
  type Caller,
  type Catalogue,
  type Executor,
  type JsonObject,
  type OnWritten,
  type ToolCall,
  type ToolResult,
} from '@opgate/contracts';
import { newRequestId, type ServiceContext } from '@opgate/platform';
import type { ActivityRecorder } from '@opgate/storage';
import type { AuditLog, FairUse } from '@opgate/tenancy';
import { auditCall } from './audit-call';
import { failureOf } from './failure';
import { CallObserver, type Envelope } from './observe';
import { checkedSearch } from './search-arguments';
import { toolList, type ToolList } from './tool-list';

export interface Services {
  catalogue: Catalogue;
  executor: Executor;
  /** Absent if the console is switched off. */
  recorder?: ActivityRecorder;
}

/** Lists and dispatches tools. It knows no transport, so HTTP and stdio behave alike. */
export class Tools {
  private readonly observer: CallObserver;

  constructor(
    private readonly context: ServiceContext,
    private readonly parts: Services & { fairUse: FairUse; audit: AuditLog },
    private readonly publicUrl: () => string,
  ) {
    this.observer = new CallObserver(context, parts.recorder);
  }

  async list(caller: Caller): Promise<ToolList> {
    return toolList(await this.parts.catalogue.summary(), caller, this.publicUrl());
  }

  /** Rejects only with a `ProtocolError`; every other failure is a tool error. */
  call(caller: Caller, tool: string, args: JsonObject, envelope: Envelope): Promise<ToolResult> {
    const requestId = newRequestId();
    const call = { requestId, caller, tool, arguments: args, publicUrl: this.publicUrl() };
    if (isGated(tool)) return this.answer(call, envelope);
    // Logs, spans, metrics and audit rows only ever name tools that exist.
    return this.requireCuratedTool(tool).then(
      () => this.answer(call, envelope),
      (error: Error) => this.answer({ ...call, tool: '_OTHER' }, envelope, error),
    );
  }

  private async requireCuratedTool(tool: string): Promise<void> {
    const { tools } = await this.parts.catalogue.summary();
    if (tools.some(({ name }) => name === tool)) return;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${tool.slice(0, 100)}`);
  }

  /** A call that comes with its `failure` is still observed, and counted against the limits. */
  private answer(call: ToolCall, envelope: Envelope, failure?: Error): Promise<ToolResult> {
    const { fairUse, audit } = this.parts;
    return this.observer.observe(call, envelope, async (trace) => {
      // Begun early, the audit row shares one sync of the disk with the ledger's result.
      let auditing: Promise<void> | undefined;
      const onWritten: OnWritten = (facts) => void (auditing = auditCall(audit, call, { facts }));
      let result: ToolResult;
      try {
        result = await fairUse.within(call.caller, () =>
          failure ? Promise.reject(failure) : this.dispatch(call, trace, onWritten),
        );
      } catch (error) {
        result = this.resultOfFailure(call, error);
      }
      auditing ??= auditCall(audit, call, result);
      if (auditing) await auditing;
      return result;
    });
  }

  private dispatch(call: ToolCall, trace: Context, onWritten: OnWritten): Promise<ToolResult> {
    const { catalogue, executor } = this.parts;
    if (isGated(call.tool)) passGate(call.caller, call.tool);
    if (call.tool !== SEARCH_TOOL) return executor.execute(call, trace, onWritten);
    return catalogue.summary().then((api) => catalogue.search(checkedSearch(call, api), trace));
  }

  private resultOfFailure(call: ToolCall, error: unknown): ToolResult {
    if (error instanceof ProtocolError) throw error;
    if (error instanceof ToolError) return errorResult(error.refusal, call.requestId);
    this.context.log.error({ request_id: call.requestId, err: error }, 'tool call failed');
    return errorResult(failureOf(call, 'Opgate met an internal error.'), call.requestId);
  }
}

function isGated(tool: string): boolean {
  return tool === SEARCH_TOOL || EXECUTOR_CLASSES.has(tool);
}
