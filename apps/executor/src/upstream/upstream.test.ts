import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { createNoopMeter, ROOT_CONTEXT, trace, type Meter } from '@opentelemetry/api';
import type { CompiledApi } from '@opgate/contracts';
import { loadApi } from '@opgate/openapi';
import { buildConfig, createLogger, Secrets } from '@opgate/platform';
import {
  eventually,
  freePort,
  sendJson,
  startMockUpstream,
  temporaryFile,
  TEST_SECRET,
  type MockUpstream,
} from '@opgate/testing';
import { checkCredentials, Upstream, type UpstreamCall } from './index';

const answer = {
  content: { 'application/json': { schema: { type: 'object', required: ['id'] } } },
};
const document = temporaryFile('api.json', {
  openapi: '3.1.0',
  info: { title: 'Things', version: '1' },
  components: { securitySchemes: { login: { type: 'http', scheme: 'basic' } } },
  paths: { '/things': { get: { operationId: 'list', responses: { 200: answer } } } },
});
const tenantOf = (id: number) => ({
  store: { id, name: 'A' },
  headers: {},
  credentials: {},
  bind: {},
});

let mock: MockUpstream;
let api: CompiledApi;
let upstream: Upstream;
let counted: string[];

function start(settings: object = {}) {
  counted = [];
  const meter: Meter = Object.create(createNoopMeter());
  meter.createCounter = (name) => ({ add: () => counted.push(name) });
  upstream = new Upstream({
    config: buildConfig({ api: { document, ...settings } }),
    log: createLogger('silent'),
    secrets: new Secrets(TEST_SECRET),
    tracer: trace.getTracer('test'),
    meter,
  });
}

function call(terms: Partial<UpstreamCall> = {}) {
  const request = { method: terms.isWrite ? 'PUT' : 'GET', target: '/things', headers: {} };
  const usual = {
    api,
    operation: api.operations[0]!,
    request,
    parameters: {},
    tenant: tenantOf(1),
  };
  return upstream.call({ ...usual, requestId: 'req_1', isWrite: false, ...terms }, ROOT_CONTEXT);
}

beforeEach(async () => {
  mock = await startMockUpstream((_request, response) => sendJson(response, 200, { id: 1 }));
  ({ api } = await loadApi({ api: { document, baseUrl: mock.url } }));
  start();
});
afterEach(() => Promise.all([upstream.close(), mock.stop()]));

describe('delivery', () => {
  test('a refused connection is not sent', async () => {
    const closed = { ...api, baseUrl: `http://127.0.0.1:${await freePort()}` };
    expect((await call({ isWrite: true, api: closed })).delivery).toBe('not_sent');
  });

  test('nothing is sent past the deadline, even on an open connection', async () => {
    await call();
    expect((await call({ isWrite: true, deadline: Date.now() })).delivery).toBe('not_sent');
    await call();
    expect(mock.received.map(({ method }) => method)).toEqual(['GET', 'GET']);
  });

  test('a request that cannot be written is not sent', async () => {
    const request = { method: 'PUT', target: '/things', headers: { name: 'a\nb' } };
    expect((await call({ isWrite: true, request })).delivery).toBe('not_sent');
  });

  test('a reset write is lost, and sent once', async () => {
    mock.handler = (_request, response) => response.destroy();
    expect((await call({ isWrite: true })).delivery).toBe('lost');
    expect(mock.received).toHaveLength(1);
  });

  test('a write with no answer is lost', async () => {
    start({ timeoutSeconds: 0.5 });
    mock.handler = () => undefined;
    expect((await call({ isWrite: true })).delivery).toBe('lost');
  });

  test.each([204, 304])('a %i is whole, whatever its Content-Length says', async (status) => {
    mock.handler = (_request, response) =>
      response.writeHead(status, { 'content-length': 20 }).end();
    expect((await call()).verdict).toMatchObject({ answer: { status, data: null } });
    expect(mock.received).toHaveLength(1);
  });

  test('connections are kept again after the API has closed one', async () => {
    const sockets = new Set();
    mock.handler = (_request, response) => {
      sockets.add(response.socket);
      sendJson(response, 200, { id: 1 }, mock.received.length <= 3 ? { connection: 'close' } : {});
    };
    for (let calls = 0; calls < 50; calls++) await call();
    expect(sockets.size).toBeLessThan(10);
  });

  test('a write avoids a connection that the API may be closing as idle', async () => {
    const sockets = new Set();
    mock.handler = (_request, response) => {
      sockets.add(response.socket);
      // Given this header, Node does not say how long it keeps the connection.
      sendJson(response, 200, { id: 1 }, { connection: 'keep-alive' });
    };
    await call();
    await sleep(1900);
    await call({ isWrite: true });
    expect(sockets.size).toBe(2);
  });

  test("the ledger's key goes in the operation's own header", async () => {
    const operation = { ...api.operations[0]!, idempotencyHeader: 'Idempotency-Key' };
    await call({ isWrite: true, operation, upstreamKey: 'derived' });
    expect(mock.received[0]!.headers).toMatchObject({
      'idempotency-key': 'derived',
      'x-request-id': 'req_1',
    });
  });
});

