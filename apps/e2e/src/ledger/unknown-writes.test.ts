import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  connectClient,
  eventually,
  runOpgate,
  sendJson,
  startMockUpstream,
  startOpgate,
  temporaryFile,
  temporaryFolder,
  TEST_TENANT,
  TEST_TOKEN,
  type McpClient,
  type MockUpstream,
  type OpgateProcess,
} from '@opgate/testing';
import { createOrder, ordersDocument } from './orders';

const dataDir = temporaryFolder();
let upstream: MockUpstream;
let server: OpgateProcess;
let client: McpClient;

async function serve(settings: object = {}, audit: object = {}) {
  const api = { document: ordersDocument(), baseUrl: upstream.url, timeoutSeconds: 2, ...settings };
  const config = temporaryFile('opgate.json', { api, audit, tenants: [TEST_TENANT] });
  server = await startOpgate(['serve', '--config', config, '--data-dir', dataDir]);
  client = await connectClient(server.url, TEST_TOKEN);
}

const ledger = (...words: string[]) => runOpgate(['ledger', ...words, '--data-dir', dataDir]);
const answerWith = (status: number) =>
  (upstream.handler = (_request, response) => sendJson(response, status, { id: 7 }));

beforeEach(async () => (upstream = await startMockUpstream()));
afterEach(() => Promise.all([server.stop('SIGKILL'), upstream.stop()]));

test('a write that the process did not survive stays unknown until an operator confirms it', async () => {
  await serve();
  upstream.handler = () => server.stop('SIGKILL');
  await expect(createOrder(client, 'crash')).rejects.toThrow();
  await serve();
  const { error } = await createOrder(client, 'crash');
  expect(error).toMatchObject({
    code: 'outcome_unknown',
    recovery: expect.stringContaining('listOrders'),
  });

  expect((await ledger('list')).stdout).toMatch(/req_\w+ +unknown .* createOrder/);
  expect((await ledger('resolve', error!.request_id, '--applied')).code).toBe(0);
  expect(await createOrder(client, 'crash')).toMatchObject({
    replayed: true,
    warning: expect.stringContaining('operator'),
  });
  expect(JSON.parse((await ledger('list', '--json')).stdout)).toEqual([]);
  expect(upstream.received).toHaveLength(1);
});

test('a write that an operator finds was not applied can be sent again', async () => {
  await serve();
  answerWith(502);
  const { error } = await createOrder(client, 'lost');
  const byKey = ['--tenant', '12', '--key', 'lost'];
  expect(JSON.parse((await ledger('show', ...byKey, '--json')).stdout)).toMatchObject({
    request_id: error!.request_id,
    state: 'unknown',
    upstream_status: 502,
  });

  expect(await ledger('resolve', ...byKey)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--applied'),
  });
  expect((await ledger('resolve', ...byKey, '--not-applied')).code).toBe(0);
  const audit = await runOpgate([
    'audit',
    '--kind',
    'admin',
    '--url',
    server.url,
    '--data-dir',
    dataDir,
  ]);
  expect(JSON.parse(audit.stdout.split('\n')[0]!)).toMatchObject({
    operation: 'ledger.resolve_not_applied',
    request_id: error!.request_id,
  });
  answerWith(201);
  expect(await createOrder(client, 'lost')).toMatchObject({ data: { id: 7 }, replayed: false });
});

test('a resolution reaches the audit webhook, though the command has no configuration', async () => {
  await serve({}, { webhook: { url: upstream.url, secret: 'a-secret-of-16-characters' } });
  answerWith(502);
  const { error } = await createOrder(client, 'exported');
  await ledger('resolve', error!.request_id, '--applied');
  answerWith(200);
  const isResolution = (line: string) =>
    line.includes('ledger.resolve_applied') && line.includes(error!.request_id);
  await eventually(() =>
    upstream.received.some(({ body }) => String(body).split('\n').some(isResolution)),
  );
});

test('an API that deduplicates is sent an unknown write again, under the same key', async () => {
  await serve({ idempotency: { header: 'Idempotency-Key', retentionHours: 24 } });
  upstream.handler = (_request, response) => response.destroy();
  expect((await createOrder(client, 'resend')).error?.code).toBe('outcome_unknown');
  answerWith(201);
  expect((await createOrder(client, 'resend')).data).toEqual({ id: 7 });
  const keys = upstream.received.map(({ headers }) => headers['idempotency-key']);
  expect(keys).toEqual([expect.stringMatching(/^[\da-f-]{36}$/), keys[0]]);
});

test('the store is private, and a command in the wrong folder does not make an empty one', async () => {
  await serve();
  const store = join(dataDir, 'store');
  const paths = [store, ...readdirSync(store).map((name) => join(store, name))];
  expect(paths.map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0]);

  const elsewhere = join(dataDir, 'elsewhere');
  expect(await runOpgate(['ledger', 'list', '--data-dir', elsewhere])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('There is no store'),
  });
  expect(existsSync(elsewhere)).toBe(false);
});
