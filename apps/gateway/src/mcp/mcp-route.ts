import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import type { Caller, Json } from '@opgate/contracts';
import { MalformedJson, traceFrom, type Logger } from '@opgate/platform';
import type { Bearer } from '../auth/bearer';
import { allowBrowserClients } from './cors';
import { answerDirectly, rpcError, TOO_LARGE } from './direct-answer';
import { asDirectRequest, headersAgree } from './direct-request';
import { createSdkServer, type McpParts } from './sdk-server';

/** The range that JSON-RPC leaves to servers; the SDK uses it for refusals at the HTTP level. */
const TRANSPORT_ERROR = -32000;

export interface McpRouteOptions extends McpParts {
  bearer: Bearer;
  log: Logger;
}

/** Streamable HTTP at `/mcp`, stateless, for the revisions with and without a handshake. */
export function mcpRoute(app: FastifyInstance, options: McpRouteOptions, done: () => void): void {
  const { bearer, log } = options;
  const sdk = createMcpHandler(({ authInfo, requestInfo }) => {
    const trace = traceFrom(Object.fromEntries(requestInfo?.headers ?? []));
    return createSdkServer(options, () => authInfo?.extra?.caller as Caller, trace);
  });
  const answerWithSdk = toNodeHandler(sdk);
  const callerOf = (request: FastifyRequest): Caller => request.getDecorator<Caller>('caller');
  app.decorateRequest('caller', null);
  allowBrowserClients(app);

  app.route<{ Body: Json | undefined }>({
    method: ['POST', 'GET', 'DELETE'],
    url: '/mcp',
    // Before the body is read, so that a stranger cannot make the gateway parse anything.
    async onRequest(request, reply) {
      const caller = await bearer.authenticate(request);
      if (!caller) return bearer.challenge(request, reply);
      return request.setDecorator('caller', caller);
    },
    async handler(request, reply) {
      const caller = callerOf(request);
      const { method, headers, body } = request;
      const direct = method === 'POST' && asDirectRequest(body);
      if (direct && headersAgree(direct, headers)) {
        reply.type('application/json; charset=utf-8');
        return answerDirectly(options, caller, direct, traceFrom(headers));
      }

      for (const [name, value] of Object.entries(reply.getHeaders()))
        reply.raw.setHeader(name, value ?? '');
      reply.hijack();
      const auth = { token: '', clientId: caller.connectionId, scopes: [], extra: { caller } };
      return answerWithSdk(Object.assign(request.raw, { auth }), reply.raw, body);
    },
  });

  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const status = error.statusCode ?? 503;
    if (status >= 500) log.error({ err: error }, 'MCP request failed');
    const code = error instanceof MalformedJson ? ProtocolErrorCode.ParseError : TRANSPORT_ERROR;
    return reply
      .code(status)
      .type('application/json')
      .send(rpcError(code, messageFor(status, error)));
  });
  done();
}

function messageFor(status: number, error: Error): string {
  if (status === 413) return TOO_LARGE;
  return status < 500 ? error.message : 'Opgate cannot answer now. Try again shortly.';
}
