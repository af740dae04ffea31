import type { Context } from '@opentelemetry/api';
import {
  CLIENT_CAPABILITIES_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type CallToolResult,
} from '@modelcontextprotocol/server';
import { VERSION, type Caller, type JsonObject, type ToolResult } from '@opgate/contracts';
import { traceFrom } from '@opgate/platform';
import type { Approvals } from '@opgate/tenancy';
import type { Tools } from '../tools/tools';
import { callResultJson } from './call-result';
import { approvalPrompt, awaitDecision } from './elicitation';

export interface McpParts {
  tools: Tools;
  approvals: Approvals;
}

export const SERVER_INFO = { name: 'opgate', title: 'Opgate', version: VERSION };

/** The list depends on the token, so no shared cache may keep it. */
export const TOOL_LIST_CACHING = { ttlMs: 60_000, cacheScope: 'private' } as const;

/** The SDK's low-level server. The high-level one would call a gated tool unknown. */
export function createSdkServer(
  { tools, approvals }: McpParts,
  caller: () => Caller | Promise<Caller>,
  transportTrace?: Context,
): Server {
  const server = new Server(SERVER_INFO, {
    capabilities: { tools: {} },
    cacheHints: { 'tools/list': TOOL_LIST_CACHING },
  });
  server.setRequestHandler('tools/list', async ({ params }) => {
    if (params?.cursor)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        'Unknown cursor: there is one page.',
      );
    const list = await tools.list(await caller());
    return { tools: list.tools };
  });
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const args = (params.arguments ?? {}) as JsonObject;
    const parent = traceFrom(params._meta ?? {}, transportTrace);
    const call = async (): Promise<ToolResult> =>
      tools.call(await caller(), params.name, args, { parent, rpcId: mcpReq.id });
    let result = await call();
    if (result.errorCode === 'approval_required') {
      const { envelope, inputResponses, signal } = mcpReq;
      const declared = (envelope as JsonObject | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
      const capabilities = declared ?? server.getClientCapabilities();
      const prompt = !inputResponses && (await approvalPrompt(approvals, result, capabilities));
      if (prompt) return prompt;
      if (await awaitDecision(approvals, result, inputResponses ?? {}, signal))
        result = await call();
    }
    return JSON.parse(`{${callResultJson(result)}}`) as CallToolResult;
  });
  return server;
}
