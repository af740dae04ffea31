import { Ajv2020 } from 'ajv/dist/2020';
import { parse } from 'yaml';
import { curatedDefinition, curatedToolOf, type CompiledApi } from '@opgate/contracts';
import { loadApi } from '@opgate/openapi';
import { buildConfig } from '@opgate/platform';
import { temporaryFile } from '@opgate/testing';
import { compileTools } from './compile-tools';

const DOCUMENT = `
openapi: 3.1.0
info: { title: Shop, version: '1' }
paths:
  /orders:
    get:
      operationId: listOrders
      summary: List orders
      parameters:
        - { name: limit, in: query, schema: { type: integer, maximum: 100, default: 30 } }
        - { name: 'filter[state]', in: query, description: Its state., schema: { enum: [open, shut] } }
        - { name: select, in: query, schema: { type: string } }
        - { name: tags, in: query, schema: { type: array, items: { enum: [a, b, c] } } }
    post:
      operationId: createOrder
      requestBody:
        required: true
        content:
          application/json:
            schema:
              required: [id, customer]
              properties:
                id: { type: integer, readOnly: true }
                confirm: { type: boolean }
                tree: { $ref: '#/components/schemas/Tree' }
                metadata: { type: object, additionalProperties: { type: string } }
                customer:
                  type: object
                  required: [name]
                  properties: { name: { type: string }, tier: { type: string } }
  /orders/validate:
    post: { operationId: validateCreateOrder }
  /orders/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
    get:
      operationId: getOrder
      responses:
        200: { content: { application/json: { schema: { properties: { parent_id: {} } } } } }
    put:
      operationId: replaceOrder
      requestBody: { content: { application/json: { schema: { properties: { id: {} } } } } }
    delete: { operationId: deleteOrder }
  /files:
    post:
      operationId: upload
      requestBody:
        required: true
        content: { application/octet-stream: { schema: { type: string, format: binary } } }
components:
  schemas:
    Tree:
      type: object
      properties: { children: { type: array, items: { $ref: '#/components/schemas/Tree' } } }
`;

async function load(document: unknown): Promise<CompiledApi> {
  const file = temporaryFile('api.yaml', document);
  return (await loadApi({ api: { document: file, twins: 'validate-prefix' } })).api;
}

const shop = await load(DOCUMENT);

function compile(tools: string, api = shop) {
  return compileTools(api, buildConfig({ api: { document: 'x' }, tools: parse(tools) }).tools);
}

function inputSchema(declaration: string, api = shop) {
  const { tools, faults } = compile(`tool: { ${declaration} }`, api);
  expect(faults).toEqual([]);
  const { properties, ...rest } = curatedDefinition(tools[0]!, '').inputSchema;
  const { select, continuation, confirm, idempotency_key, dry_run, ...own } = properties;
  return { ...rest, properties: own };
}

test('offers every input by default, under names that clients accept', () => {
  expect(Object.keys(inputSchema('operation: listOrders').properties)).toEqual([
    ...['limit', 'filter_state', 'query_select', 'tags'],
  ]);
  expect(Object.keys(inputSchema('operation: createOrder').properties)).toEqual([
    ...['customer', 'body_confirm', 'tree', 'metadata'],
  ]);
  expect(Object.keys(inputSchema('operation: replaceOrder').properties)).toEqual(['id', 'body_id']);
});

test('picks, renames, describes and narrows', () => {
  const inputs = `{
    count: { from: limit, maximum: 20, default: 5, description: How many. },
    state: { from: 'filter[state]', required: true },
    tags: { enum: [a, b] } }`;
  expect(inputSchema(`operation: listOrders, inputs: ${inputs}`)).toEqual({
    type: 'object',
    properties: {
      count: { type: 'integer', maximum: 20, default: 5, description: 'How many.' },
      state: { enum: ['open', 'shut'], description: 'Its state.' },
      tags: { type: 'array', items: { enum: ['a', 'b'] } },
    },
    required: ['state'],
    additionalProperties: false,
  });
});

test('an object with a fixed field gives way to its required fields', () => {
  const fixed = '{ /body/customer/tier: basic, /body/metadata/source: mcp }';
  expect(inputSchema(`operation: createOrder, inputs: [], fixed: ${fixed}`)).toMatchObject({
    properties: { customer_name: { type: 'string' } },
    required: ['customer_name'],
  });
});

test('a file is shown as the object that callers send', () => {
  expect(inputSchema('operation: upload').properties.body).toMatchObject({ required: ['base64'] });
});

test('a family says which choices take an input, and requires only what all of them do', () => {
  const schema = inputSchema('operations: { one: getOrder, all: listOrders }, inputs: [limit]');
  expect(schema.required).toEqual(['kind']);
  expect(schema.properties).toMatchObject({
    kind: { enum: ['one', 'all'] },
    id: { description: 'Only where kind is one. Required there.' },
    limit: { description: 'Only where kind is all.' },
  });
});