test('a redirect to an allowed host is followed with no credential', async () => {
  const files = await startMockUpstream();
  start({ allowedHosts: [new URL(files.url).host] });
  mock.handler = (_request, response) =>
    sendJson(response, 302, {}, { location: `${files.url}/a` });
  const tenant = { ...tenantOf(1), headers: { Authorization: 'Bearer secret', 'X-Shop': '1' } };
  const { delivery } = await call({ tenant });
  await files.stop();
  expect(delivery).toBe(200);
  expect(Object.keys(files.received[0]!.headers).sort()).toEqual([
    'accept-encoding',
    'connection',
    'host',
    'user-agent',
  ]);
});

test('a client secret goes nowhere if the document has lost its token endpoint', async () => {
  const credentials = { login: { clientId: 'id', clientSecret: 'secret' } };
  const securitySchemes = { login: { type: 'oauth2', scopes: {} } };
  const attempt = await call({
    api: { ...api, securitySchemes },
    tenant: { ...tenantOf(1), credentials },
  });
  expect(attempt.delivery).toBe('not_sent');
  expect(JSON.stringify(attempt)).toContain('no token endpoint for login');
  expect(mock.received).toEqual([]);
});

test('four hundred calls are in flight at once by default', async () => {
  const held: (() => void)[] = [];
  mock.handler = (_request, response) => {
    held.push(() => sendJson(response, 200, { id: 1 }));
    if (held.length === 400) held.forEach((release) => release());
  };
  const attempts = await Promise.all(Array.from({ length: 400 }, () => call()));
  expect(new Set(attempts.map(({ delivery }) => delivery))).toEqual(new Set([200]));
});

test('a hanging route is shed, spares other tenants, and recovers', async () => {
  start({ timeoutSeconds: 1, maxConcurrentCalls: 20 });
  const working = mock.handler;
  mock.handler = () => undefined;
  const attempts = await Promise.all(Array.from({ length: 15 }, () => call({ isWrite: true })));
  expect(attempts.filter(({ delivery }) => delivery === 'lost')).toHaveLength(10);
  expect(attempts.filter(({ delivery }) => delivery === 'not_sent')).toHaveLength(5);

  mock.handler = working;
  expect(await call()).toMatchObject({
    delivery: 'not_sent',
    verdict: { refusal: { retry_after_seconds: 1 } },
  });
  expect((await call({ tenant: tenantOf(2) })).delivery).toBe(200);
  await eventually(async () => (await call()).delivery === 200);
  expect(counted).toContain('opgate.upstream.shed');
});

test('an answer that breaks its schema succeeds, and is counted', async () => {
  await call();
  expect(counted).toEqual([]);
  mock.handler = (_request, response) => sendJson(response, 200, {});
  expect((await call()).verdict).toMatchObject({ answer: { data: {} } });
  expect(counted).toEqual(['opgate.upstream.schema_drift']);
});

test('a bad errorWhen is a fault at start', () => {
  expect(() => start({ errorWhen: 'ok ==' })).toThrow(/^api\.errorWhen: /);
});

test('a credential with no place, or of the wrong kind, is a fault at start', () => {
  const check = (credentials: object) => () =>
    checkCredentials(
      api,
      buildConfig({
        api: { document },
        tenants: [{ id: 1, name: 'A', credentials: { ...credentials } }],
      }),
    );
  expect(check({ logn: 'x' })).toThrow(/tenants\[0\]\.credentials\.logn: .*one of: login/);
  const auth = { credentials: { logn: '{token}' } };
  expect(() => checkCredentials(api, buildConfig({ api: { document }, auth }))).toThrow(
    /^auth\.credentials\.logn: /,
  );
  expect(check({ login: 'x' })).toThrow(/username, password/);
  expect(check({ login: { username: 'a', password: 'b' } })).not.toThrow();
});

test('large reads past the shared room are refused, and the room is then free again', async () => {
  start({ maxAnswerMegabytes: 2 });
  const unfinished: (() => void)[] = [];
  mock.handler = (_request, response) => {
    response.writeHead(200, { 'content-type': 'text/plain' }).write(Buffer.alloc(1_900_000, 'a'));
    unfinished.push(() => response.end());
  };
  const calls = Array.from({ length: 10 }, () => call());
  expect((await Promise.race(calls)).verdict).toMatchObject({ refusal: { code: 'rate_limited' } });
  await eventually(() => unfinished.length === 10);
  unfinished.forEach((finish) => finish());
  const answered = (await Promise.all(calls)).filter(({ verdict }) => 'answer' in verdict);
  expect(answered.length).toBeGreaterThanOrEqual(8);

  mock.handler = (_request, response) => response.end(Buffer.alloc(1_900_000, 'a'));
  const again = await Promise.all(Array.from({ length: 8 }, () => call()));
  expect(again.filter(({ verdict }) => 'answer' in verdict)).toHaveLength(8);
});

test("JSON under Amazon's media type is data, not a file", async () => {
  start();
  mock.handler = (_request, response) =>
    response.writeHead(200, { 'content-type': 'application/x-amz-json-1.1' }).end('{"id":1}');
  expect((await call()).verdict).toMatchObject({ answer: { data: { id: 1 } } });
});

test('large compressed answers each decode whole, though they take turns', async () => {
  start();
  const text = 'a'.repeat(2_000_000);
  mock.handler = (_request, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(text));
  const attempts = await Promise.all([call(), call(), call()]);
  expect(attempts.every(({ verdict }) => 'answer' in verdict && verdict.answer.data === text)).toBe(
    true,
  );
});
