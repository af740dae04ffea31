import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import {
  connectClient,
  eventually,
  freePort,
  OPGATE_BIN,
  runOpgate,
  sendJson,
  spawnProgram,
  startMockUpstream,
  startOpgate,
  startOtlpReceiver,
  temporaryFile,
  temporaryFolder,
} from '@opgate/testing';
import { newSign } from '../contract/executors';
import { answerLikeAShop, shopDocument } from '../contract/shop-api';

const document = temporaryFile('shop.json', shopDocument);
let upstream;
let running = [];

beforeEach(async () => {
  upstream = await startMockUpstream(answerLikeAShop);
});
afterEach(async () => {
  await Promise.all([upstream.stop(), ...running.map((server) => server.stop('SIGKILL'))]);
  running = [];
});

/** Connects with nothing but the settings that the command printed. */
async function startAndConnect(args, env) {
  const server = await startOpgate(args, env);
  running.push(server);
  const printed = await eventually(() => JSON.parse(/^\{$[^]*^\}$/m.exec(server.stdout())[0]));
  const { url, headers } = printed.mcpServers.opgate;
  const token = headers.Authorization.replace('Bearer ', '');
  return { server, token, client: await connectClient(url, token) };
}
const serve = (flags = [], env = {}) =>
  startAndConnect(['serve', document, '--base-url', upstream.url, ...flags], env);

test('demo serves the store under OPGATE_TOKEN', async () => {
  const { token, client } = await startAndConnect(['demo'], {
    OPGATE_TOKEN: 'a-token-of-my-own-choice',
  });
  expect(token).toBe('a-token-of-my-own-choice');
  expect(await client.call('execute_read', { operation_id: 'listCustomisers' })).toMatchObject({
    status: 200,
    store: { id: 12, name: 'Demo Signs' },
  });
});

test('serve keeps its token and its ledger, privately, across a crash', async () => {
  const dataDir = join(temporaryFolder(), 'data');
  const flags = ['--data-dir', dataDir, '--header', 'X-Api-Key: a:b'];
  const args = newSign();
  const before = await serve(flags);
  const first = await before.client.call('execute_create', args);
  await before.server.stop('SIGKILL');

  const after = await serve(flags);
  expect(after.token).toBe(before.token);
  expect(await after.client.call('execute_create', args)).toMatchObject({
    replayed: true,
    data: first.data,
  });
  expect(upstream.received.map(({ headers }) => headers['x-api-key'])).toEqual(['a:b']);
  expect(statSync(join(dataDir, 'token')).mode & 0o077).toBe(0);
  expect(readFileSync(join(dataDir, '.gitignore'), 'utf8')).toBe('*\n');
});

test('--scopes narrows, and --read-only refuses every write whatever the scopes', async () => {
  const { client, server } = await serve([
    '--scopes',
    'signs:read,signs:write,order:read',
    '--read-only',
  ]);
  await eventually(() => server.stderr().includes('"scopes":["order:read"]'));
  expect((await client.call('execute_read', { operation_id: 'listSigns' })).status).toBe(200);
  expect((await client.call('execute_read', { operation_id: 'listOrders' })).error.code).toBe(
    'insufficient_scope',
  );
  expect((await client.call('execute_create', newSign())).error).toMatchObject({
    code: 'insufficient_scope',
    detail: expect.stringContaining('read-only'),
  });
  expect(upstream.received).toHaveLength(1);
});

test('a write to an API that is down wrote nothing, and its key is still free', async () => {
  const { client } = await startAndConnect([
    'serve',
    document,
    '--base-url',
    `http://127.0.0.1:${await freePort()}`,
  ]);
  const args = newSign();
  for (const body of [{ name: 'a' }, { name: 'b' }]) {
    expect((await client.call('execute_create', { ...args, body })).error.code).toBe(
      'upstream_unavailable',
    );
  }
});

test('on SIGTERM it finishes the write in flight, flushes its spans and exits', async () => {
  const receiver = await startOtlpReceiver();
  const { client, server } = await serve([], { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url });
  upstream.handler = (_, response) => {
    server.child.kill('SIGTERM');
    setTimeout(() => sendJson(response, 201, { id: 1 }), 500);
  };
  expect((await client.call('execute_create', newSign())).status).toBe(201);
  expect(await server.exited).toBe(0);
  await receiver.stop();
  const traces = receiver.received.filter(({ url }) => url === '/v1/traces');
  expect(traces[0].headers['content-type']).toBe('application/x-protobuf');
  expect(traces.map(({ body }) => body).join()).toContain('tools/call execute_create');
});

test('a signal to `npm start` alone stops the demo', async () => {
  const checkout = join(OPGATE_BIN, '../..');
  const flags = ['--port', '0', '--data-dir', temporaryFolder()];
  const npm = spawnProgram('npm', ['--prefix', checkout, 'start', '--', ...flags]);
  const url = await eventually(() => /listening on (\S+)/.exec(npm.stdout())[1], 30_000);
  // This waits for the output to close, which the demo holds open too.
  await npm.stop();
  await expect(fetch(url)).rejects.toThrow('fetch failed');
});

test.each([
  ['1.x', ClientV1, StdioV1, {}],
  ['2.x', ClientV2, StdioV2, { versionNegotiation: { mode: { pin: '2026-07-28' } } }],
])('stdio serves the %s client', async (_, Client, Transport, options) => {
  const client = new Client({ name: 'test', version: '1' }, options);
  const args = [OPGATE_BIN, 'stdio', document, '--base-url', upstream.url];
  await client.connect(
    new Transport({ command: process.execPath, args, cwd: temporaryFolder(), stderr: 'ignore' }),
  );
  expect((await client.listTools()).tools).toHaveLength(5);
  const call = { name: 'execute_create', arguments: newSign() };
  expect((await client.callTool(call)).structuredContent.replayed).toBe(false);
  expect((await client.callTool(call)).structuredContent.replayed).toBe(true);
  await client.close();
});

test('check reads --base-url beside a configuration, as serve does', async () => {
  const config = temporaryFile('opgate.json', { api: { document } });
  const { stdout } = await runOpgate([
    'check',
    '--config',
    config,
    '--base-url',
    upstream.url,
    '--json',
  ]);
  expect(JSON.parse(stdout).api.base_url).toBe(upstream.url);
});

test('a mistake at start is one clear message and a failing exit', async () => {
  const config = temporaryFile(
    'opgate.yaml',
    `api:\n  document: ${document}\n  baseURL: ${upstream.url}\n`,
  );
  const good = temporaryFile('opgate.json', { api: { document } });
  const busyPort = new URL(upstream.url).port;
  const mistakes = [
    [
      ['serve', '--config', config],
      'opgate.yaml:3: api.baseURL: is not a known key; did you mean baseUrl?',
    ],
    [['serve', document, '--port', '0'], '--base-url'],
    [['serve', 'missing.yaml', '--port', '0'], 'missing.yaml'],
    [['serve', document, '--base-url', upstream.url, '--port', busyPort], 'already in use'],
    [['serve', document, '--readonly'], 'Did you mean --read-only?'],
    [['serve', config], 'Give a configuration as --config'],
    [['serve', document, '--host', ''], 'must not be empty'],
    [['executor', '--config', good], 'Set OPGATE_REDIS_URL'],
  ];
  for (const [args, message] of mistakes) {
    const { code, stderr } = await runOpgate(args);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
    expect(stderr).not.toContain('    at ');
  }
});
