import { hash, randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, type JWTPayload } from 'jose';
import { sendJson, startMockUpstream, temporaryFile, type ReceivedRequest } from '@opgate/testing';

const PEOPLE: Record<string, { id: number; name: string }[]> = {
  ada: [
    { id: 1, name: 'Ada Signs' },
    { id: 2, name: 'Shared <b>Neon</b>' },
  ],
  bob: [{ id: 2, name: 'Shared <b>Neon</b>' }],
  eve: [{ id: 3, name: 'Eve Prints' }],
  nobody: [],
};

const storeId = { name: 'store_id', in: 'query', schema: { type: 'integer' } };
const requestBody = { content: { 'application/json': { schema: { type: 'object' } } } };
const operation = (operationId: string, scope: string, more = {}) => ({
  operationId,
  parameters: [storeId],
  security: [{ oauth: [scope] }],
  responses: { 200: { description: 'Done' } },
  ...more,
});
const scopes = { 'orders:read': 'See your orders', 'orders:write': '', 'account:read': '' };
const flow = { authorizationUrl: '/authorize', tokenUrl: '/token', scopes };

const DOCUMENT = {
  openapi: '3.1.0',
  info: { title: 'Sign Shop', version: '1' },
  paths: {
    '/me': { get: operation('getMe', 'account:read') },
    '/orders': {
      get: operation('listOrders', 'orders:read'),
      post: operation('createOrder', 'orders:write', { requestBody, summary: 'Create an order' }),
      put: operation('replaceOrders', 'orders:write', { requestBody }),
    },
    '/orders/validate': { post: operation('validateCreateOrder', 'orders:write', { requestBody }) },
    '/orders/export': { get: operation('getOrderExport', 'orders:read') },
  },
  components: {
    securitySchemes: { oauth: { type: 'oauth2', flows: { authorizationCode: flow } } },
  },
};

export type Vendor = Awaited<ReturnType<typeof startVendor>>;

/** An API with an OpenID login whose refresh tokens work once. A person's API key is `key-<name>`. */
export async function startVendor() {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  // As during a rotation, and with no `kid` to tell them apart.
  const retired = await generateKeyPair('ES256');
  const keys = await Promise.all([retired.publicKey, publicKey].map(exportJWK));
  const codes = new Map<string, URLSearchParams>();
  const accessTokens = new Map<string, string>();
  const refreshTokens = new Map<string, string>();
  const settings = { tokenSeconds: 3600 };

  const sign = (claims: JWTPayload) =>
    new SignJWT({ iss: mock.url, exp: Math.floor(Date.now() / 1000) + 600, ...claims })
      .setProtectedHeader({ alg: 'ES256' })
      .sign(privateKey);

  function authorize(query: URLSearchParams, response: ServerResponse) {
    if (!query.has('person')) {
      const link = (name: string) => `<a href="?${query.toString()}&person=${name}">${name}</a>`;
      return response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(Object.keys(PEOPLE).map(link).join(' '));
    }
    const code = randomUUID();
    codes.set(code, query);
    const location = `${query.get('redirect_uri')}?code=${code}&state=${query.get('state')}`;
    return response.writeHead(303, { location }).end();
  }

  async function token({ headers, body }: ReceivedRequest, response: ServerResponse) {
    const form = new URLSearchParams(body.toString());
    if (headers.authorization !== `Basic ${btoa('opgate:vendor-secret')}`)
      return sendJson(response, 401, { error: 'invalid_client' });
    const asked = codes.get(form.get('code') ?? '');
    const challenge = hash('sha256', form.get('code_verifier') ?? '', 'base64url');
    const person =
      asked?.get('code_challenge') === challenge
        ? asked.get('person')
        : refreshTokens.get(form.get('refresh_token') ?? '');
    refreshTokens.delete(form.get('refresh_token') ?? '');
    if (!person) return sendJson(response, 400, { error: 'invalid_grant' });
    const [access_token, refresh_token] = [`vendor-${randomUUID()}`, randomUUID()];
    accessTokens.set(access_token, person);
    refreshTokens.set(refresh_token, person);
    const claims = {
      sub: person,
      aud: 'opgate',
      nonce: asked?.get('nonce'),
      stores: PEOPLE[person],
    };
    const id_token = await sign({ ...claims, email: `${person}@example.com` });
    return sendJson(response, 200, {
      access_token,
      refresh_token,
      id_token,
      expires_in: settings.tokenSeconds,
    });
  }

  function api({ headers, url, body }: ReceivedRequest, response: ServerResponse) {
    const credential = headers.authorization?.replace('Bearer ', '') ?? '';
    const person = accessTokens.get(credential) ?? /^key-(\w+)$/.exec(credential)?.[1];
    if (credential === 'malformed') return sendJson(response, 400, { message: 'Not a key.' });
    if (!person || !PEOPLE[person]) return sendJson(response, 401, { message: 'Who are you?' });
    if (body.includes('"invalid"')) return sendJson(response, 422, { message: 'No such product.' });
    return sendJson(response, 200, { sub: person, stores: PEOPLE[person], url });
  }

  const mock = await startMockUpstream((request, response) => {
    const { pathname, searchParams } = new URL(request.url, mock.url);
    if (pathname === '/authorize') return authorize(searchParams, response);
    if (pathname === '/token') return token(request, response);
    if (pathname === '/jwks') return sendJson(response, 200, { keys });
    if (!pathname.startsWith('/.well-known')) return api(request, response);
    return sendJson(response, 200, {
      issuer: mock.url,
      authorization_endpoint: `${mock.url}/authorize`,
      token_endpoint: `${mock.url}/token`,
      jwks_uri: `${mock.url}/jwks`,
    });
  });

  return {
    ...mock,
    settings,
    accessTokens,
    refreshTokens,
    sign,
    api: {
      document: temporaryFile('api.json', DOCUMENT),
      baseUrl: mock.url,
      twins: 'validate-prefix',
    },
    login: { issuer: mock.url, clientId: 'opgate', clientSecret: 'vendor-secret' },
    requestsTo: (method: string, path: string) =>
      mock.received.filter((one) => one.method === method && one.url.split('?')[0] === path),
    refreshes: () =>
      mock.received.filter(({ body }) => body.includes('grant_type=refresh_token')).length,
  };
}