test('a huge or recursive schema is cut, and still admits what the operation does', async () => {
  const many = <T>(make: (at: number) => T) => Array.from({ length: 2000 }, (_, at) => make(at));
  const document = parse(DOCUMENT);
  document.components.schemas.Tree.properties.code = { enum: many((at) => `code-${at}`) };
  Object.assign(
    document.paths['/orders'].post.requestBody.content['application/json'].schema.properties,
    {
      country: { type: 'string', enum: many((at) => `country-${at}`) },
      shape: {
        oneOf: many((at) => ({ required: [`f${at}`], properties: { [`f${at}`]: { const: at } } })),
      },
    },
  );
  const schema = inputSchema('operation: createOrder', await load(document));
  const text = JSON.stringify(schema);
  expect(text.length).toBeLessThan(14_000);
  expect(text).not.toMatch(/\$ref|\$defs|x-omitted/);
  const admits = new Ajv2020({ strict: false }).compile(schema);
  const tree = { code: 'code-1999', children: [{ children: [{ code: 'code-5' }] }] };
  const valid = { customer: { name: 'A' }, country: 'country-1999', shape: { f1999: 1999 }, tree };
  expect([admits(valid), admits({ ...valid, customer: {} })]).toEqual([true, false]);
});

test('an operation, and its twin, belong to the narrowest tool that covers them', () => {
  const { tools } = compile(`
    both: { steps: { one: getOrder, all: listOrders } }
    list: { operation: listOrders }
    add: { operation: createOrder }`);
  const ids = ['listOrders', 'getOrder', 'validateCreateOrder', 'deleteOrder'];
  const api = { ...shop, tools };
  expect(ids.map((id) => curatedToolOf(api, id))).toEqual(['list', 'both', 'add', null]);
});

const list = (rest: string) => `operation: listOrders, ${rest}`;
const parent = (id: string) =>
  `steps: { a: getOrder, b: { operation: getOrder, with: { id: ${id} } } }`;

test.each([
  ['title: None', /^tools.t: .*exactly one of operation, operations and steps/],
  [list('steps: { a: getOrder }'), /^tools.t: .*exactly one/],
  ['operation: listOrder', /^tools.t.operation: .*nearest are: listOrders/],
  ['operations: { a: getOrder, b: deleteOrder }', /^tools.t.operations.b: .*class delete/],
  ['operations: { a: getOrder }, choose: select', /^tools.t.choose: .*another name/],
  [
    'operations: { a: getOrder, b: listOrders }, fixed: { limit: 1 }',
    /fixed.limit: getOrder has no/,
  ],
  [
    'operations: { a: getOrder }, inputs: { n: { from: { b: id } } }',
    /inputs.n.from.b: .*one of: a/,
  ],
  [list('choose: kind'), /^tools.t.choose: needs operations/],
  [list('inputs: [limt]'), /^tools.t.inputs.limt: .*Use one of: limit/],
  [list('inputs: [select]'), /^tools.t.inputs.select: .*from: select/],
  [list('inputs: [limit], fixed: { limit: 5 }'), /inputs.limit: .*already has a value/],
  [list('inputs: { limit: { maximum: 500 } }'), /inputs.limit.maximum: .*Use 100 or less/],
  [list('inputs: { limit: { maximum: 10 } }'), /inputs.limit: .*default, 30, .*Add a default/],
  [list('inputs: { limit: { maximum: 50, default: 60 } }'), /inputs.limit.default: .*50/],
  [list('inputs: { limit: { maxLength: 3 } }'), /inputs.limit.maxLength: .*string/],
  [list('inputs: { tags: { enum: [a, z] } }'), /inputs.tags.enum.1: .*"a","b","c"/],
  [list("inputs: { s: { from: select, pattern: '(' } }"), /inputs.s.pattern: .*Correct it/],
  [list("inputs: { s: { from: select, pattern: '^(?!admin)' } }"), /pattern: .*without lookaround/],
  [list('fixed: { limit: many }'), /^tools.t.fixed.limit: .*integer/],
  [list("select: 'items['"), /^tools.t.select: is not valid JMESPath/],
  ['operation: getOrder, inputs: { id: { required: false } }', /id.required: .*default instead/],
  ['operation: replaceOrder, inputs: [id]', /inputs.id: .*\/parameters\/id or \/body\/id/],
  ['operation: createOrder, inputs: [customer], fixed: { /body/customer/tier: a }', /already has/],
  ['steps: { a: deleteOrder }', /^tools.t.steps.a: deleteOrder writes/],
  [parent('c.parent_id'), /^tools.t.steps.b.with.id: must read an earlier step. Use one of: a/],
  [parent('a.parent'), /^tools.t.steps.b.with.id: .*no field parent. Use one of: parent_id/],
])('refuses { %s }', (declaration, fault) => {
  expect(compile(`t: { ${declaration} }`).faults).toEqual([expect.stringMatching(fault)]);
});

test("refuses the name of one of Opgate's own tools", () => {
  expect(compile('execute_read: { operation: getOrder }').faults).toEqual([
    expect.stringMatching(/^tools.execute_read: .*another name/),
  ]);
});
