import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { isJsonObject } from '@opgate/contracts';
import { html } from '@opgate/platform';
import { PageError, sendCard } from '../pages';
import type { AuthParts } from '../parts';
import { isLoopback, setResource } from '../resource';
import { throttle } from '../throttle';
import type { ServerSource } from './authorization-server';
import { destinationOf } from './destination';
import { CONSENT_PATH, PROVIDER_SCOPE, REQUESTED_SCOPE, ROUTES } from './protocol';

const CANNOT_CONNECT = 'This app cannot be connected';
const AUTHORIZATION_PARAMETERS = new Set(
  'client_id redirect_uri response_type state code_challenge code_challenge_method'.split(' '),
);

/** The two stops of a browser: where a client sends it, and where it returns after consent. */
export function serveBrowsers(app: FastifyInstance, parts: AuthParts, server: ServerSource): void {
  const nextStop = async (reply: FastifyReply, url: string): Promise<string> => {
    const { status, body } = await (await server()).ask(reply.request, reply, url);
    if (status < 400) return String(reply.getHeader('location'));
    const reason = reasonIn(isJsonObject(body) ? body.error_description : undefined);
    throw new PageError(status, CANNOT_CONNECT, `${reason} Start again in the app.`);
  };

  const limit = { onRequest: throttle(parts, 'authorize') };
  app.get(ROUTES.authorization, limit, async (request, reply) => {
    const query = authorizationQuery(request, parts.publicUrl());
    const next = await nextStop(reply, `${ROUTES.authorization}?${query.toString()}`);
    const isOurs = next.startsWith(`${parts.publicUrl()}${CONSENT_PATH}/`);
    return isOurs || isLoopback(new URL(next))
      ? reply.redirect(next, 303)
      : offerReturn(reply, next);
  });
  app.get(`${ROUTES.authorization}/:uid`, async (request, reply) =>
    reply.redirect(await nextStop(reply, request.url), 303),
  );
}

function authorizationQuery({ url }: FastifyRequest, publicUrl: string): URLSearchParams {
  const asked = new URL(url, publicUrl).searchParams;
  const query = new URLSearchParams(
    [...asked].filter(([name]) => AUTHORIZATION_PARAMETERS.has(name)),
  );
  query.set('scope', PROVIDER_SCOPE);
  query.set(REQUESTED_SCOPE, asked.getAll('scope').join(' '));
  setResource(query, asked.getAll('resource'), publicUrl);
  return query;
}

/** Anyone can register any address, so redirecting a faulty request would lend ours to phishing. */
function offerReturn(reply: FastifyReply, url: string): FastifyReply {
  const reason = reasonIn(new URL(url).searchParams.get('error_description'));
  const content = html`<p>${reason}</p>
    <p>If you started this there, <a href="${url}">go back to ${destinationOf(url)}</a>.</p>`;
  return sendCard(reply.code(400).removeHeader('location'), { title: CANNOT_CONNECT, content });
}

function reasonIn(description: unknown): string {
  return typeof description === 'string' ? `The reason: ${description.replace(/\.$/, '')}.` : '';
}
