import { startStack, temporaryFile, TEST_TOKEN } from '@opgate/testing';
import { shopDocument } from '../contract/shop-api';

const ADMIN_TOKEN = 'an-admin-token-of-32-or-more-characters';
const api = { document: temporaryFile('shop.json', shopDocument), baseUrl: 'http://127.0.0.1:1' };
let stack;

beforeAll(
  async () =>
    // With the line break that a token read from a file ends in.
    (stack = await startStack({ api }, 'one process', { OPGATE_ADMIN_TOKEN: `${ADMIN_TOKEN}\n` })),
);
afterAll(() => stack.stop());

const get = (path, headers = {}) => fetch(`${stack.url}/console${path}`, { headers });
const post = (path, form, headers = {}) =>
  fetch(`${stack.url}/console${path}`, {
    method: 'POST',
    body: new URLSearchParams(form),
    headers,
    redirect: 'manual',
  });
const signIn = async () =>
  (await post('/sign-in', { token: ADMIN_TOKEN })).headers.get('set-cookie').split(';')[0];

test("nothing is shown or done without the admin token, and a connection's is not enough", async () => {
  const headers = { authorization: `Bearer ${TEST_TOKEN}` };
  for (const path of [
    '',
    '/requests',
    '/request',
    '/writes',
    '/searches',
    '/tenants',
    '/tenant?id=12',
    '/audit',
  ]) {
    const response = await get(path, headers);
    expect([response.status, (await response.text()).includes('Test store')]).toEqual([401, false]);
  }
  for (const path of ['/resolve', '/revoke'])
    expect((await post(path, {}, headers)).status).toBe(401);
  expect((await post('/sign-in', { token: TEST_TOKEN })).status).toBe(401);
});

test("a form needs its session's token and its own origin", async () => {
  const cookie = await signIn();
  const page = await get('', { cookie });
  expect(page.headers.get('content-security-policy')).toMatch(
    /^default-src 'none';.*script-src 'nonce-[^ ]+';/,
  );
  const [, form_token] = /name="form_token" value="([^"]+)"/.exec(await page.text());
  const form = { id: 'req_1', verdict: 'applied' };
  expect((await post('/resolve', form, { cookie })).status).toBe(401);
  expect(
    (await post('/resolve', { ...form, form_token }, { cookie, origin: 'http://localhost:1' }))
      .status,
  ).toBe(403);
  const stale = await post('/resolve', { ...form, form_token }, { cookie });
  expect([stale.status, await stale.text()]).toEqual([
    409,
    expect.stringContaining('no longer unknown'),
  ]);
});

test('signing out, or in again, ends the session for every copy of its cookie', async () => {
  const first = await signIn();
  const again = await post('/sign-in', { token: ADMIN_TOKEN }, { cookie: first });
  const cookie = again.headers.get('set-cookie').split(';')[0];
  const [, form_token] = /name="form_token" value="([^"]+)"/.exec(
    await (await get('', { cookie })).text(),
  );
  expect((await post('/sign-out', { form_token }, { cookie })).status).toBe(303);
  for (const copy of [first, cookie]) expect((await get('', { cookie: copy })).status).toBe(401);
});

test('wrong admin tokens are audited, but a flood of them cannot fill the log', async () => {
  const audit = (token, query = '') =>
    fetch(`${stack.url}/admin/v1/audit${query}`, { headers: { authorization: `Bearer ${token}` } });
  await post('/sign-in', { token: 'a-guess' });
  await Promise.all(Array.from({ length: 30 }, () => audit('a-guess')));
  const { rows } = await (await audit(ADMIN_TOKEN, '?kind=refusal')).json();
  expect(rows).toContainEqual(
    expect.objectContaining({ operation: 'console.sign_in', outcome: 'refused' }),
  );
  expect(rows.filter(({ operation }) => operation === 'admin_api.sign_in')).toHaveLength(10);
  expect(JSON.stringify(rows) + stack.gateway.stderr()).not.toContain('a-guess');
});

test('signing in leads only to pages of the console', async () => {
  const target = async (next) =>
    (await post('/sign-in', { token: ADMIN_TOKEN, next })).headers.get('location');
  expect(await target('/audit?kind=admin')).toBe('/console/audit?kind=admin');
  for (const next of ['//example.com', '/../mcp', '?a\r\nb'])
    expect(await target(next)).toBe('/console');
});

test('odd values in a query get a page, not a fault', async () => {
  const cookie = await signIn();
  const odd = ['__proto__', '-1e99', '1e99', '\0', 'x'.repeat(3000)];
  const fields = [
    '/audit?days',
    '/audit?before',
    '/tenants?after',
    '/tenant?id',
    '?range',
    '/writes?done',
    '/searches?resource',
    '/request?id',
  ];
  for (const field of fields) {
    for (const value of odd) {
      const { status } = await get(`${field}=${encodeURIComponent(value)}`, { cookie });
      expect([field, value.slice(0, 9), status < 500]).toEqual([field, value.slice(0, 9), true]);
    }
  }
});

test('after ten failures in a minute even the right token waits, and sessions carry on', async () => {
  const cookie = await signIn();
  await Promise.all(Array.from({ length: 10 }, () => post('/sign-in', { token: 'wrong' })));
  expect((await post('/sign-in', { token: ADMIN_TOKEN })).status).toBe(429);
  expect((await get('', { cookie })).status).toBe(200);
});

test("behind a trusted proxy, one address's failures lock out no other", async () => {
  const config = { api, auth: { trustedProxies: 1 } };
  const proxied = await startStack(config, 'one process', { OPGATE_ADMIN_TOKEN: ADMIN_TOKEN });
  const statusOf = async (address, token) => {
    const request = { method: 'POST', body: new URLSearchParams({ token }), redirect: 'manual' };
    const headers = { 'x-forwarded-for': address };
    return (await fetch(`${proxied.url}/console/sign-in`, { ...request, headers })).status;
  };
  await Promise.all(Array.from({ length: 10 }, () => statusOf('192.0.2.1', 'wrong')));
  const statuses = [
    await statusOf('192.0.2.1', ADMIN_TOKEN),
    await statusOf('192.0.2.2', ADMIN_TOKEN),
  ];
  await proxied.stop();
  expect(statuses).toEqual([429, 303]);
});

test('it can be switched off', async () => {
  const without = await startStack({ api, console: { enabled: false } });
  const { status } = await fetch(`${without.url}/console`);
  await without.stop();
  expect(status).toBe(404);
});
