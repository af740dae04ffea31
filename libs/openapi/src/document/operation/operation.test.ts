import { byId, compileRoutes, jsonBody } from '../fixtures';

const text = { type: 'string' };
const parameter = (location, name, more = {}) => ({ in: location, name, schema: text, ...more });
const only = async (route, operation, rest?, api?) =>
  (await compileRoutes({ [route]: operation }, rest, { api })).api.operations[0];

describe('parameters', () => {
  test('inherit from the path, cover the template, and are told apart by location', async () => {
    const item = {
      parameters: [
        parameter('query', 'id'),
        parameter('header', 'X-Mode'),
        parameter('path', 'stale'),
      ],
      get: { parameters: [parameter('header', 'x-mode', { required: true, example: 'fast' })] },
    };
    const { api } = await compileRoutes({}, { paths: { '/users/{id}': item } });
    expect(api.operations[0].parameters).toMatchObject([
      { key: 'query.id', required: false, style: 'form', explode: true },
      { key: 'x-mode', required: true, style: 'simple', example: 'fast' },
      { key: 'path.id', required: true },
    ]);
  });

  test('that carry credentials or steer the transport are not offered', async () => {
    const securitySchemes = {
      sudo: { type: 'apiKey', in: 'header', name: 'Sudo' },
      sudoQuery: { type: 'apiKey', in: 'query', name: 'sudo' },
    };
    const headers = [
      'SUDO',
      'Authorization',
      'Accept',
      'Host',
      'Transfer-Encoding',
      'X-HTTP-Method-Override',
    ];
    const parameters = [
      ...[...headers, 'Idempotency-Key', 'Token', 'If-Match'].map((name) =>
        parameter('header', name),
      ),
      ...['sudo', '_method', 'accept'].map((name) => parameter('query', name)),
    ];
    const operation = await only(
      'POST /a',
      { parameters },
      { components: { securitySchemes } },
      {
        credentialParameters: [{ name: 'token', in: 'header' }],
      },
    );
    expect(operation.parameters.map(({ key }) => key)).toEqual(['If-Match', 'accept']);
    expect(operation.credentialParameters).toMatchObject([{ name: 'Token' }]);
    expect(operation.idempotencyHeader).toBe('Idempotency-Key');
  });
});

describe('bodies', () => {
  const file = { type: 'string', format: 'binary' };
  const fields = { properties: { name: text } };

  test.each([
    [{ 'application/xml': fields, 'application/json': fields }, 'application/json'],
    [
      { 'application/json-patch+json': {}, 'application/merge-patch+json': {} },
      'application/merge-patch+json',
    ],
    [
      { 'application/json': fields, 'multipart/form-data': { properties: { file } } },
      'multipart/form-data',
    ],
    [{ '*/*': fields }, 'application/json'],
    [{ 'image/*': file }, 'application/octet-stream'],
  ])('among %j, %s is sent', async (schemas, expected) => {
    const content = Object.fromEntries(
      Object.entries(schemas).map(([type, schema]) => [type, { schema }]),
    );
    expect((await only('POST /a', { requestBody: { content } })).body.mediaType).toBe(expected);
  });

  test('XML is taken as text, and an empty body on a GET is none', async () => {
    const xml = { content: { 'application/xml': { schema: fields } } };
    expect((await only('POST /a', { requestBody: xml })).body.schema.type).toBe('string');
    expect((await only('GET /a', { requestBody: jsonBody({ properties: {} }) })).body).toBeNull();
  });

  test('a credential field leaves the body, but not the shared schema', async () => {
    const schemas = {
      Call: { required: ['token', 'name'], properties: { token: text, name: text } },
    };
    const { api } = await compileRoutes(
      { 'POST /a': { requestBody: jsonBody({ $ref: '#/components/schemas/Call' }) } },
      { components: { schemas } },
      { api: { credentialParameters: [{ name: 'token', in: 'body' }] } },
    );
    expect(api.operations[0].body.schema).toEqual({
      required: ['name'],
      properties: { name: text },
    });
    expect(api.operations[0].credentialFields).toEqual(['token']);
    expect(api.schemas).toEqual(schemas);
  });
});

