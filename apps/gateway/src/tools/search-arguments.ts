import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import {
  plainArgumentFaults,
  searchInputSchema,
  type ApiSummary,
  type ArgumentFault,
  type ToolCall,
} from '@opgate/contracts';
import { remember } from '@opgate/openapi';

const schemas = new WeakMap<ApiSummary, ReturnType<typeof searchInputSchema>>();

/** The call without its null arguments, or the JSON-RPC error for those that break the schema. */
export function checkedSearch(call: ToolCall, api: ApiSummary): ToolCall {
  const { properties } = remember(schemas, api, () => searchInputSchema(api.scopes));
  const faults = plainArgumentFaults(properties, call.arguments);
  if (faults.length > 0) {
    const message = `Invalid arguments for ${call.tool}: ${faults.slice(0, 10).map(inWords).join('; ')}`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const given = Object.entries(call.arguments).filter(([, value]) => value !== null);
  return { ...call, arguments: Object.fromEntries(given) };
}

function inWords({ pointer, detail, allowed_values: allowed }: ArgumentFault): string {
  return `${pointer.slice(1)} ${detail}${allowed ? ` ${JSON.stringify(allowed)}` : ''}`;
}
