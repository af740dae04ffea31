import {
  connectClient,
  describeWithRedis,
  eventually,
  freePort,
  runOpgate,
  sendJson,
  startMockUpstream,
  startOtlpReceiver,
  startStack,
  temporaryFile,
} from '@opgate/testing';
import { newSign } from '../contract/executors';
import { shopConfig, shopDocument, TOKENS } from '../contract/shop-api';

const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';
const TRACEPARENT = `00-${TRACE_ID}-00f067aa0ba902b7-01`;
const LIST = { operation_id: 'listSigns' };

const running = [];
afterEach(() => Promise.all(running.splice(0).map((stop) => stop())));

async function start(env, headers = {}, topology = 'one process') {
  const upstream = await startMockUpstream();
  const stack = await startStack(
    shopConfig(temporaryFile('shop.json', shopDocument), upstream.url),
    topology,
    env,
  );
  const client = await connectClient(stack.url, TOKENS.full, '2.x', headers);
  running.push(upstream.stop, stack.stop, client.close);
  return { upstream, stack, client };
}

async function collector() {
  const receiver = await startOtlpReceiver();
  running.push(receiver.stop);
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  };
  return { receiver, env };
}

test("with no exporter, the client's trace headers reach the API unchanged", async () => {
  const headers = { traceparent: TRACEPARENT, tracestate: 'vendor=1' };
  const { upstream, client } = await start({}, headers);
  await client.call('execute_read', LIST);
  expect(upstream.received[0].headers).toMatchObject(headers);
});

test.each([
  ['an unknown flag is dropped', TRACEPARENT.replace(/01$/, 'f1'), TRACEPARENT],
  ['an unsampled one stays so', TRACEPARENT.replace(/01$/, '00'), TRACEPARENT.replace(/01$/, '00')],
  ['a malformed one is ignored', `00-${TRACE_ID}`, undefined],
])("of a client's traceparent, %s", async (_case, traceparent, passedOn) => {
  const { upstream, client } = await start({}, { traceparent });
  await client.call('execute_read', LIST);
  expect(upstream.received[0].headers.traceparent).toBe(passedOn);
});

test('failures are named as the MCP and HTTP conventions name them', async () => {
  const { receiver, env } = await collector();
  const { stack, client, upstream } = await start(env);
  upstream.handler = (_request, response) => response.writeHead(404).end();
  await client.call('execute_read', LIST);
  await expect(client.call('zebra')).rejects.toThrow('Unknown tool');
  await stack.gateway.stop();

  const attributesOf = (name) => receiver.spans().find((span) => span.name === name).attributes;
  expect(attributesOf('tools/call execute_read')).toMatchObject({
    'error.type': 'tool_error',
    'opgate.error_code': 'not_found',
    'jsonrpc.request.id': expect.any(String),
  });
  expect(attributesOf('GET /v1/signs')).toMatchObject({
    'error.type': '404',
    'server.port': Number(new URL(upstream.url).port),
  });
  expect(attributesOf('tools/call _OTHER')).toMatchObject({
    'error.type': '-32602',
    'rpc.response.status_code': '-32602',
  });
  expect(JSON.stringify(receiver.spans()) + stack.gateway.stderr()).not.toContain('zebra');
});

test("a write's spans nest, carry its facts, and are flushed on exit", async () => {
  const { receiver, env } = await collector();
  const { stack, client } = await start(env);
  const write = newSign();
  const calls = [];
  for (const args of [{ ...write, dry_run: true }, write, write])
    calls.push(await client.call('execute_create', args));
  await expect(client.call('search_operations', { limit: 0 })).rejects.toThrow('limit');
  await stack.gateway.stop();

  const spans = receiver.spans();
  const [rehearsal, first, replay] = calls.map(({ request_id }) =>
    spans.find(
      ({ service, attributes }) =>
        service === 'opgate-gateway' && attributes['opgate.request_id'] === request_id,
    ),
  );
  const tree = ({ name, spanId }) => [
    name,
    ...spans.filter((one) => one.parentSpanId === spanId).map(tree),
  ];
  expect(tree(first)).toEqual([
    'tools/call execute_create',
    ['execute', ['ledger.runOnce', ['POST /v1/signs']]],
  ]);
  expect(first.attributes).toMatchObject({
    'opgate.tenant': '12',
    'opgate.operation': 'createSign',
  });
  expect(rehearsal.attributes['opgate.dry_run']).toBe(true);
  expect(replay.attributes['opgate.replayed']).toBe(true);
  expect(
    spans.find(({ name }) => name === 'tools/call search_operations').attributes['error.type'],
  ).toBe('-32602');
  expect(Math.abs(Number(first.startTimeUnixNano) / 1e6 - Date.now())).toBeLessThan(60_000);
  await eventually(() => stack.gateway.stderr().includes(`"trace_id":"${first.traceId}"`));
});

test('protobuf is the default, with the given headers, for spans and metrics', async () => {
  const { receiver } = await collector();
  const { stack, client } = await start({
    OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=signs',
  });
  const { request_id } = await client.call('execute_read', LIST);
  await stack.gateway.stop();
  for (const [path, text] of [
    ['/v1/traces', request_id],
    ['/v1/metrics', 'mcp.server.operation.duration'],
  ]) {
    const { headers, body } = receiver.received.find(({ url }) => url === path);
    expect(headers).toMatchObject({ 'content-type': 'application/x-protobuf', 'x-team': 'signs' });
    expect(body.includes(text)).toBe(true);
  }
});

