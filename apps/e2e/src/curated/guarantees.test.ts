import { randomUUID } from 'node:crypto';
import {
  connectClient,
  eventually,
  sendJson,
  startMockUpstream,
  startStack,
  temporaryFile,
  TEST_TENANT,
  type ClientVersion,
  type McpClient,
  type MockUpstream,
  type Stack,
} from '@opgate/testing';
import { SHOP_DOCUMENT, SHOP_TOOLS } from './shop';

const SCOPES = {
  all: ['*'],
  orders: ['orders:read', 'orders:write'],
  readers: ['orders:read', 'customers:read'],
  none: [],
};
const tokenOf = (name: string) => `the-token-of-${name}-clients`;

interface Result {
  data?: unknown;
  next_page?: Record<string, unknown>;
  continuation?: string;
  error?: { code: string; recovery: string; errors?: { pointer: string }[] };
}

let upstream: MockUpstream;
let stack: Stack;

beforeAll(async () => {
  upstream = await startMockUpstream();
  const connections = Object.entries(SCOPES).map(([name, scopes]) => ({
    token: tokenOf(name),
    subject: 'owner',
    scopes,
  }));
  const document = temporaryFile('api.yaml', SHOP_DOCUMENT);
  stack = await startStack({
    api: { document, baseUrl: upstream.url, twins: 'validate-prefix' },
    tools: SHOP_TOOLS,
    tenants: [{ ...TEST_TENANT, bind: { store_id: 12 }, connections }],
  });
});

afterAll(() => Promise.all([stack.stop(), upstream.stop()]));

function answerWith(status: number, body: unknown, headers?: Record<string, string>) {
  upstream.handler = (_request, response) => sendJson(response, status, body, headers);
}

const sent = () => upstream.received.map(({ method, url }) => `${method} ${url}`);
const sentBody = () => JSON.parse(upstream.received.at(-1)!.body.toString());
const pointers = ({ error }: Result) => error?.errors?.map(({ pointer }) => pointer);
const confirmed = () => ({ confirm: true, idempotency_key: randomUUID() });
const ORDER = { email: 'a@example.com' };

