import { randomBytes } from 'node:crypto';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { isJsonObject } from '@opgate/contracts';
import { formOf, parseForms } from '@opgate/platform';
import type { AuthParts } from '../parts';
import { setResource } from '../resource';
import { throttle } from '../throttle';
import type { ServerSource } from './authorization-server';
import { usableMetadata } from './client-metadata';
import { ROUTES } from './protocol';

const MAX_BODY_BYTES = 8192;

/** Registration, tokens and revocation: what a client calls by itself. */
export function serveClients(app: FastifyInstance, parts: AuthParts, server: ServerSource): void {
  const pass = async (
    request: FastifyRequest,
    reply: FastifyReply,
    content: string,
  ): Promise<FastifyReply> => {
    const { status, body } = await (await server()).ask(request, reply, request.url, content);
    return reply.code(status).send(body);
  };
  parseForms(app);
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const status = error.statusCode ?? 503;
    if (status >= 500) parts.context.log.error({ err: error }, 'an OAuth request failed');
    const code = status < 429 ? 'invalid_request' : 'temporarily_unavailable';
    const description = status < 500 ? error.message : 'Try again shortly.';
    return reply.code(status).send({ error: code, error_description: description });
  });

  const limits = { bodyLimit: MAX_BODY_BYTES, onRequest: throttle(parts, 'register') };
  app.post(ROUTES.registration, limits, (request, reply) => {
    // Chosen here, so that it can go into the id. The provider drops it for a public client.
    const secret = { client_secret: randomBytes(24).toString('base64url') };
    const metadata = isJsonObject(request.body)
      ? { ...usableMetadata(request.body), ...secret }
      : null;
    return pass(request, reply, JSON.stringify(metadata));
  });
  for (const path of [ROUTES.token, ROUTES.revocation]) {
    app.post(path, { bodyLimit: MAX_BODY_BYTES }, (request, reply) => {
      const form = formOf(request);
      // A token always has its connection's scopes, and the answer names them.
      form.delete('scope');
      setResource(form, form.getAll('resource'), parts.publicUrl());
      return pass(request, reply, form.toString());
    });
  }
}
