import type { Json, JsonObject } from '@opgate/contracts';
import { Ajv2020 } from 'ajv/dist/2020';
import fc from 'fast-check';
import { TestEndpoint } from '../test-endpoint';
import { validate } from './validate';

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const string = { type: 'string' };
const withSchemas = (schema: Json, schemas: JsonObject, openapi = '3.1.0') =>
  TestEndpoint.withBody(schema, { document: { openapi, components: { schemas } } });

test('a recursive schema is checked at every depth', async () => {
  const Node = { type: 'object', properties: { name: string, next: ref('Node') } };
  const endpoint = await withSchemas(ref('Node'), { Node });
  expect(endpoint.faultPointers({ body: { next: { next: { name: 1 } } } })).toEqual([
    '/body/next/next/name',
  ]);
});

test.each<[string, Json, Json]>([
  [
    'null for a nullable enum',
    { properties: { a: { ...string, nullable: true, enum: ['a'] } } },
    { a: null },
  ],
  [
    'overlapping oneOf branches',
    { oneOf: [{ properties: { a: string } }, { type: 'object' }] },
    { a: 'x' },
  ],
  ['no read-only field', { required: ['id'], properties: { id: { readOnly: true } } }, {}],
  ['no inherited read-only field', { allOf: [ref('Base'), { required: ['id'] }] }, {}],
  [
    'fields of both parts of an allOf',
    { allOf: [ref('Base'), { properties: { b: string } }] },
    { b: 'x' },
  ],
  [
    'a required field that is not described',
    { required: ['a'], additionalProperties: false },
    { a: 1 },
  ],
  ['an unlisted field', { properties: { a: string } }, { b: 1 }],
  ['an unknown format', { ...string, format: 'colour' }, 'x'],
  ['more than a format says', { ...string, format: 'date-time' }, 'now'],
  ['a pattern that does not compile', { ...string, pattern: '(?i)^\\h++[' }, 'x'],
  ['a pattern with lookahead', { ...string, pattern: '^(?=.*\\d).+$' }, 'a1'],
  ['a price in cents', { type: 'number', multipleOf: 0.01 }, 19.99],
  ['an emoji as one character', { ...string, maxLength: 1 }, '😀'],
])('accepts %s', async (_, schema, body) => {
  const Base = { properties: { id: { readOnly: true } }, additionalProperties: false };
  const endpoint = await withSchemas(schema, { Base }, '3.0.3');
  expect(endpoint.faults({ body })).toEqual([]);
});

describe('choices', () => {
  const kind = (name: string, field: string) => ({
    type: 'object',
    required: ['kind', field],
    properties: { kind: { const: name }, [field]: { type: 'integer' } },
  });
  const pet = { oneOf: [kind('cat', 'lives'), kind('dog', 'tricks'), { enum: [''] }] };

  test.each<[Json, object]>([
    [
      { kind: 'dog', lives: 9 },
      { pointer: '/body/tricks', detail: 'is required' },
    ],
    [{ kind: 'fish' }, { pointer: '/body/kind', allowed_values: ['cat', 'dog'] }],
    [{}, { pointer: '/body/kind', allowed_values: ['cat', 'dog'] }],
    [5, { pointer: '/body', detail: 'must be an object, or one of the allowed values' }],
  ])('%j gets one fault, not those of every branch', async (body, fault) => {
    expect((await TestEndpoint.withBody(pet)).faults({ body })).toMatchObject([fault]);
  });

  test("a discriminator's child is checked and sent whole", async () => {
    const child = (field: string) => ({
      allOf: [ref('Pet'), { required: [field], properties: { [field]: { type: 'integer' } } }],
    });
    const Pet = {
      required: ['type'],
      properties: { type: string },
      discriminator: { propertyName: 'type' },
    };
    const endpoint = await withSchemas(ref('Pet'), {
      Pet,
      Cat: child('lives'),
      Dog: child('tricks'),
    });
    expect(endpoint.request({ body: { type: 'Dog', tricks: 2 } }).body).toBe(
      '{"type":"Dog","tricks":2}',
    );
    expect(endpoint.faultPointers({ body: { type: 'Dog' } })).toEqual(['/body/tricks']);
  });
});

