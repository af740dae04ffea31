import { connectClient, sendJson, TEST_TENANT } from '@opgate/testing';
import { useOpgate } from './fixture';

const KEY = 'query/key+0123456789';
const securitySchemes = {
  bearer: { type: 'http', scheme: 'bearer' },
  basic: { type: 'http', scheme: 'basic' },
  header: { type: 'apiKey', in: 'header', name: 'X-Key' },
  query: { type: 'apiKey', in: 'query', name: 'key' },
  plain: { type: 'apiKey', in: 'header', name: 'X-Shop' },
  cookie: { type: 'apiKey', in: 'cookie', name: 'session' },
  oauth: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token', scopes: {} } } },
};
const credentials = {
  bearer: 'bearer-secret\n',
  basic: { username: 'ann', password: 'pass:wörd' },
  header: 'header-secret',
  query: KEY,
  cookie: 'cookie-secret',
  oauth: { clientId: 'id', clientSecret: 'client-secret', scopes: ['a', 'b'] },
  token: 'parameter-secret',
};
const parameters = [
  { name: 'page', in: 'query', schema: { type: 'integer' } },
  { name: 'lang', in: 'cookie', schema: { type: 'string' } },
];
const token = { type: 'string' };
const form = {
  'application/x-www-form-urlencoded': { schema: { properties: { token, text: token } } },
};
const secured = (operationId: string, ...security: object[]) => ({
  operationId,
  parameters,
  security,
});
const paths = {
  ...Object.fromEntries(
    Object.keys(securitySchemes).map((name) => [
      `/${name}`,
      { get: secured(name, { [name]: [] }) },
    ]),
  ),
  '/either': { get: secured('either', { basic: [], header: [] }, { bearer: [] }) },
  '/open': { get: secured('open') },
  '/notes': {
    get: { operationId: 'listNotes', parameters: [{ name: 'token', in: 'query', schema: token }] },
    post: { operationId: 'createNote', requestBody: { content: form } },
  },
};
const OTHER_TOKEN = 'a-token-of-the-second-store';
const opgate = useOpgate({
  document: { paths, components: { securitySchemes } },
  api: { credentialParameters: ['query', 'body'].map((place) => ({ name: 'token', in: place })) },
  tenants: [
    { ...TEST_TENANT, headers: {}, credentials },
    {
      id: 34,
      name: 'Other',
      headers: { 'x-shop': 'shop-secret', 'X-Version': '2026-01' },
      credentials: { bearer: 'other-secret' },
      connections: [{ token: OTHER_TOKEN, scopes: ['*'] }],
    },
  ],
});
const { answer, read, write } = opgate;
const last = () => opgate.upstream.received.at(-1)!;
const BASIC = `Basic ${Buffer.from('ann:pass:wörd').toString('base64')}`;

test.each([
  ['bearer', '/app/bearer', { authorization: 'Bearer bearer-secret' }],
  ['basic', '/app/basic', { authorization: BASIC }],
  ['header', '/app/header', { 'x-key': 'header-secret' }],
  ['query', `/app/query?key=${encodeURIComponent(KEY)}`, {}],
  ['cookie', '/app/cookie', { cookie: 'session=cookie-secret; lang=en' }],
  ['either', '/app/either', { authorization: BASIC, 'x-key': 'header-secret' }],
  ['open', '/app/open', {}],
])('%s carries its credential and no other', async (operation_id, url, headers) => {
  await read({ operation_id, parameters: { lang: 'en' } });
  const { authorization, cookie, 'x-key': key } = last().headers;
  expect(last().url).toBe(url);
  expect({ authorization, cookie, 'x-key': key }).toEqual({ cookie: 'lang=en', ...headers });
});

test('each tenant sends its own', async () => {
  const other = await connectClient(opgate.stack.url, OTHER_TOKEN);
  await read({ operation_id: 'bearer' }, other);
  await other.close();
  expect(last().headers.authorization).toBe('Bearer other-secret');
});

test('a header that the document calls a key is kept secret, whatever its name', async () => {
  answer([403, '{"message":"shop-secret is not valid in 2026-01"}']);
  const other = await connectClient(opgate.stack.url, OTHER_TOKEN);
  const { error } = await read({ operation_id: 'plain' }, other);
  await other.close();
  expect(error?.detail).toContain('[redacted] is not valid in 2026-01');
});

test('credential parameters are filled in, in the query and in the body', async () => {
  await read({ operation_id: 'listNotes' });
  expect(last().url).toBe('/app/notes?token=parameter-secret');
  await write({ operation_id: 'createNote', body: { text: 'hi' } });
  expect(last().body.toString()).toBe('text=hi&token=parameter-secret');
});

test('OAuth calls share one token, and one renewal when the API refuses it', async () => {
  let issued = 0;
  let valid = 1;
  opgate.upstream.handler = ({ url, headers }, response) => {
    if (url === '/token') sendJson(response, 200, { access_token: `access-${++issued}` });
    else sendJson(response, headers.authorization === `Bearer access-${valid}` ? 200 : 401, {});
  };
  for (; valid <= 2; valid++) {
    const results = await Promise.all(
      Array.from({ length: 10 }, () => read({ operation_id: 'oauth' })),
    );
    expect(results.map(({ status }) => status)).toEqual(Array(10).fill(200));
    expect(issued).toBe(valid);
  }
  const [request] = opgate.upstream.received;
  expect(request!.headers.authorization).toBe(`Basic ${btoa('id:client-secret')}`);
  expect(request!.body.toString()).toBe('grant_type=client_credentials&scope=a+b');
});

test('a refused OAuth client is named, and an expired token is replaced unasked', async () => {
  const call = () => read({ operation_id: 'oauth' });
  answer([401, '{"error":"invalid_client","error_description":"client-secret"}']);
  await call();
  expect((await call()).error?.detail).toMatch(/token endpoint.*\(401 invalid_client\)\.$/);
  expect(last().headers.authorization).toBeUndefined();
  expect(last().body.toString()).toMatch(/&client_id=id&client_secret=client-secret$/);
  answer(
    [200, '{"access_token":"brief","expires_in":0.001}'],
    [200],
    [200, '{"access_token":"fresh"}'],
    [200],
  );
  await call();
  await call();
  expect(last().headers.authorization).toBe('Bearer fresh');
});

test('a redirect on the same origin keeps a query credential', async () => {
  answer([302, '', { location: '/moved?a=1' }], [200]);
  await read({ operation_id: 'query' });
  expect(last().url).toBe(`/moved?a=1&key=${encodeURIComponent(KEY)}`);
});

test.each([200, 400])(
  'a credential that a %i repeats reaches neither result nor log',
  async (status) => {
    opgate.upstream.handler = ({ url }, response) =>
      sendJson(
        response,
        status,
        { message: `${'x'.repeat(985)}${KEY}`, errors: [{ field: 'key', message: url }] },
        { link: `<${url}&page=2>; rel="next"`, location: url },
      );
    const result = await read({ operation_id: 'query' });
    expect(JSON.stringify(result)).toContain('[redacted]');
    expect(JSON.stringify(result) + opgate.stack.executor.stderr()).not.toMatch(
      /0123456789|query\/key/,
    );
    expect(result.next_page).toEqual(status === 200 ? { page: 2 } : undefined);
  },
);