test('the sampler decides what is exported, and metrics count every call', async () => {
  const { receiver, env } = await collector();
  const { stack, client, upstream } = await start({
    ...env,
    OTEL_TRACES_SAMPLER: 'parentbased_traceidratio',
    OTEL_TRACES_SAMPLER_ARG: '0',
  });
  const tracing = await connectClient(stack.url, TOKENS.full, '1.x', { traceparent: TRACEPARENT });
  await client.call('execute_read', LIST);
  await tracing.call('execute_read', LIST);
  await tracing.close();
  await stack.gateway.stop();
  expect(new Set(receiver.spans().map(({ traceId }) => traceId))).toEqual(new Set([TRACE_ID]));
  expect(upstream.received.map(({ headers }) => headers.traceparent.slice(-2))).toEqual([
    '00',
    '01',
  ]);
  const [{ scopeMetrics }] = JSON.parse(
    receiver.received.findLast(({ url }) => url === '/v1/metrics').body,
  ).resourceMetrics;
  const calls = scopeMetrics[0].metrics.find(
    ({ name }) => name === 'mcp.server.operation.duration',
  );
  expect(calls.histogram.dataPoints).toMatchObject([{ count: 2 }]);
});

test('a collector that never answers holds up neither calls nor the exit', async () => {
  const { receiver, env } = await collector();
  receiver.handler = () => undefined;
  // Longer than the test may take, so waiting for the export would fail it.
  const patient = { OTEL_EXPORTER_OTLP_TIMEOUT: '600000', OTEL_BSP_EXPORT_TIMEOUT: '600000' };
  const { stack, client } = await start({ ...env, ...patient, OTEL_BSP_SCHEDULE_DELAY: '10' });
  await client.call('execute_read', LIST);
  await eventually(() => receiver.received.length > 0);
  expect((await client.call('execute_read', LIST)).status).toBe(200);
  expect(await stack.gateway.stop()).toBe(0);
});

test('settings are read in any case, and unknown ones are logged and ignored', async () => {
  const { receiver, env } = await collector();
  const unknown = {
    OTEL_EXPORTER_OTLP_METRICS_PROTOCOL: 'grpc',
    OTEL_METRICS_EXPORTER: 'prometheus',
    OTEL_TRACES_SAMPLER: 'parentbased_jaeger_remote',
    OTEL_METRIC_EXPORT_INTERVAL: '-1',
    OTEL_EXPORTER_OTLP_COMPRESSION: 'zip',
  };
  const loud = { OTEL_TRACES_EXPORTER: 'OTLP', OTEL_EXPORTER_OTLP_PROTOCOL: 'HTTP/JSON' };
  const { stack, client } = await start({ ...env, ...loud, ...unknown });
  await client.call('execute_read', LIST);
  await stack.gateway.stop();
  expect(receiver.spans()).toHaveLength(3);
  for (const name of Object.keys(unknown)) expect(stack.gateway.stderr()).toContain(name);
});

test('spans that the queue drops are counted, and those that the collector rejects are logged', async () => {
  const { receiver, env } = await collector();
  const partialSuccess = { rejectedSpans: 1, errorMessage: 'over quota' };
  let release;
  const released = new Promise((resolve) => (release = resolve));
  receiver.handler = (_request, response) =>
    void released.then(() => sendJson(response, 200, { partialSuccess }));
  const { stack, client } = await start({ ...env, OTEL_BSP_MAX_QUEUE_SIZE: '1' });
  await client.call('execute_create', newSign());
  release();
  await stack.gateway.stop();
  const [{ scopeMetrics }] = JSON.parse(
    receiver.received.findLast(({ url }) => url === '/v1/metrics').body,
  ).resourceMetrics;
  const { sum } = scopeMetrics[0].metrics.find(
    ({ name }) => name === 'otel.sdk.processor.span.processed',
  );
  const dropped = sum.dataPoints.find((point) => JSON.stringify(point).includes('queue_full'));
  expect(dropped.asDouble).toBe(4 - receiver.spans().length);
  expect(stack.gateway.stderr()).toContain('over quota');
});

test("the caller's random flag goes on to the API under our own span", async () => {
  const traceparent = TRACEPARENT.replace(/01$/, '03');
  const { upstream, client } = await start((await collector()).env, { traceparent });
  await client.call('execute_read', LIST);
  expect(upstream.received[0].headers.traceparent).toMatch(
    new RegExp(`^00-${TRACE_ID}-(?!00f067aa)\\w+-03$`),
  );
});

test('an endpoint that is no URL is refused', async () => {
  const env = { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `127.0.0.1:${await freePort()}` };
  const args = [
    'serve',
    temporaryFile('shop.json', shopDocument),
    '--base-url',
    'http://127.0.0.1:1',
  ];
  expect(await runOpgate(args, env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('TRACES_ENDPOINT must start with http://'),
  });
});

describeWithRedis('on Redis', () => {
  test("BullMQ's jobs are traced, and their queues measured", async () => {
    const { receiver, env } = await collector();
    await start(
      { ...env, OTEL_BSP_SCHEDULE_DELAY: '50', OTEL_METRIC_EXPORT_INTERVAL: '1000' },
      {},
      'three services',
    );
    const delivery = await eventually(() => {
      const job = receiver.spans().find(({ name }) => name === 'job ledger-sweep');
      return receiver.spans().find(({ spanId }) => spanId === job.parentSpanId);
    });
    expect(delivery).toMatchObject({ service: 'opgate-executor', name: 'process ledger-sweep' });
    await eventually(() =>
      receiver.received.some(({ body }) => /opgate\.queue\.depth.*ledger-sweep/.test(body)),
    );
  });
});
