import { canonicalJson } from './canonical-json';
import { REQUEST_LIMITS } from './limits';
import { parameter, requestBody, TestEndpoint } from './test-endpoint';

const integer = { type: 'integer' };
const string = { type: 'string' };

const order = await TestEndpoint.of(
  {
    parameters: [
      parameter('path', 'id', integer),
      parameter('query', 'state', { type: 'string', enum: ['open', 'closed'] }),
      parameter('query', 'ids', { type: 'array', items: integer }),
      parameter('query', 'name', string),
      parameter('header', 'X-Fast', { type: 'boolean' }),
    ],
    ...requestBody('application/json', {
      type: 'object',
      required: ['name'],
      properties: {
        name: string,
        count: { ...integer, minimum: 1 },
        due: { type: ['string', 'null'] },
      },
    }),
  },
  { path: '/orders/{id}' },
);

test('reports every fault at once, with pointers and allowed values', () => {
  const input = { parameters: { state: 'done', colour: 1, ids: [1, 'x'] }, body: { count: 0 } };
  expect(order.faults(input)).toEqual([
    {
      pointer: '/parameters/colour',
      detail: 'is not a parameter of this operation',
      allowed_values: ['id', 'state', 'ids', 'name', 'X-Fast'],
    },
    { pointer: '/parameters/id', detail: 'is required' },
    {
      pointer: '/parameters/state',
      detail: 'must be one of the allowed values',
      allowed_values: ['open', 'closed'],
    },
    { pointer: '/parameters/ids/1', detail: 'must be an integer' },
    { pointer: '/body/name', detail: 'is required' },
    { pointer: '/body/count', detail: 'must be at least 1' },
  ]);
});

test('every spelling of one call gives the same checked arguments', () => {
  const plain = order.check({
    parameters: { id: 7, ids: [1, 2], name: '5', 'X-Fast': true },
    body: { name: 'a', due: null },
  });
  const spelt = order.check({
    parameters:
      '{"x-fast": "true", "name": 5, "ids": "[1, \\"2\\"]", "path.id": "7", "state": null}',
    body: '{"due": null, "name": "a"}',
  });
  expect(spelt).toEqual(plain);
  expect(canonicalJson(spelt.body!)).toBe(canonicalJson(plain.body!));
});

test('text is decoded only where the schema rules a string out', async () => {
  expect(order.check({ parameters: { id: 1, name: '[1]' } }).parameters.name).toBe('[1]');
  const either = await TestEndpoint.withBody({ type: ['string', 'object'] });
  expect(either.request({ body: '{"a":1}' }).body).toBe('"{\\"a\\":1}"');
});

test('fields of a body are never converted', () => {
  const body = { name: 5, count: '2' };
  expect(order.faultPointers({ parameters: { id: 1 }, body })).toEqual([
    '/body/name',
    '/body/count',
  ]);
});

test('a number that has already lost digits is refused', () => {
  expect(order.faults({ parameters: { id: 2 ** 53 + 2 } })).toEqual([
    { pointer: '/parameters/id', detail: expect.stringContaining('write it as a string') },
  ]);
});

test('a number that JSON cannot hold is refused, not sent as null', () => {
  const body = '{"name": "a", "size": 1e999}';
  expect(order.faultPointers({ parameters: { id: 1 }, body })).toEqual(['/body']);
});

test('a name used in two places needs its location', async () => {
  const parameters = [parameter('path', 'id', integer), parameter('query', 'id', integer)];
  const endpoint = await TestEndpoint.of({ parameters }, { path: '/a/{id}' });
  expect(endpoint.request({ parameters: { 'path.id': 1, 'query.id': 2 } }).target).toBe(
    '/a/1?id=2',
  );
  expect(endpoint.faults({ parameters: { id: 1 } })[0]).toMatchObject({
    pointer: '/parameters/id',
    allowed_values: ['path.id', 'query.id'],
  });
});

test('an operation with no body refuses one, but not a placeholder', async () => {
  const endpoint = await TestEndpoint.of({});
  expect(endpoint.faultPointers({ body: { a: 1 } })).toEqual(['/body']);
  expect(endpoint.faultPointers({ parameters: [1] })).toEqual(['/parameters']);
  for (const body of [null, {}, '']) expect(endpoint.request({ body }).body).toBeUndefined();
});

test('a missing required body is reported by its missing fields', async () => {
  const content = { 'application/json': { schema: { type: 'object', required: ['a', 'b'] } } };
  const endpoint = await TestEndpoint.of({ requestBody: { required: true, content } });
  expect(endpoint.faultPointers({})).toEqual(['/body/a', '/body/b']);
});

test('__proto__ and constructor are ordinary data', async () => {
  const schema = { type: 'object', required: ['constructor'], properties: { store_id: integer } };
  const endpoint = await TestEndpoint.withBody(schema, { bind: { store_id: 12 } });
  expect(endpoint.faultPointers({ body: {} })).toEqual(['/body/constructor']);
  expect(endpoint.request({ body: '{"__proto__":{"a":1},"constructor":2}' }).body).toBe(
    '{"__proto__":{"a":1},"constructor":2,"store_id":12}',
  );
});

describe('limits', () => {
  const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);
  const tooLarge = expect.objectContaining({
    refusal: expect.objectContaining({ code: 'too_large' }),
  });

  test('nesting, in a value and in JSON text', async () => {
    const endpoint = await TestEndpoint.withBody({ type: 'array' });
    expect(endpoint.faults({ body: nested(REQUEST_LIMITS.nesting) })).toEqual([]);
    expect(endpoint.faultPointers({ body: nested(REQUEST_LIMITS.nesting + 1) })).toEqual(['/body']);
    expect(endpoint.faultPointers({ body: JSON.parse(nested(100_000)) })).toEqual(['/body']);
  });

  test('the size of the body and of the URL', () => {
    const body = { name: 'a'.repeat(REQUEST_LIMITS.bodyBytes) };
    expect(() => order.request({ parameters: { id: 1 }, body })).toThrow(tooLarge);
    const name = 'a'.repeat(REQUEST_LIMITS.headBytes);
    expect(() => order.request({ parameters: { id: 1, name } })).toThrow(tooLarge);
  });

  test.each(['application/x-www-form-urlencoded', 'multipart/form-data'])(
    'a small value that %s would multiply',
    async (mediaType) => {
      const endpoint = await TestEndpoint.of(requestBody(mediaType, { type: 'object' }));
      const body = { ['k'.repeat(500_000)]: new Array(50_000).fill(1) };
      expect(() => endpoint.request({ body })).toThrow(tooLarge);
    },
  );

  test('the number of faults', () => {
    expect(order.faults({ parameters: { id: 1, ids: new Array(5000).fill('x') } })).toHaveLength(
      50,
    );
  });
});
