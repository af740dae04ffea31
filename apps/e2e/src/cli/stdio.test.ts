import { MAX_REQUEST_BYTES } from '@opgate/platform';
import {
  eventually,
  OPGATE_BIN,
  sendJson,
  spawnProgram,
  startMockUpstream,
  temporaryFile,
} from '@opgate/testing';
import { newSign } from '../contract/executors';
import { answerLikeAShop, shopDocument } from '../contract/shop-api';

const document = temporaryFile('shop.json', shopDocument);
const rpc = (id, method, params = {}) => ({ jsonrpc: '2.0', id, method, params });
const cancel = (requestId) => rpc(undefined, 'notifications/cancelled', { requestId });
const create = (id, body = { name: 'a' }) =>
  rpc(id, 'tools/call', { name: 'execute_create', arguments: { ...newSign(), body } });
const _meta = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};
const initialize = (capabilities = {}) =>
  rpc('hello', 'initialize', {
    protocolVersion: '2025-03-26',
    capabilities,
    clientInfo: { name: 'test', version: '1' },
  });

let upstream;
let server;

beforeEach(async () => {
  upstream = await startMockUpstream(answerLikeAShop);
  const args = [OPGATE_BIN, 'stdio', document, '--base-url', upstream.url];
  server = spawnProgram(process.execPath, args);
});
afterEach(() => Promise.all([server.stop('SIGKILL'), upstream.stop()]));

function send(...messages) {
  for (const message of messages)
    server.child.stdin.write(
      `${typeof message === 'string' ? message : JSON.stringify(message)}\n`,
    );
}

/** Ends the input, and gives all that the server said before it stopped. */
async function answers(lastText = '') {
  server.child.stdin.end(lastText);
  expect(await server.exited).toBe(0);
  const lines = server.stdout().split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}

test('only a line feed ends a message, and the last needs none', async () => {
  const name = 'a\u2028b\u2029c';
  send(`\ufeff${JSON.stringify(create(1, { name })).replace(',', ',\r')}\r`, '');
  const said = await answers(JSON.stringify(rpc(2, 'ping')));
  expect(said.map(({ id }) => id).sort()).toEqual([1, 2]);
  expect(JSON.parse(upstream.received[0].body)).toEqual({ name });
});

test('each bad line gets an error, and the next is served', async () => {
  const huge = rpc(1, 'ping', { padding: 'x'.repeat(MAX_REQUEST_BYTES) });
  const deep = JSON.stringify(rpc(4, 'ping', { a: 0 })).replace(
    '"a":0',
    `"a":${'['.repeat(50_000)}${']'.repeat(50_000)}`,
  );
  send(huge, '{', '7', [], { id: 2, method: 'ping' }, rpc(3, 'tools/list', { cursor: 'x' }), deep);
  const said = (await answers()).map(({ id, error }) => `${id} ${error?.code ?? 'served'}`);
  expect(said.sort()).toEqual([
    ...['2 -32600', '3 -32602', '4 served'],
    ...['null -32600', 'null -32600', 'null -32600', 'null -32700'],
  ]);
});

test('a batch gets one answer, with a response for each request', async () => {
  const initialized = rpc(undefined, 'notifications/initialized');
  send(initialize(), [initialized], [rpc(1, 'ping'), cancel(9), create(2)]);
  expect(await answers()).toMatchObject([
    { id: 'hello' },
    [
      { id: 1, result: {} },
      { id: 2, result: { isError: false } },
    ],
  ]);
});

test.each([
  ['directly', {}],
  ['by the SDK', { elicitation: { url: {} } }],
])('a cancelled write served %s gets no answer, and its repeat replays', async (_, abilities) => {
  const write = create(1);
  const held = new Promise((resolve) => (upstream.handler = (_, response) => resolve(response)));
  send(initialize(abilities), write);
  const response = await held;
  send(cancel(1), rpc(2, 'ping'));
  await eventually(() => server.stdout().includes('"id":2'));
  sendJson(response, 201, { id: 1 });
  send({ ...write, id: 3 });
  const said = await answers();
  expect(said.map(({ id }) => id)).toEqual(['hello', 2, 3]);
  expect(said[2].result.structuredContent.replayed).toBe(true);
});

test('a late cancellation does not change the revision', async () => {
  send(rpc(1, 'tools/list', { _meta }));
  await eventually(() => server.stdout());
  send(cancel(1), rpc(2, 'server/discover', { _meta }));
  expect((await answers())[1].result.supportedVersions).toContain('2026-07-28');
});

test('a write in flight when the input ends is answered', async () => {
  upstream.handler = (_, response) => setTimeout(() => sendJson(response, 201, { id: 1 }), 800);
  send(create(1));
  expect(await answers()).toMatchObject([{ result: { structuredContent: { status: 201 } } }]);
  expect(server.stderr()).not.toMatch(/"level":"?(warn|error|40|50)/);
});
