import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { errors, type Client, type KoaContextWithOIDC, type Provider } from 'oidc-provider';
import type { AuthParts } from '../parts';
import { OAuthRecords } from './oauth-records';
import { KEPT_CLIENT_SECONDS, REQUESTED_SCOPE } from './protocol';
import { createProvider } from './provider';

const DENIED = { error: 'access_denied', error_description: 'The user did not allow access.' };

/** A client's request that waits for a person. */
export interface Authorization {
  clientId: string;
  /** As the client calls itself; nobody has checked it. */
  clientName: string;
  redirectUri: string;
  requestedScopes: string[];
  /** Once the person has decided: the URL that leads back to the client. */
  decidedUrl?: string;
}

export type ServerSource = () => Promise<AuthorizationServer>;

interface ProviderAnswer {
  status: number;
  body: unknown;
}

/** `oidc-provider` behind Fastify's routes, which tidy each request and send each answer. */
export class AuthorizationServer {
  private readonly records: OAuthRecords;
  private readonly provider: Provider;
  private readonly handle: ReturnType<Provider['callback']>;
  private readonly exchanges = new WeakMap<IncomingMessage, KoaContextWithOIDC>();

  constructor(private readonly parts: AuthParts) {
    this.records = new OAuthRecords(parts);
    this.provider = createProvider(parts, this.records);
    this.provider.use((exchange, next) => {
      exchange.respond = false;
      this.exchanges.set(exchange.req, exchange as KoaContextWithOIDC);
      return next();
    });
    this.handle = this.provider.callback();
  }

  /** Sets the answer's headers on the reply. The provider sees the public URL, never the `Host`. */
  async ask(
    { method, headers, socket }: FastifyRequest,
    reply: FastifyReply,
    url: string,
    content = '',
  ): Promise<ProviderAnswer> {
    const { host, protocol, pathname } = new URL(this.parts.publicUrl());
    const body = Buffer.from(content);
    const request = Object.assign(Readable.from([body]), {
      method,
      url,
      socket,
      baseUrl: pathname.replace(/\/$/, ''),
      headers: {
        host,
        'x-forwarded-proto': protocol.slice(0, -1),
        'content-type': headers['content-type']?.split(';')[0],
        'content-length': String(body.length),
        authorization: headers.authorization,
        cookie: headers.cookie,
      },
    }) as unknown as IncomingMessage;
    await this.handle(request, reply.raw);
    const exchange = this.exchanges.get(request) as KoaContextWithOIDC;
    return { status: exchange.status, body: await this.completed(exchange) };
  }

  /** The request that this browser started at this consent URL, unless it has expired or ended. */
  async pending(request: FastifyRequest, reply: FastifyReply): Promise<Authorization | undefined> {
    try {
      const { params, result, returnTo } = await this.provider.interactionDetails(
        request.raw,
        reply.raw,
      );
      const client = await this.provider.Client.find(params.client_id as string);
      if (!client) return undefined;
      return {
        clientId: client.clientId,
        clientName: client.clientName ?? 'An unnamed app',
        redirectUri: params.redirect_uri as string,
        requestedScopes: ((params[REQUESTED_SCOPE] as string | undefined) ?? '').split(/[ ,]+/),
        decidedUrl: result && returnTo,
      };
    } catch (error) {
      if (error instanceof errors.SessionNotFound) return undefined;
      throw error;
    }
  }

  /** Grants the connection, or with none refuses. Answers the URL that leads back to the client. */
  async finish(
    request: FastifyRequest,
    reply: FastifyReply,
    grant?: { clientId: string; connectionId: string },
  ): Promise<string> {
    if (!grant) return this.provider.interactionResult(request.raw, reply.raw, DENIED);
    await this.keep(await this.provider.Client.find(grant.clientId));
    return this.provider.interactionResult(request.raw, reply.raw, {
      login: { accountId: grant.connectionId, remember: false },
      consent: { grantId: grant.connectionId },
    });
  }

  private async keep(client: Client | undefined): Promise<void> {
    if (client)
      await this.records.put('Client', client.clientId, client.metadata(), KEPT_CLIENT_SECONDS);
  }

  /** With each token, says which scopes the person chose, and keeps the client's registration. */
  private async completed({ oidc, body, status }: KoaContextWithOIDC): Promise<unknown> {
    const { Grant: grant, Client: client } = (oidc as typeof oidc | undefined)?.entities ?? {};
    if (status !== 200 || !grant || !client) return body;
    const connection = await this.parts.tenancy.connections.find(grant.jti);
    await this.keep(client);
    return { ...(body as object), scope: connection?.scopes.join(' ') };
  }
}
