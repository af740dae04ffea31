import type { Context } from '@opentelemetry/api';
import {
  CLIENT_CAPABILITIES_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { ToolError, type Caller, type Json } from '@opgate/contracts';
import { MAX_REQUEST_BYTES, traceFrom } from '@opgate/platform';
import { callResultJson } from './call-result';
import type { DirectRequest } from './direct-request';
import { approvalPrompt } from './elicitation';
import { SERVER_INFO, TOOL_LIST_CACHING, type McpParts } from './sdk-server';

const members = (fields: object): string => JSON.stringify(fields).slice(1, -1);
const SERVER_META = { _meta: { [SERVER_INFO_META_KEY]: SERVER_INFO } };
const MODERN_RESULT = members({ resultType: 'complete', ...SERVER_META });

/** The JSON-RPC response, as text. */
export async function answerDirectly(
  parts: McpParts,
  caller: Caller,
  request: DirectRequest,
  transportTrace?: Context,
): Promise<string> {
  const { id } = request;
  try {
    const result = await resultMembers(
      parts,
      caller,
      request,
      traceFrom(request.meta, transportTrace),
    );
    return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":{${result}}}`;
  } catch (error) {
    if (error instanceof ProtocolError) return rpcError(error.code, error.message, id);
    if (error instanceof ToolError)
      return rpcError(ProtocolErrorCode.InternalError, error.message, id);
    throw error;
  }
}

async function resultMembers(
  { tools, approvals }: McpParts,
  caller: Caller,
  { id, isModern, meta, call }: DirectRequest,
  parent: Context,
): Promise<string> {
  const stamp = isModern ? `,${MODERN_RESULT}` : '';
  if (!call) {
    const caching = isModern ? `,${members(TOOL_LIST_CACHING)}` : '';
    return `"tools":${(await tools.list(caller)).json}${caching}${stamp}`;
  }
  const result = await tools.call(caller, call.name, call.arguments, { parent, rpcId: id });
  // Only requests of the revision with no handshake say what their client can do.
  const prompt =
    isModern &&
    result.errorCode === 'approval_required' &&
    (await approvalPrompt(approvals, result, meta[CLIENT_CAPABILITIES_META_KEY]));
  return prompt ? members({ ...prompt, ...SERVER_META }) : callResultJson(result) + stamp;
}

export const TOO_LARGE = `The request is larger than the limit of ${MAX_REQUEST_BYTES} bytes.`;

export function rpcError(code: number, message: string, id: Json = null): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } });
}
