import type { IncomingHttpHeaders } from 'node:http';
import {
  classifyInboundRequest,
  PROTOCOL_VERSION_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';

const MODERN_REVISION = '2026-07-28';
const ENVELOPE_PREFIX = 'io.modelcontextprotocol/';

/** A well-formed `tools/list` or `tools/call`. */
export interface DirectRequest {
  id: string | number;
  /** Of the revision with no handshake, whose every request describes its client in `meta`. */
  isModern: boolean;
  meta: JsonObject;
  /** Absent for `tools/list`. */
  call?: { name: string; arguments: JsonObject };
}

/**
 * Picks out the requests that make up nearly all traffic, which skip the SDK's per-request server
 * and streams at half the CPU. Anything else, and anything irregular, is the SDK's to answer.
 */
export function asDirectRequest(message: Json | undefined): DirectRequest | undefined {
  if (!isJsonObject(message)) return undefined;
  const { jsonrpc, id, method, params = {} } = message;
  if (jsonrpc !== '2.0' || !isRequestId(id) || !isJsonObject(params)) return undefined;
  const { name, arguments: args = {}, _meta: meta = {} } = params;
  if (!isJsonObject(args) || !isJsonObject(meta)) return undefined;
  if ('task' in params || 'inputResponses' in params || params.cursor) return undefined;
  const isCall = method === 'tools/call' && typeof name === 'string';
  if (!isCall && method !== 'tools/list') return undefined;

  const isModern = PROTOCOL_VERSION_META_KEY in meta;
  if (isModern && !hasValidEnvelope(meta)) return undefined;
  return { id, isModern, meta, call: isCall ? { name, arguments: args } : undefined };
}

export function isRequestId(id: Json | undefined): id is string | number {
  return typeof id === 'string' || Number.isSafeInteger(id);
}

/** Whether the HTTP headers say what the body does. */
export function headersAgree(
  { isModern, call }: DirectRequest,
  headers: IncomingHttpHeaders,
): boolean {
  const revision = headers['mcp-protocol-version'] as string | undefined;
  if (!isModern) return revision === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(revision);
  return (
    revision === MODERN_REVISION &&
    headers['mcp-method'] === (call ? 'tools/call' : 'tools/list') &&
    (!call || headers['mcp-name'] === call.name)
  );
}

/** The SDK judges each envelope once; a client sends the same one with every request. */
const envelopeVerdicts = new LRUCache<string, boolean>({
  maxSize: 1_000_000,
  sizeCalculation: (_verdict, envelope) => envelope.length,
  memoMethod(envelope) {
    const params = { _meta: JSON.parse(envelope) as Json };
    const body = { jsonrpc: '2.0', id: 0, method: 'tools/list', params };
    return classifyInboundRequest({ httpMethod: 'POST', body }).kind === 'modern';
  },
});

function hasValidEnvelope(meta: JsonObject): boolean {
  if (meta[PROTOCOL_VERSION_META_KEY] !== MODERN_REVISION) return false;
  const envelope = Object.entries(meta).filter(([key]) => key.startsWith(ENVELOPE_PREFIX));
  return envelopeVerdicts.memo(JSON.stringify(Object.fromEntries(envelope)));
}
