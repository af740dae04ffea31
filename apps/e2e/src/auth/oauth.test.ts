import { setTimeout as sleep } from 'node:timers/promises';
import { SignJWT } from 'jose';
import {
  eventually,
  runOpgate,
  startMockUpstream,
  startStack,
  TEST_TOKEN,
  type Stack,
} from '@opgate/testing';
import { CALLBACK, listOrders, OAuthApp, register, statusWith } from './oauth-app';
import { startVendor, type Vendor } from './vendor';
import type { Page } from './visitor';

const AUDIENCE = 'https://mcp.example/mcp';
const ATTEMPTS = 100;

let vendor: Vendor;
let stack: Stack;
let url: string;
let app: OAuthApp;

beforeAll(async () => {
  vendor = await startVendor();
  const connections = [{ token: TEST_TOKEN, scopes: ['*'] }];
  stack = await startStack({
    api: vendor.api,
    tenants: [
      { id: 3, name: 'Eve Prints', headers: { Authorization: 'Bearer key-eve' }, connections },
    ],
    auth: {
      login: vendor.login,
      apiKey: true,
      identity: { operation: 'getMe', stores: 'stores', subject: 'sub' },
      bind: ['store_id'],
      jwt: { issuer: vendor.url, audience: AUDIENCE, claims: { tenant: 'org.id', scopes: 'scp' } },
      scopes: { 'account:read': 'See who you are' },
      attemptsPerMinute: ATTEMPTS,
    },
  });
  url = stack.url;
  app = await OAuthApp.register(url, vendor.url);
});
afterAll(() => Promise.all([stack.stop(), vendor.stop()]));

const json = async (path: string) =>
  (await fetch(url + path)).json() as Promise<Record<string, unknown>>;
/** The error that a page's link would take back to the client. */
const errorOn = ({ text }: Page) => /href="https:\/\/app\.example[^"]*error=(\w+)/.exec(text)?.[1];

describe('discovery', () => {
  test('a 401 leads to the metadata, at both well-known paths', async () => {
    const challenge = (await fetch(`${url}/mcp`, { method: 'POST' })).headers.get(
      'www-authenticate',
    );
    expect(challenge).toContain(
      `resource_metadata="${url}/.well-known/oauth-protected-resource/mcp"`,
    );
    for (const suffix of ['', '/mcp']) {
      expect(await json(`/.well-known/oauth-protected-resource${suffix}`)).toMatchObject({
        resource: `${url}/mcp`,
        authorization_servers: [url],
        scopes_supported: ['mcp:advanced', 'account:read', 'orders:read', 'orders:write'],
      });
    }
  });

  test('pages of any origin may discover, register and get tokens', async () => {
    const headers = {
      origin: 'https://inspector.example',
      'access-control-request-headers': 'x-a',
    };
    for (const path of [
      '/.well-known/oauth-authorization-server',
      '/oauth/register',
      '/oauth/token',
    ]) {
      const preflight = await fetch(url + path, { method: 'OPTIONS', headers });
      expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([
        204,
        'x-a',
      ]);
      const answer = await fetch(url + path, {
        method: path.includes('oauth/') ? 'POST' : 'GET',
        headers,
      });
      expect(answer.headers.get('access-control-allow-origin')).toBe('*');
    }
  });
});