describe.each<ClientVersion>(['1.x', '2.x'])('through the %s client', (version) => {
  const as = {} as Record<keyof typeof SCOPES, McpClient>;
  const call = (tool: string, args = {}) => as.orders.call<Result>(tool, args);

  beforeAll(async () => {
    for (const name of Object.keys(SCOPES) as (keyof typeof SCOPES)[]) {
      as[name] = await connectClient(stack.url, tokenOf(name), version);
    }
  });
  afterAll(() => Promise.all(Object.values(as).map((client) => client.close())));
  beforeEach(() => {
    upstream.received.length = 0;
    answerWith(200, { id: 1 });
  });

  test('a connection sees only the tools and choices that its scopes can use', async () => {
    const names = async (client: McpClient) => (await client.listTools()).map(({ name }) => name);
    expect(await names(as.none)).toEqual([]);
    expect(await names(as.readers)).toEqual([
      'find_orders',
      'first_orders',
      'some_orders',
      'related_orders',
      'order_with_customer',
    ]);
    expect(await names(as.orders)).toEqual([
      'find_orders',
      'first_orders',
      'some_orders',
      'related_orders',
      'place_order',
      'remove',
    ]);
    expect(await names(as.all)).toHaveLength(12);
    expect((await as.orders.listTools()).at(-1)).toMatchObject({
      inputSchema: { properties: { what: { enum: ['order'] } } },
      annotations: { readOnlyHint: false, destructiveHint: true },
    });
  });

  test('bound names are absent, filled in and refused, but deeper ones are data', async () => {
    const tools = await as.orders.listTools();
    expect(tools.filter(({ inputSchema }) => inputSchema.properties?.store_id)).toEqual([]);
    await call('first_orders');
    expect(sent()).toEqual(['GET /orders?store_id=12']);
    expect(pointers(await call('first_orders', { store_id: 34 }))).toEqual(['/store_id']);
    await call('place_order', { ...ORDER, billing: { store_id: 34 }, ...confirmed() });
    expect(sentBody()).toMatchObject({ billing: { store_id: 34 } });
  });

  test.each([
    ['none', 'find_orders', {}, 'orders:read'],
    ['none', 'remove', {}, 'orders:write'],
    ['orders', 'remove', { what: 'customer', id: 1, confirm: true }, 'customers:write'],
    ['orders', 'order_with_customer', { id: 1 }, 'customers:read'],
  ] as const)('%s naming %s lacks a scope, and nothing is sent', async (who, tool, args, scope) => {
    const { error } = await as[who].call<Result>(tool, args);
    expect(error).toMatchObject({ code: 'insufficient_scope', required_scope: scope });
    expect(sent()).toEqual([]);
  });

  test('sends renamed, default and fixed values, and applies the default select', async () => {
    answerWith(200, [{ id: 1, state: 'open' }]);
    expect((await call('find_orders', { count: '5', state: null })).data).toEqual([1]);
    expect(sent()).toEqual(['GET /orders?store_id=12&state=open&archived=false&limit=5']);
    expect((await call('find_orders', { select: '[0].state' })).data).toBe('open');
  });

  test.each([
    ['find_orders', { archived: true }, '/archived'],
    ['find_orders', { limit: 5 }, '/limit'],
    ['find_orders', { parameters: { archived: true } }, '/parameters'],
    ['find_orders', { where: { archived: true } }, '/where/archived'],
    ['find_orders', { where: '{"limit": 999}' }, '/where/limit'],
    ['find_orders', { count: 21 }, '/count'],
    ['find_orders', { count: '999' }, '/count'],
    ['find_orders', { state: 'secret' }, '/state'],
    ['find_orders', { page: 'x' }, '/page'],
    ['find_orders', JSON.parse('{"constructor": 1}'), '/constructor'],
    ['some_orders', { ids: [] }, '/ids'],
    ['place_order', { ...ORDER, channel: 'web', ...confirmed() }, '/channel'],
    ['place_order', { ...ORDER, body: { channel: 'web' }, ...confirmed() }, '/body'],
    ['place_order', { ...ORDER, dryRun: true, ...confirmed() }, '/dryRun'],
    ['place_order', { ...ORDER, discount: 50, ...confirmed() }, '/discount'],
    ['place_order', { email: 5, ...confirmed() }, '/email'],
    ['place_order', confirmed(), '/email'],
    ['remove', { what: 'deleteCustomer', id: 1, confirm: true }, '/what'],
  ])('%s refuses %j at %s', async (tool, args, pointer) => {
    const result = await call(tool, args);
    expect([result.error?.code, pointers(result)]).toEqual(['validation_failed', [pointer]]);
    expect(sent()).toEqual([]);
  });

  test('null is sent only where the tool takes it', async () => {
    await call('place_order', { ...ORDER, due: null, discount: null, note: null, ...confirmed() });
    expect(sentBody()).toEqual({ customer: ORDER, due: null, channel: 'assistant' });
  });

  test('a write needs confirm and a key, and can be rehearsed with neither', async () => {
    expect((await call('place_order', ORDER)).error?.code).toBe('confirmation_required');
    const unkeyed = await call('place_order', { ...ORDER, confirm: true });
    expect(unkeyed.error?.code).toBe('idempotency_key_required');
    const noTwin = await call('remove', { what: 'order', id: 1, dry_run: true, confirm: true });
    expect(noTwin.error?.code).toBe('dry_run_unavailable');
    answerWith(200, { valid: true });
    const rehearsal = await call('place_order', { ...ORDER, dry_run: true });
    expect(rehearsal).toMatchObject({ dry_run: true, data: { valid: true } });
    expect(sent()).toEqual(['POST /orders/validate']);
  });

  test('a key means the same write by either route', async () => {
    const terms = confirmed();
    const direct = (channel: string) =>
      as.all.call<Result>('execute_create', {
        operation_id: 'createOrder',
        body: { channel, customer: ORDER },
        ...terms,
      });
    expect(await call('place_order', { ...ORDER, ...terms })).toMatchObject({ data: 1 });
    expect(await direct('assistant')).toMatchObject({ replayed: true, data: { id: 1 } });
    expect((await direct('web')).error?.code).toBe('idempotency_conflict');
    expect(sent()).toEqual(['POST /orders']);
  });

  test("the API's refusals come in the tool's own terms", async () => {
    answerWith(422, { errors: [{ pointer: '/customer/email', detail: 'is blocked' }] });
    expect(pointers(await call('place_order', { ...ORDER, ...confirmed() }))).toEqual(['/email']);
    answerWith(409, {});
    const conflict = await call('place_order', { ...ORDER, ...confirmed() });
    expect(conflict.error?.recovery).toBe('Look for the order with find_orders.');
    answerWith(500, {});
    const unknown = await call('place_order', { ...ORDER, ...confirmed() });
    expect(unknown.error?.recovery).toMatch(/^Look for the order with find_orders\. .*key/);
  });

  test("next_page holds the tool's own arguments", async () => {
    const next = '/orders?store_id=12&state=open&archived=false&limit=5&page=2';
    answerWith(200, [{ id: 1 }], { link: `<${upstream.url}${next}>; rel="next"` });
    const { next_page } = await call('find_orders', { count: 5 });
    expect(next_page).toEqual({ state: 'open', count: 5, page: 2 });
    await call('find_orders', next_page);
    expect(sent().at(-1)).toBe(`GET ${next}`);
    const closed = await call('first_orders');
    expect(closed).toMatchObject({ warning: expect.stringContaining('more pages') });
    expect(closed.next_page).toBeUndefined();
  });

  test("a text too long for the tool's pattern to be run on is refused", async () => {
    const result = await call('some_orders', { ids: [1], state: '!'.repeat(20_000) });
    expect(pointers(result)).toEqual(['/state']);
  });

  test('a cut result continues through the same tool', async () => {
    const rows = Array.from({ length: 10 }, (_, id) => ({ id, text: 'x'.repeat(8000) }));
    answerWith(200, rows);
    const first = await call('first_orders');
    const rest = await call('first_orders', { continuation: first.continuation });
    expect([first.data, rest.data].flat()).toEqual(rows);
    expect(sent()).toHaveLength(1);
  });

  describe('steps', () => {
    const joined = (args = {}) =>
      as.readers.call<Result>('order_with_customer', { id: 1, ...args });

    test('take values from earlier steps, and are joined', async () => {
      answerWith(200, { customer_id: 7, name: 'Example Bakery' });
      expect((await joined({ depth: 2 })).data).toEqual({
        order: { customer_id: 7, name: 'Example Bakery' },
        customer: 'Example Bakery',
      });
      expect(sent()).toEqual(['GET /orders/1', 'GET /customers/7?depth=2']);
    });

    test('are skipped where that value is null', async () => {
      answerWith(200, { customer_id: null });
      expect((await joined()).data).toEqual({ order: { customer_id: null }, customer: null });
      expect(sent()).toEqual(['GET /orders/1']);
    });

    test('are skipped where an empty list would leave their filter out', async () => {
      answerWith(200, { related: [] });
      const { data } = await call('related_orders', { id: 1 });
      expect(data).toEqual({ order: { related: [] }, related: null });
      expect(sent()).toEqual(['GET /orders/1']);
    });

    test("send nothing while a later step's argument is wrong", async () => {
      expect(pointers(await joined({ depth: 3 }))).toEqual(['/depth']);
      expect(sent()).toEqual([]);
    });

    test("do not blame the caller for the tool's own expression", async () => {
      answerWith(200, { customer_id: 7, name: 5 });
      const { error } = await joined();
      expect(error).toMatchObject({ detail: expect.stringMatching(/^Step customer: /) });
      expect(error?.errors).toBeUndefined();
    });

    test("are logged under the tool's name", async () => {
      await joined();
      const logged = '"tool":"order_with_customer","operation":';
      await eventually(() => stack.gateway.stderr().includes(`${logged}"order_with_customer"`));
      expect(stack.gateway.stderr()).not.toContain(`${logged}"get`);
    });

    test('name the step that failed', async () => {
      answerWith(404, {});
      const detail = expect.stringMatching(/^Step order: /);
      expect((await joined()).error).toMatchObject({ code: 'not_found', detail });
    });
  });
});
