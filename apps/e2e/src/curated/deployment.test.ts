import { writeFileSync } from 'node:fs';
import {
  connectClient,
  describeWithRedis,
  eventually,
  runOpgate,
  startMockUpstream,
  startStack,
  temporaryFile,
  TEST_TOKEN,
  type Topology,
} from '@opgate/testing';
import { SHOP_DOCUMENT, SHOP_TOOLS } from './shop';

const WITHOUT_STATE = SHOP_DOCUMENT.replace('name: state', 'name: status');
const FAULT = 'tools.find_orders.inputs.state: listOrders has no input state.';

const cleanUps: (() => Promise<unknown>)[] = [];
afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

async function start(topology: Topology, extra = {}) {
  const upstream = await startMockUpstream();
  const document = temporaryFile('api.yaml', SHOP_DOCUMENT);
  const api = { document, baseUrl: upstream.url, twins: 'validate-prefix', refreshSeconds: 0.2 };
  const stack = await startStack({ api, tools: SHOP_TOOLS, ...extra }, topology);
  // The 2.x client would answer tools/list from its cache.
  const client = await connectClient(stack.url, TEST_TOKEN, '1.x');
  cleanUps.push(client.close, stack.stop, upstream.stop);
  return { upstream, document, stack, client };
}

async function followsOnlyDocumentsThatFit(topology: Topology) {
  const { upstream, document, stack, client } = await start(topology);
  writeFileSync(document, WITHOUT_STATE);
  const log = () => stack.catalogue.stdout() + stack.catalogue.stderr();
  await eventually(() => log().includes(FAULT));
  await client.call('find_orders', { store_id: 1 });
  expect(upstream.received.at(-1)?.url).toContain('state=open');

  writeFileSync(document, SHOP_DOCUMENT.replace('name: page,', 'name: page, description: Leaf.,'));
  await eventually(async () => JSON.stringify(await client.listTools()).includes('Leaf.'));
}

test('one process follows only documents that its tools fit', () =>
  followsOnlyDocumentsThatFit('one process'));

describeWithRedis('three services', () => {
  test('follow only documents that their tools fit', () =>
    followsOnlyDocumentsThatFit('three services'));
});

test('a read-only server neither lists nor runs curated writes', async () => {
  const { upstream, client } = await start('one process', { readOnly: true });
  const names = (await client.listTools()).map(({ name }) => name);
  expect(names.slice(5)).toEqual([
    'find_orders',
    'first_orders',
    'some_orders',
    'related_orders',
    'order_with_customer',
  ]);
  expect(await client.call('remove', { what: 'order', id: 1, confirm: true })).toMatchObject({
    error: { code: 'insufficient_scope' },
  });
  expect(upstream.received).toEqual([]);
});

test.each(['check', 'serve'])('opgate %s fails on a tool that does not fit', async (command) => {
  const api = { document: temporaryFile('api.yaml', WITHOUT_STATE), baseUrl: 'http://127.0.0.1:1' };
  const tenants = [{ id: 1, name: 'One', connections: [{ token: TEST_TOKEN, scopes: ['*'] }] }];
  const config = temporaryFile('opgate.json', { api, tools: SHOP_TOOLS, tenants });
  const { code, stdout, stderr } = await runOpgate([command, '--config', config]);
  expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(FAULT)]);
});