describe('clients', () => {
  test.each([
    [
      'a custom scheme',
      { redirect_uris: ['cursor://app.example/oauth'] },
      'cursor://app.example/oauth',
    ],
    [
      'loopback on another port, beside a web address',
      {
        redirect_uris: ['http://127.0.0.1:33418/', 'https://editor.example/redirect'],
        application_type: 'web',
      },
      'http://127.0.0.1:1/',
    ],
    ['a secret', { token_endpoint_auth_method: 'client_secret_post' }, CALLBACK],
    [
      'unknown scopes and grants, and odd extras',
      {
        scope: 'claudeai',
        grant_types: ['authorization_code', 'device'],
        logo_uri: '',
        contacts: ['x'],
      },
      CALLBACK,
    ],
  ])('one with %s connects and refreshes', async (_, metadata, redirect_uri) => {
    const other = await OAuthApp.register(url, vendor.url, metadata);
    const tokens = await other.connect('bob', 2, {
      redirect_uri,
      scope: 'openid offline_access other',
    });
    expect(tokens.scope).toBe('mcp:advanced orders:read orders:write');
    const refreshed = await other.refresh(tokens, { scope: 'openid other' });
    expect(await statusWith(url, refreshed.access_token)).toBe(200);
  });

  test.each([[['javascript:alert(1)']], [['http://app.example/plain']], [[]], ['text']])(
    'redirect_uris %j is refused',
    async (redirect_uris) => expect((await register(url, { redirect_uris })).status).toBe(400),
  );

  test('an unregistered redirect gets a page and no redirect', async () => {
    const page = await app
      .visitor()
      .open(app.authorizationUrl({ redirect_uri: 'https://other.example/' }));
    expect(page.status).toBe(400);
    expect(page.text).toContain('redirect_uri did not match');
  });

  test('a faulty request sends the browser on by itself only to loopback', async () => {
    const faulty = { response_type: 'token' };
    const page = await app.visitor().open(app.authorizationUrl({ code_challenge: 'short' }));
    expect([page.status, errorOn(page)]).toEqual([400, 'invalid_request']);
    expect((await app.visitor().open(app.authorizationUrl(faulty))).status).toBe(400);
    const redirect_uri = 'http://127.0.0.1:1/';
    const local = await OAuthApp.register(url, vendor.url, { redirect_uris: [redirect_uri] });
    const back = await local.visitor().open(local.authorizationUrl({ ...faulty, redirect_uri }));
    expect(back.url).toContain(`${redirect_uri}#error=unsupported_response_type`);
  });

  test('an altered id is unknown, and a wrong secret is refused', async () => {
    const { client_id = '' } = app.client;
    for (const altered of [client_id.slice(1), `${client_id}!`, 'AAAAAA']) {
      const page = await app.visitor().open(app.authorizationUrl({ client_id: altered }));
      expect([page.status, page.text]).toEqual([400, expect.stringContaining('client is invalid')]);
    }
    const other = await OAuthApp.register(url, vendor.url, {
      token_endpoint_auth_method: 'client_secret_post',
    });
    expect((await other.redeem('a-code')).error).toBe('invalid_grant');
    expect((await other.redeem('a-code', { client_secret: 'wrong' })).error).toBe('invalid_client');
  });

  test('a metadata document on loopback is not fetched', async () => {
    const mock = await startMockUpstream();
    const client_id = `${mock.url.replace('http:', 'https:')}/client.json`;
    const page = await app.visitor().open(app.authorizationUrl({ client_id }));
    await mock.stop();
    expect(page.status).toBe(400);
    expect(page.text).toContain('at a public address');
  });
});

