import type { ToolCall, ToolResult } from '@opgate/contracts';
import type { AuditLog } from '@opgate/tenancy';
import { mayWrite } from './failure';

const OPERATION_ID = /^[\w./:-]{1,100}$/;

/** Records every write and refusal. A write's row is durable before its caller hears the result. */
export function auditCall(
  audit: AuditLog,
  call: ToolCall,
  { errorCode, facts }: Pick<ToolResult, 'errorCode' | 'facts'>,
): Promise<void> | undefined {
  const isWrite = errorCode ? errorCode === 'outcome_unknown' : mayWrite(call);
  if (!isWrite && !errorCode) return undefined;
  const recorded = audit.record({
    kind: isWrite ? 'write' : 'refusal',
    request_id: call.requestId,
    tenant: call.caller.store.id,
    subject: call.caller.subject,
    connection: call.caller.connectionId,
    tool: call.tool,
    operation: facts?.operation ?? namedOperation(call),
    outcome: errorCode ?? (facts?.replayed ? 'replayed' : 'ok'),
  });
  return isWrite ? recorded : undefined;
}

/** For a call that never reached the executor. Free text stays out of the log. */
function namedOperation({ arguments: { operation_id: id } }: ToolCall): string | undefined {
  return typeof id === 'string' && OPERATION_ID.test(id) ? id : undefined;
}
