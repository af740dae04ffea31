import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import type { Browser } from 'playwright-core';
import {
  describeWithBrowser,
  describeWithRedis,
  eventually,
  launchBrowser,
  sendJson,
  startMockUpstream,
  startOpgate,
  startRedis,
  temporaryFile,
  TEST_SECRET,
  waitUntilReady,
  type MockUpstream,
  type OpgateProcess,
  type TestRedis,
} from '@opgate/testing';
import { connectInBrowser } from './browser-client';
import { callTool, listOrders, OAuthApp, statusWith } from './oauth-app';
import { startVendor, type Vendor } from './vendor';

const LIST = { operation_id: 'listOrders' };

describeWithRedis('two gateways and two executors behind one address', () => {
  const services: OpgateProcess[] = [];
  const gateways: string[] = [];
  let vendor: Vendor;
  let redis: TestRedis;
  let balancer: MockUpstream;
  let app: OAuthApp;

  const isRefusedEverywhere = (token: string) =>
    Promise.all(
      gateways.map((url) => eventually(async () => (await statusWith(url, token)) === 401, 5000)),
    );
  const callEverywhere = (token: string, times: number) =>
    Promise.all(
      gateways.flatMap((url) => Array.from({ length: times }, () => listOrders(url, token))),
    );

  beforeAll(async () => {
    [vendor, redis] = await Promise.all([startVendor(), startRedis()]);
    let turn = 0;
    balancer = await startMockUpstream(({ method, url, headers, body }, response) => {
      request(`${gateways[turn++ % gateways.length]}${url}`, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
      )
        .on('error', () => sendJson(response, 502, {}))
        .end(body);
    });
    const config = temporaryFile('opgate.json', {
      api: vendor.api,
      server: { publicUrl: balancer.url },
      auth: { login: vendor.login, identity: { stores: 'stores' }, bind: ['store_id'] },
    });
    const start = (command: string, more = {}) =>
      startOpgate([command, '--config', config], {
        OPGATE_SECRET: TEST_SECRET,
        OPGATE_REDIS_URL: redis.url,
        ...more,
      }).then(async (service) => {
        services.push(service);
        await waitUntilReady(service.url);
        return service.url;
      });
    const [catalogue, ...executors] = await Promise.all(
      ['catalogue', 'executor', 'executor'].map((name) => start(name)),
    );
    const startGateway = (executor: string) =>
      start('gateway', { OPGATE_CATALOGUE_URL: catalogue, OPGATE_EXECUTOR_URL: executor });
    gateways.push(...(await Promise.all(executors.map(startGateway))));
    app = await OAuthApp.register(balancer.url, vendor.url);
  }, 120_000);
  afterAll(async () => {
    await Promise.all(services.map((service) => service.stop('SIGKILL')));
    await Promise.all([vendor.stop(), balancer.stop(), redis.stop()]);
  });
  afterEach(() => void (vendor.settings.tokenSeconds = 3600));

  describeWithBrowser('in Chromium', () => {
    let browser: Browser;
    beforeAll(async () => void (browser = await launchBrowser()));
    afterAll(() => browser.close());

    test('the official client discovers, registers, signs in, calls, refreshes and is revoked', async () => {
      const page = await browser.newPage();
      const { memory, call } = await connectInBrowser(balancer.url, page, async () => {
        await page.getByRole('link', { name: 'Continue to sign-in' }).click();
        await page.getByRole('link', { name: 'ada' }).click();
        await page.getByLabel('Shared <b>Neon</b>').check();
        await page.getByLabel('Create, change and delete your orders').uncheck();
        await page.getByRole('button', { name: 'Allow' }).click();
      });

      expect(await call('execute_read', LIST)).toMatchObject({
        store: { id: 2 },
        data: { sub: 'ada', url: '/orders?store_id=2' },
      });
      expect(JSON.stringify(vendor.received.map(({ headers }) => headers))).not.toContain(
        memory.saved?.access_token,
      );
      const otherStore = await call('execute_read', { ...LIST, parameters: { store_id: 1 } });
      expect(otherStore.error?.code).toBe('validation_failed');
      const unticked = await call('execute_create', { operation_id: 'createOrder', confirm: true });
      expect(unticked.error?.code).toBe('insufficient_scope');

      const { refresh_token } = memory.saved ?? {};
      memory.saved = { ...memory.saved, access_token: 'lapsed', token_type: 'Bearer' };
      expect((await call('execute_read', LIST)).data?.sub).toBe('ada');
      expect(memory.saved.refresh_token).not.toBe(refresh_token);
      const token = memory.saved.access_token;
      await callEverywhere(token, 1);

      await page.goto(`${balancer.url}/connections`);
      expect(await page.locator('section').innerText()).toContain('Desk Assistant');
      await page.getByRole('button', { name: 'Revoke' }).click();
      await page.getByText('You have no connections').waitFor();
      await isRefusedEverywhere(token);
      await expect(call('execute_read', LIST)).rejects.toThrow(UnauthorizedError);
    }, 60_000);

    test('another site can neither frame the pages nor post to them', async () => {
      const { access_token } = await app.connect('eve', 3);
      const page = await browser.newPage();
      await page.goto(`${balancer.url}/connections`);
      await page.getByRole('link', { name: 'Continue to sign-in' }).click();
      await page.getByRole('link', { name: 'eve' }).click();
      const form = await page.locator('section form').innerHTML();
      const target = `${balancer.url}/connections`;
      // On loopback too, so the cookie is sent; and it even knows the form's token.
      const other = await startMockUpstream((_request, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(
            `<iframe src="${target}"></iframe><form method="post" action="${target}">${form}</form>`,
          ),
      );
      await page.goto(other.url);
      await other.stop();
      expect(await page.frames()[1]?.content()).not.toContain('Your connections');
      await page.getByRole('button', { name: 'Revoke' }).click();
      await page.getByText('sent by another site').waitFor();
      expect(await statusWith(balancer.url, access_token)).toBe(200);
    }, 60_000);
  });

  test("a client's revocation holds on every replica", async () => {
    const tokens = await app.connect('bob', 2);
    await callEverywhere(tokens.access_token, 1);
    expect((await app.revoke(tokens.refresh_token)).status).toBe(200);
    await isRefusedEverywhere(tokens.access_token);
  });

  test("the vendor's token is refreshed once, however many calls need it", async () => {
    vendor.settings.tokenSeconds = 0.01;
    const { access_token } = await app.connect('bob', 2);
    vendor.settings.tokenSeconds = 3600;
    const before = vendor.refreshes();
    const results = await callEverywhere(access_token, 10);
    expect(results.map(({ data }) => data?.sub)).toEqual(Array(20).fill('bob'));
    expect(vendor.refreshes() - before).toBe(1);

    await sleep(2000);
    vendor.accessTokens.clear();
    const afterEarlyEnd = await callEverywhere(access_token, 10);
    expect(afterEarlyEnd.map(({ data }) => data?.sub)).toEqual(Array(20).fill('bob'));
    expect(vendor.refreshes() - before).toBe(2);
  });

  test('a refresh that the vendor refuses sends the client back to sign-in', async () => {
    vendor.settings.tokenSeconds = 0.01;
    const tokens = await app.connect('bob', 2);
    vendor.refreshTokens.clear();
    expect((await listOrders(balancer.url, tokens.access_token)).error?.recovery).toContain(
      'sign in again',
    );
    await isRefusedEverywhere(tokens.access_token);
    expect((await app.refresh(tokens)).error).toBe('invalid_grant');
  });

  test('a registration stores nothing', async () => {
    const stored = async () => new Set((await redis.command('KEYS', '*oauth:*')) as string[]);
    const before = await stored();
    const other = await OAuthApp.register(balancer.url, vendor.url);
    expect([...(await stored())].filter((key) => !before.has(key))).toEqual([]);
    expect(await statusWith(balancer.url, (await other.connect('bob', 2)).access_token)).toBe(200);
  });

  test('Redis holds no token in the clear', async () => {
    const { access_token, refresh_token } = await app.connect('ada', 1);
    const keys = (await redis.command('KEYS', '*')) as string[];
    const stored = JSON.stringify([keys, await redis.command('MGET', ...keys)]);
    expect(stored).toContain('oauth:AccessToken');
    for (const token of [
      access_token,
      refresh_token,
      ...vendor.accessTokens.keys(),
      ...vendor.refreshTokens.keys(),
    ])
      expect(stored).not.toContain(token);
  });

  test('a known token can search while Redis is down, and a refresh is not refused for good', async () => {
    const tokens = await app.connect('bob', 2);
    await sleep(1100);
    await callEverywhere(tokens.access_token, 1);
    await redis.kill();
    for (const url of gateways) {
      const found = await callTool(url, tokens.access_token, 'search_operations', {
        query: 'orders',
      });
      expect(found.store?.id).toBe(2);
    }
    expect((await app.refresh(tokens)).error).toBe('server_error');
  });
});