describe('tokens', () => {
  test('PKCE is required, of clients with a secret too', async () => {
    const other = await OAuthApp.register(url, vendor.url, {
      token_endpoint_auth_method: 'client_secret_post',
    });
    const bare = other.authorizationUrl().replace(/&code_challenge=.*/, '');
    expect(errorOn(await other.visitor().open(bare))).toBe('invalid_request');
    const code = await app.allow(...(await app.consentPage('bob')), 2);
    expect((await app.redeem(code, { code_verifier: 'x'.repeat(43) })).error).toBe('invalid_grant');
  });

  test('a code works once, even when redeemed many times at once', async () => {
    const code = await app.allow(...(await app.consentPage('bob')), 2);
    const answers = await Promise.all(Array.from({ length: 8 }, () => app.redeem(code)));
    expect(answers.filter(({ access_token }) => access_token)).toHaveLength(1);
  });

  test('resource is the same with or without a final slash, and another is refused', async () => {
    const code = await app.allow(...(await app.consentPage('bob', { resource: `${url}/mcp/` })), 2);
    const tokens = await app.redeem(code, { resource: `${url}/mcp` });
    expect(await statusWith(url, tokens.access_token)).toBe(200);
    expect((await app.refresh(tokens, { resource: `${url}/` })).error).toBeUndefined();
    const foreign = { resource: 'https://other.example/mcp' };
    expect((await app.refresh(tokens, foreign)).error).toBe('invalid_target');
    expect(errorOn(await app.visitor().open(app.authorizationUrl(foreign)))).toBe('invalid_target');
  });

  test('a refresh token works twice within the grace, and after it revokes its family', async () => {
    const first = await app.connect('bob', 2);
    const twins = await Promise.all([app.refresh(first), app.refresh(first)]);
    for (const { access_token } of twins) expect(await statusWith(url, access_token)).toBe(200);
    expect(await statusWith(url, first.refresh_token)).toBe(401);
    await sleep(10_100);
    // This refresh drops the used token from storage.
    expect((await app.refresh(twins[0])).error).toBeUndefined();
    expect((await app.refresh(first)).error).toBe('invalid_grant');
    for (const tokens of twins) {
      expect(await statusWith(url, tokens.access_token)).toBe(401);
      expect((await app.refresh(tokens)).error).toBe('invalid_grant');
    }
  });

  test('a client that refreshes in a loop is told to wait, and keeps its connection', async () => {
    const first = await app.connect('bob', 2);
    const answers = await Promise.all(
      Array.from({ length: ATTEMPTS + 1 }, () => app.refresh(first)),
    );
    expect(answers.flatMap(({ error }) => error ?? [])).toEqual(['temporarily_unavailable']);
    expect(await statusWith(url, first.access_token)).toBe(200);
  });

  test('only its own client can revoke a token', async () => {
    const { access_token } = await app.connect('bob', 2);
    await (await OAuthApp.register(url, vendor.url)).revoke(access_token);
    expect(await statusWith(url, access_token)).toBe(200);
    await app.revoke(access_token);
    expect(await statusWith(url, access_token)).toBe(401);
  });

  test('a static token works beside them', async () => {
    expect((await listOrders(url, TEST_TOKEN)).data?.sub).toBe('eve');
  });
});

