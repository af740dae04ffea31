import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { describeWithRedis, eventually, sendJson, startMockUpstream } from '@opgate/testing';
import { newSign } from '../contract/executors';
import { answerLikeAShop, TOKENS } from '../contract/shop-api';
import { startHosted } from './hosted';

const WEBHOOK_SECRET = 'a-secret-for-the-webhook';
const listSigns = (client) => client.call('execute_read', { operation_id: 'listSigns' });
const outcomes = (results) => results.map(({ error }) => error?.code ?? 'ok').sort();
const isRefused = (client) =>
  listSigns(client).then(
    () => false,
    () => true,
  );

describeWithRedis('hosting many tenants on two gateways', () => {
  let hosted, webhook;
  beforeAll(async () => {
    webhook = await startMockUpstream((_, response) => sendJson(response, 500, {}));
    hosted = await startHosted({
      audit: { webhook: { url: webhook.url, secret: WEBHOOK_SECRET } },
    });
  });
  beforeEach(() => {
    hosted.upstream.handler = answerLikeAShop;
  });
  afterAll(() => Promise.all([hosted?.stop(), webhook.stop()]));

  const redis = (...words) =>
    execFileSync('redis-cli', ['-u', hosted.stack.env.OPGATE_REDIS_URL, ...words], {
      encoding: 'utf8',
    });
  const everythingStored = () =>
    redis(
      'eval',
      "local all = {} for _, key in ipairs(redis.call('keys', 'opgate:*')) do all[#all + 1] = key .. redis.call('get', key) end return all",
      '0',
    );

  test('the admin API is described, and closed to MCP tokens', async () => {
    const described = await (await fetch(`${hosted.urls[0]}/admin/openapi.json`)).json();
    expect(
      described.paths['/admin/v1/tenants'].post.requestBody.content['application/json'].schema
        .required,
    ).toEqual(['id', 'name']);
    for (const headers of [{}, { authorization: `Bearer ${TOKENS.full}` }]) {
      expect((await fetch(`${hosted.urls[0]}/admin/v1/tenants`, { headers })).status).toBe(401);
    }
  });

  test('the commands create, use and revoke, and revoking holds on every replica', async () => {
    await hosted.cli(
      'tenant',
      'create',
      '40',
      '--name',
      'Forty',
      '--header',
      'Authorization: Bearer key-of-40',
      '--bind',
      'store_id=40',
    );
    const { id, clients } = await hosted.connect(40);
    for (const client of clients)
      expect((await listSigns(client)).store).toEqual({ id: 40, name: 'Forty' });
    expect(hosted.upstream.received.at(-1)).toMatchObject({
      url: '/v1/signs?store_id=40',
      headers: { authorization: 'Bearer key-of-40' },
    });

    const listed =
      (await hosted.cli('tenant', 'list')).stdout +
      (await hosted.cli('connection', 'list', '40')).stdout;
    expect(listed).toContain(id);
    expect(listed).not.toMatch(/key-of|credential-of|opg_/);
    expect((await hosted.cli('connection', 'revoke', id)).code).toBe(0);
    for (const client of clients) await eventually(() => isRefused(client), 5000);
  });

  test('a new credential reaches the executor, and a shared one is refused', async () => {
    await hosted.addTenant('rotating');
    const { clients } = await hosted.connect('rotating');
    await listSigns(clients[0]);
    await hosted.admin('PATCH', '/tenants/rotating', {
      headers: { Authorization: 'Bearer renewed' },
    });
    await eventually(
      async () =>
        (await listSigns(clients[0])) &&
        hosted.upstream.received.at(-1).headers.authorization === 'Bearer renewed',
      5000,
    );

    for (const shared of ['Bearer renewed', 'Bearer credential-of-12']) {
      expect((await hosted.addTenant('copy', { headers: { Authorization: shared } })).status).toBe(
        409,
      );
    }
    expect(
      (await hosted.addTenant('heir', { headers: { Authorization: 'Bearer key-of-rotating' } }))
        .status,
    ).toBe(201);
  });

  test.each([
    ['POST', '/tenants', { id: 'x' }, 400, 'name'],
    [
      'POST',
      '/tenants',
      { id: 'x', name: 'X', credentials: { typo: 'k' } },
      400,
      'credentials.typo',
    ],
    ['PATCH', '/tenants/x', { credentials: { typo: 'k' } }, 400, 'credentials.typo'],
    ['POST', '/tenants', { id: '..', name: 'X' }, 400, 'at id'],
    ['POST', '/tenants', { id: 'a\0b', name: 'X' }, 400, 'at id'],
    ['POST', '/tenants', { id: 12, name: 'Again' }, 409, 'already exists'],
    ['DELETE', '/tenants/12', undefined, 409, 'configuration file'],
    ['POST', '/tenants/12/connections', { scopes: ['sign:read'] }, 400, 'signs:read'],
    ['POST', '/tenants/nobody/connections', { scopes: [] }, 404, 'nobody'],
    ['GET', '/audit?since=yesterday', undefined, 400, 'since'],
  ])('%s %s %j is refused with its cause', async (method, path, body, status, cause) => {
    expect(await hosted.admin(method, path, body)).toEqual({
      status,
      message: expect.stringContaining(cause),
    });
  });

  test('storage holds no token, credential or result in the clear, and nothing of a deleted tenant', async () => {
    await hosted.addTenant('leaving');
    const { token, id, clients } = await hosted.connect('leaving');
    hosted.upstream.handler = (_, response) =>
      sendJson(response, 201, Array(9000).fill('confidential'));
    expect((await clients[0].call('execute_create', newSign())).truncated).toBe(true);
    expect(everythingStored()).toContain('tenant:leaving:');
    expect(everythingStored()).not.toMatch(new RegExp(`key-of-|confidential|${token}`));

    expect((await hosted.admin('DELETE', '/tenants/leaving')).status).toBe(204);
    expect(redis('keys', '*')).not.toMatch(new RegExp(`leaving|${id}`));
    await eventually(() => isRefused(clients[1]), 5000);
  });

  test('a rate limit is shared by the replicas, gives the wait, and costs other tenants nothing', async () => {
    await hosted.addTenant('flooding', { limits: { tenant: { callsPerMinute: 10 } } });
    await hosted.addTenant('calm', { limits: { tenant: { callsPerMinute: 10 } } });
    const [flooding, calm] = [await hosted.connect('flooding'), await hosted.connect('calm')];
    const burst = ({ clients }, length) =>
      Promise.all(Array.from({ length }, (_, index) => listSigns(clients[index % 2])));
    const [flood, others] = await Promise.all([burst(flooding, 100), burst(calm, 10)]);

    expect(outcomes(flood)).toEqual([...Array(10).fill('ok'), ...Array(90).fill('rate_limited')]);
    expect(flood.find(({ error }) => error).error.retry_after_seconds).toBeGreaterThan(0);
    expect(outcomes(others)).toEqual(Array(10).fill('ok'));
    const refusals = async () =>
      (await hosted.admin('GET', '/audit?tenant=flooding&kind=refusal')).rows;
    await eventually(
      async () => (await refusals()).reduce((sum, { count = 1 }) => sum + count, 0) === 90,
    );
  });

  test('calls of unknown tools count against a rate limit too', async () => {
    await hosted.addTenant('guessing', { limits: { tenant: { callsPerMinute: 1 } } });
    const [client] = (await hosted.connect('guessing')).clients;
    await expect(client.call('no_such_tool', {})).rejects.toThrow('Unknown tool');
    expect((await listSigns(client)).error.code).toBe('rate_limited');
  });

  test('a concurrency limit is shared by the replicas, and its places move between them', async () => {
    await hosted.addTenant('busy', { limits: { connection: { concurrentCalls: 2 } } });
    const { clients } = await hosted.connect('busy');
    const held = [];
    hosted.upstream.handler = (_, response) => held.push(response);
    const running = clients.map(listSigns);
    await eventually(() => held.length === 2);
    expect(outcomes(await Promise.all(clients.map(listSigns)))).toEqual([
      'rate_limited',
      'rate_limited',
    ]);

    for (const response of held.splice(0)) sendJson(response, 200, {});
    expect(outcomes(await Promise.all(running))).toEqual(['ok', 'ok']);
    hosted.upstream.handler = (_, response) =>
      held.push(response) === 2 && held.map((one) => sendJson(one, 200, {}));
    expect(outcomes(await Promise.all([clients[0], clients[0]].map(listSigns)))).toEqual([
      'ok',
      'ok',
    ]);
  });

  test('writes, refusals and admin actions are audited without bodies, and reach the webhook', async () => {
    await hosted.addTenant('audited');
    const { clients } = await hosted.connect('audited', {
      scopes: ['mcp:advanced', 'signs:write'],
      subject: 'buyer',
    });
    const args = newSign({ body: { name: 'confidential' } });
    const written = await clients[0].call('execute_create', args);
    await clients[0].call('execute_create', args);
    const { error } = await listSigns(clients[0]);
    await eventually(
      async () => (await hosted.admin('GET', `/audit?request_id=${error.request_id}`)).rows.length,
    );

    const { stdout } = await hosted.cli('audit', '--tenant', 'audited');
    const rows = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .reverse();
    expect(rows.map(({ kind, operation, outcome }) => `${kind} ${operation} ${outcome}`)).toEqual([
      'admin tenant.create ok',
      'admin connection.create ok',
      'write createSign ok',
      'write createSign replayed',
      'refusal listSigns insufficient_scope',
    ]);
    expect(rows[2]).toMatchObject({ request_id: written.request_id, subject: 'buyer' });
    expect(stdout).not.toMatch(/confidential|key-of|opg_/);
    expect((await hosted.cli('audit', '--until', '2000-01-01')).stdout).toBe('');

    // The webhook has refused everything so far.
    await eventually(() => webhook.received.length);
    webhook.handler = (_, response) => sendJson(response, 200, {});
    webhook.received.length = 0;
    const { body, headers } = await eventually(() =>
      webhook.received.find(({ body }) => body.includes(rows[0].id)),
    );
    expect(headers['opgate-signature']).toBe(
      `sha256=${createHmac('sha256', WEBHOOK_SECRET).update(body).digest('hex')}`,
    );
  });
});