describe('servers', () => {
  test.each([
    [
      { servers: [{ url: 'https://{at}.example.com/app/', variables: { at: { default: 'eu' } } }] },
      'https://eu.example.com/app',
    ],
    [{ servers: [{ url: 'https://{tenant}.example.com' }] }, null],
    [{ servers: [{ url: '/app' }] }, null],
    [
      { swagger: '2.0', host: 'example.com', basePath: '/v2/', schemes: ['http', 'https'] },
      'https://example.com/v2',
    ],
  ])('%j gives %s', async (rest, baseUrl) => {
    expect((await compileRoutes({}, rest)).api.baseUrl).toBe(baseUrl);
  });

  test("an operation's own server needs leave, unless it is on the API's origin", async () => {
    const at = (operationId, url) => ({ operationId, servers: [{ url }] });
    const compilation = await compileRoutes(
      {
        'GET /a': at('allowed', 'https://files.example.com/'),
        'GET /b': at('other', 'https://files.example.com.other.test'),
        'GET /c': at('sibling', 'https://api.example.com/v2'),
      },
      {},
      { api: { baseUrl: 'http://127.0.0.1:9/v1', allowedHosts: ['files.example.com'] } },
    );
    const { allowed, other, sibling } = byId(compilation);
    expect([allowed.serverUrl, other.serverUrl, sibling.serverUrl]).toEqual([
      'https://files.example.com',
      undefined,
      'http://127.0.0.1:9/v2',
    ]);
    expect(compilation.problems).toMatchObject([{ kind: 'server', where: 'GET /b' }]);
  });
});

describe('versions', () => {
  const list = { type: 'array', items: text };

  test('a reference may name the document by its $self', async () => {
    const $self = 'https://example.com/api';
    const { api, problems } = await compileRoutes(
      {
        'GET /a': { operationId: 'a', parameters: [{ $ref: `${$self}#/components/parameters/q` }] },
      },
      { openapi: '3.2.0', $self, components: { parameters: { q: { name: 'q', in: 'query' } } } },
    );
    expect([api.operations[0].parameters[0]?.name, problems]).toEqual(['q', []]);
  });

  test('an example that holds a $ref does not show where the document lies', async () => {
    const content = { 'application/json': { example: { members: [{ $ref: 'Users/1' }] } } };
    const { api } = await compileRoutes({ 'POST /a': { requestBody: { content } } });
    expect(JSON.stringify(api)).not.toContain('/documents/');
  });

  test('allowReserved alone gives a form field the form style', async () => {
    const media = { encoding: { a: { allowReserved: true } } };
    const content = { 'application/x-www-form-urlencoded': media };
    const { api } = await compileRoutes({ 'POST /a': { requestBody: { content } } });
    expect(api.operations[0].body.encoding).toEqual({ a: { style: 'form' } });
  });

  test('Swagger 2 gives the same API as OpenAPI 3', async () => {
    const old = await compileRoutes(
      {
        'POST /a': {
          parameters: [
            { name: 'ids', in: 'query', ...list, collectionFormat: 'pipes' },
            { name: 'body', in: 'body', required: true, schema: { $ref: '#/definitions/A' } },
          ],
          responses: { 201: { schema: list, headers: { 'X-Total': {} } } },
        },
      },
      {
        swagger: '2.0',
        host: 'api.example.com',
        produces: ['application/json'],
        definitions: { A: { type: 'string', 'x-nullable': true } },
        securityDefinitions: { o: { type: 'oauth2', flow: 'application', tokenUrl: '/token' } },
      },
    );
    const current = await compileRoutes(
      {
        'POST /a': {
          parameters: [parameter('query', 'ids', { schema: list, style: 'pipeDelimited' })],
          requestBody: { required: true, ...jsonBody({ $ref: '#/components/schemas/A' }) },
          responses: { 201: { ...jsonBody(list), headers: { 'X-Total': {} } } },
        },
      },
      {
        openapi: '3.1.0',
        components: {
          schemas: { A: { type: ['string', 'null'] } },
          securitySchemes: {
            o: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token' } } },
          },
        },
      },
    );
    expect(old.api).toEqual(current.api);
    expect(old.api.securitySchemes.o.clientCredentialsUrl).toBe('https://api.example.com/token');
  });

  test("Swagger's form fields, files and list formats survive", async () => {
    const parameters = [
      { name: 'tabs', in: 'query', ...list, collectionFormat: 'tsv' },
      { name: 'tags', in: 'formData', ...list },
      { name: 'file', in: 'formData', type: 'file', required: true },
    ];
    expect(await only('POST /a', { parameters }, { swagger: '2.0' })).toMatchObject({
      parameters: [{ style: 'tabDelimited', explode: false }],
      body: {
        mediaType: 'multipart/form-data',
        schema: { required: ['file'], properties: { file: { format: 'binary' } } },
        encoding: { tags: { style: 'form', explode: false } },
      },
    });
  });

  test('OpenAPI 3.2 methods load, and TRACE is withheld', async () => {
    const paths = { '/a': { query: {}, trace: {}, additionalOperations: { COPY: {} } } };
    const { api, excluded } = await compileRoutes({}, { openapi: '3.2.0', paths });
    expect(api.operations).toMatchObject([
      { method: 'QUERY', verbClass: 'read' },
      { method: 'COPY', verbClass: 'update' },
    ]);
    expect(excluded).toMatchObject([{ method: 'TRACE' }]);
  });
});