describe('consent', () => {
  test('shows scopes in words, and names as text', async () => {
    const other = await OAuthApp.register(url, vendor.url, { client_name: '<i>Bank\u202e</i>' });
    const [, { text }] = await other.consentPage('ada');
    for (const words of [
      'See your orders',
      'See who you are',
      'Create, change and delete your orders',
    ])
      expect(text).toContain(words);
    expect(text).toContain('&lt;i&gt;Bank&lt;/i&gt;');
    expect(text).toContain('Shared &lt;b&gt;Neon');
  });

  test('the client is named before sign-in, and its own scheme cannot pass for a site', async () => {
    const redirect_uri = 'httpx://bank.example/back';
    const other = await OAuthApp.register(url, vendor.url, { redirect_uris: [redirect_uri] });
    const { text } = await other.visitor().open(other.authorizationUrl({ redirect_uri }));
    expect(text).toMatch(
      /Test app[^]*httpx:\/\/bank\.example on this device[^]*Continue to sign-in/,
    );
  });

  test.each([
    ['', 'mcp:advanced account:read orders:read'],
    ['mcp:advanced orders:read', 'mcp:advanced orders:read'],
    ['orders:read orders:write', 'orders:read orders:write'],
  ])('asked for %j, it ticks no write that was not asked for', async (scope, expected) => {
    const [, { text }] = await app.consentPage('bob', { scope });
    const ticked = [...text.matchAll(/name="scope"\s+value="([^"]+)"\s+checked/g)];
    expect(ticked.map(([, name]) => name).join(' ')).toBe(expected);
  });

  test('the form can add neither a store nor a scope', async () => {
    const [visitor, page] = await app.consentPage('bob', { scope: 'orders:read' });
    const scope = ['orders:read', 'orders:write', '*'];
    expect((await visitor.submit(page, { decision: 'allow', store: '1', scope })).status).toBe(400);
    const back = await visitor.submit(page, { decision: 'allow', store: '2', scope });
    const tokens = await app.redeem(new URL(back.url).searchParams.get('code') ?? '');
    expect(tokens.scope).toBe('orders:read');
  });

  test('denying tells the client so', async () => {
    const [visitor, page] = await app.consentPage('bob');
    const { url: back } = await visitor.submit(page, { decision: 'deny' });
    expect(Object.fromEntries(new URL(back).searchParams)).toMatchObject({
      error: 'access_denied',
      state: 'kept',
      iss: url,
    });
  });

  test('a form from another site, or without its token, grants nothing', async () => {
    const [visitor, page] = await app.consentPage('bob');
    const allow = { decision: 'allow', store: '2', scope: 'orders:read' };
    for (const headers of [{ origin: 'http://127.0.0.1:1' }, { 'sec-fetch-site': 'same-site' }])
      expect((await visitor.submit(page, allow, page.url, headers)).status).toBe(403);
    expect((await visitor.submit(page, { ...allow, form_token: 'guess' })).status).toBe(403);
    expect((await visitor.submit(page, allow)).url).toContain('code=');
  });

  test("a sign-in link from another browser's request gives that browser nothing", async () => {
    const [starter, lured] = [app.visitor(), app.visitor()];
    const signIn = await starter.open(app.authorizationUrl());
    expect((await lured.logIn(signIn, 'ada')).text).toContain('expired');
    expect((await starter.open(signIn.url)).text).not.toContain('Ada Signs');
  });

  test('a login callback that this browser did not begin signs nobody in', async () => {
    const page = await app.visitor().open(`${url}/sign-in/callback?code=a&state=b`);
    expect(page.status).toBe(400);
  });

  test.each([
    ['error=invalid_scope', 'invalid_scope'],
    ['code=used', 'invalid_grant'],
  ])('a login that ends with %s can be tried again, and the log says why', async (end, reason) => {
    const visitor = app.visitor();
    const login = new URL((await visitor.open(`${url}/sign-in/vendor`)).url);
    const state = login.searchParams.get('state');
    const page = await visitor.open(`${url}/sign-in/callback?state=${state}&${end}`);
    expect([page.status, page.text]).toEqual([403, expect.stringContaining('Continue to sign-in')]);
    await eventually(() => stack.gateway.stderr().includes(reason));
  });

  test('a person with no store is told so', async () => {
    expect((await app.consentPage('nobody'))[1].text).toContain('no store to connect');
  });

  test('an API key is checked against the API, and then is the credential', async () => {
    const visitor = app.visitor();
    const signIn = await visitor.open(app.authorizationUrl());
    const wrong = await visitor.submit(signIn, { api_key: 'wrong' }, '/sign-in/key');
    expect(wrong.text).toContain('did not accept');
    const audit = ['audit', '--url', url, '--operation', 'api_key.sign_in'];
    expect((await runOpgate(audit, stack.env)).stdout).toContain('"outcome":"refused"');
    const malformed = await visitor.submit(signIn, { api_key: 'malformed' }, '/sign-in/key');
    expect(malformed.text).toContain('did not accept');
    const consent = await visitor.submit(signIn, { api_key: ' key-ada\n' }, '/sign-in/key');
    const { access_token } = await app.redeem(await app.allow(visitor, consent, 1));
    expect(await listOrders(url, access_token)).toMatchObject({
      store: { id: 1, name: 'Ada Signs' },
    });
    expect(vendor.received.at(-1)).toMatchObject({
      url: '/orders?store_id=1',
      headers: { authorization: 'Bearer key-ada' },
    });
  });

  test("nobody sees or revokes another person's connection", async () => {
    const { access_token } = await app.connect('ada', 2);
    const pageOf = async (person: string) => {
      const visitor = app.visitor();
      return [
        visitor,
        await visitor.logIn(await visitor.open(`${url}/connections`), person),
      ] as const;
    };
    const revoke = /name="revoke" value="(\w+)"/.exec((await pageOf('ada'))[1].text)?.[1] ?? 'none';
    const [bob, page] = await pageOf('bob');
    expect(revoke).toMatch(/^con_/);
    expect(page.text).not.toContain(revoke);
    await bob.submit(page, { revoke });
    expect(await statusWith(url, access_token)).toBe(200);
  });

  test('signing in opens the private reference, and leads to no other site', async () => {
    const visitor = app.visitor();
    expect((await visitor.open(`${url}/docs`)).status).toBe(401);
    const signIn = await visitor.open(`${url}/sign-in?next=/docs/..//other.example`);
    expect((await visitor.logIn(signIn, 'bob')).url).toBe(`${url}/connections`);
    // As a browser asks from behind a proxy that has a password of its own.
    const headers = { authorization: `Basic ${btoa('proxy:password')}` };
    expect((await visitor.open(`${url}/docs`, { headers })).status).toBe(200);
  });
});