// Each of these would outlast the test's time limit by far if its cost were quadratic or worse.
describe('costly schemas', () => {
  test('nested choices', async () => {
    const branch = (name: string) => ({
      type: 'object',
      properties: { next: ref('Node'), [name]: string },
    });
    const endpoint = await withSchemas(ref('Node'), {
      Node: { anyOf: [branch('a'), branch('b')] },
    });
    const body = JSON.parse(`${'{"next":'.repeat(90)}1${'}'.repeat(90)}`);
    expect(endpoint.faultPointers({ body })).toEqual([`/body${'/next'.repeat(90)}`]);
  });

  test('a pattern that backtracks', async () => {
    const endpoint = await TestEndpoint.withBody({ ...string, pattern: '^(a+)+$' });
    expect(endpoint.faults({ body: `${'a'.repeat(5000)}!` })).toEqual([
      { pointer: '/body', detail: 'must match the pattern ^(a+)+$' },
    ]);
  });

  test('unique items', async () => {
    const endpoint = await TestEndpoint.withBody({ type: 'array', uniqueItems: true });
    const body = [...Array.from({ length: 100_000 }, (_, a) => ({ a, b: 0 })), { b: 0, a: 5 }];
    expect(endpoint.faultPointers({ body })).toEqual(['/body/100000']);
  });
});

test('agrees with Ajv on generated schemas and values', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const names = fc.uniqueArray(name, { minLength: 1 });
  const small = fc.nat(3);
  const scalar = fc.constantFrom<Json>(null, true, 0, 1, 2, 1.5, -3, '', 'a', 'ab', 'b😀');
  const { value, schema } = fc.letrec<{ value: Json; schema: Json }>((tie) => {
    const [value, schema] = [tie('value'), tie('schema')];
    const schemas = fc.array(schema, { minLength: 1, maxLength: 2 });
    const type = fc.constantFrom(
      'null',
      'boolean',
      'integer',
      'number',
      'string',
      'array',
      'object',
    );
    const some = (keywords: Record<string, fc.Arbitrary<unknown>>) =>
      fc.record(keywords, { requiredKeys: [], noNullPrototype: true }) as fc.Arbitrary<Json>;
    const byName = <T>(of: fc.Arbitrary<T>) => fc.dictionary(name, of, { noNullPrototype: true });
    return {
      value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(value, { maxLength: 3 }), byName(value)),
      schema: fc.oneof(
        { maxDepth: 2 },
        some({ type }),
        some({ enum: fc.array(value, { minLength: 1, maxLength: 3 }) }),
        some({ minimum: small, exclusiveMaximum: small, multipleOf: fc.constant(2) }),
        some({
          minLength: small,
          maxLength: small,
          pattern: fc.constantFrom('^a', 'b$', '^.{2}$'),
        }),
        some({ items: schema, prefixItems: schemas, maxItems: small, uniqueItems: fc.boolean() }),
        some({ contains: schema, minContains: small, maxContains: fc.constant(3) }),
        some({
          properties: byName(schema),
          required: names,
          additionalProperties: schema,
        }),
        some({ properties: byName(schema), additionalProperties: fc.constant(false) }),
        some({ patternProperties: byName(schema), propertyNames: schema, minProperties: small }),
        some({ dependentRequired: byName(names), dependentSchemas: byName(schema) }),
        some({ anyOf: schemas, not: schema }),
        some({ if: schema, then: schema, else: schema }),
      ),
    };
  });
  const { api } = await TestEndpoint.of({});
  const ajv = new Ajv2020({ strict: false, validateSchema: false });
  const verdicts = { true: 0, false: 0 };
  const agrees = fc.property(schema, fc.array(value, { minLength: 20 }), (schema, values) => {
    const isValid = ajv.compile(schema as JsonObject);
    for (const value of values) {
      expect(validate(api, value, schema).length === 0).toBe(isValid(value));
      verdicts[`${isValid(value)}`]++;
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(1000);
});

test.each([
  [{ if: { properties: { a: { const: 1 } } } }, []],
  [{ anyOf: [{ patternProperties: { '^a': {} } }] }, []],
  [{ allOf: [{ unevaluatedProperties: true }] }, []],
  [{ anyOf: [{ properties: { b: {} } }] }, ['/body/a']],
])('unevaluatedProperties beside %j refuses %j', async (rest, pointers) => {
  const endpoint = await TestEndpoint.withBody({ ...rest, unevaluatedProperties: false });
  expect(endpoint.faultPointers({ body: { a: 1 } })).toEqual(pointers);
});
