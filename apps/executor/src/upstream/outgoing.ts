import type { Context } from '@opentelemetry/api';
import { VERSION } from '@opgate/contracts';
import { addTraceHeaders } from '@opgate/platform';
import type { UpstreamCall } from './upstream-call';

/** A request as it goes on the wire. */
export interface Outgoing {
  origin: string;
  path: string;
  method: string;
  headers: Record<string, string>;
  body?: string | Buffer;
}

export const COMMON_HEADERS = { 'user-agent': `opgate/${VERSION}`, 'accept-encoding': 'gzip' };

/** The whole request but for its credentials. */
export function addressRequest(call: UpstreamCall, server: URL, trace: Context): Outgoing {
  const { request, operation, upstreamKey } = call;
  const headers: Record<string, string> = {
    'x-request-id': call.requestId,
    ...COMMON_HEADERS,
    ...request.headers,
  };
  if (upstreamKey && operation.idempotencyHeader) {
    headers[operation.idempotencyHeader.toLowerCase()] = upstreamKey;
  }
  addTraceHeaders(trace, headers);
  const path = withQuery(
    server.pathname.replace(/\/$/, '') + request.target,
    server.search.slice(1),
  );
  return { origin: server.origin, path, method: request.method, headers, body: request.body };
}

export function withQuery(path: string, query: string): string {
  return query ? `${path}${path.includes('?') ? '&' : '?'}${query}` : path;
}