describe("the vendor's JWTs", () => {
  const claims = {
    aud: AUDIENCE,
    sub: 'eve',
    org: { id: 3 },
    scp: ['mcp:advanced', 'orders:read'],
  };

  test("run with the tenant's credential, and never reach the API", async () => {
    const token = await vendor.sign({ ...claims, aud: `${AUDIENCE}/` });
    expect((await listOrders(url, token)).store?.id).toBe(3);
    expect(vendor.received.at(-1)?.headers.authorization).toBe('Bearer key-eve');
  });

  test.each([
    ['another audience', { aud: 'opgate' }],
    ['another issuer', { iss: 'https://other.example' }],
    ['no expiry', { exp: undefined }],
    ['a past expiry', { exp: Math.floor(Date.now() / 1000) - 1 }],
    ['an unknown tenant', { org: { id: 99 } }],
    ['no subject', { sub: undefined }],
  ])('one with %s is refused', async (_, change) => {
    expect(await statusWith(url, await vendor.sign({ ...claims, ...change }))).toBe(401);
  });

  test('one signed with a shared secret is refused', async () => {
    const token = await new SignJWT({ ...claims, iss: vendor.url })
      .setProtectedHeader({ alg: 'HS256' })
      .setExpirationTime('1h')
      .sign(Buffer.alloc(32));
    expect(await statusWith(url, token)).toBe(401);
  });

  test('one is no API key, and is not tried as one', async () => {
    const api_key = await vendor.sign(claims);
    vendor.accessTokens.set(api_key, 'eve');
    const visitor = app.visitor();
    const signIn = await visitor.open(`${url}/connections`);
    expect((await visitor.submit(signIn, { api_key }, '/sign-in/key')).status).toBe(403);
    expect(JSON.stringify(vendor.received)).not.toContain(api_key);
  });

  test('auth.bind holds for them', async () => {
    expect((await listOrders(url, await vendor.sign(claims))).data?.url).toBe('/orders?store_id=3');
  });

  test('* is not every scope', async () => {
    const token = await vendor.sign({ ...claims, scp: 'mcp:advanced *' });
    expect((await listOrders(url, token)).error?.code).toBe('insufficient_scope');
  });

  test('a remembered one ends at its expiry', async () => {
    const exp = Math.ceil(Date.now() / 1000) + 2;
    const token = await vendor.sign({ ...claims, exp });
    expect(await statusWith(url, token)).toBe(200);
    await sleep(exp * 1000 - Date.now() + 20);
    expect(await statusWith(url, token)).toBe(401);
  });
});

test('registration is bounded in size and rate', async () => {
  expect((await register(url, { redirect_uris: [CALLBACK + 'a'.repeat(9000)] })).status).toBe(413);
  const long = await register(url, { redirect_uris: [CALLBACK + 'a'.repeat(2000)] });
  expect(await long.json()).toMatchObject({ error: 'invalid_client_metadata' });
  const answers = await Promise.all(Array.from({ length: ATTEMPTS + 1 }, () => register(url, {})));
  const limited = answers.find(({ status }) => status === 429);
  expect(Number(limited?.headers.get('retry-after'))).toBeGreaterThan(0);
});

test('no token or key reaches the log', () => {
  expect(stack.gateway.stderr() + stack.gateway.stdout()).not.toMatch(
    /key-ada|vendor-[0-9a-f]{8}|vendor-secret/,
  );
});
