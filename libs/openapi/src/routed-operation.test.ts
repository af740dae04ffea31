import { buildRequest, checkArguments } from './arguments';
import type { Compilation } from './document';
import { byId, compileRoutes } from './document/fixtures';

function send(compilation: Compilation, id: string, parameters = {}) {
  const { api } = compilation;
  const operation = byId(compilation)[id]!;
  const checked = checkArguments(api, operation, { parameters }, {});
  return (operation.serverUrl ?? api.baseUrl) + buildRequest(api, operation, checked).target;
}

describe("an operation's own server", () => {
  const [main, files, sandbox] = ['api', 'files', 'sandbox'].map((at) => `https://${at}.test`);
  const compile = (own: string[], api = {}) =>
    compileRoutes(
      { 'GET /a': { operationId: 'a', servers: own.map((url) => ({ url })) } },
      { servers: [`${main}/v1`, files, sandbox].map((url) => ({ url })) },
      { api },
    );

  test.each([
    [['https://other.test'], {}],
    [[files], {}],
    [[`${files}:8443`], { allowedHosts: ['files.test'] }],
    [[files], { baseUrl: sandbox }],
  ])('%j is refused under %j, and not sent to a host that lacks it', async (own, api) => {
    const compilation = await compile(own, api);
    expect(() => send(compilation, 'a')).toThrow(`is served by ${own[0]}`);
  });

  test.each([
    [['https://other.test', files], { allowedHosts: ['files.test'] }, `${files}/a`],
    [[files, sandbox], { baseUrl: sandbox }, `${sandbox}/a`],
    [[`${main}/v1/`], { baseUrl: 'http://127.0.0.1/x' }, 'http://127.0.0.1/x/a'],
    [[files], { baseUrl: 'http://127.0.0.1' }, 'http://127.0.0.1/a'],
  ])('%j under %j gives %s', async (own, api, url) => {
    expect(send(await compile(own, api), 'a')).toBe(url);
  });
});

describe("the document's token endpoint", () => {
  const [main, sandbox, own] = ['api', 'sandbox', 'own'].map((at) => `https://${at}.test`);
  const login = 'https://login.test/token';

  test.each([
    [login, {}, login],
    [login, { baseUrl: sandbox }, login],
    [login, { baseUrl: own }, undefined],
    [login, { baseUrl: own, allowedHosts: ['login.test'] }, login],
    [`${main}/token?v=2`, { baseUrl: `${own}/v1` }, `${own}/token?v=2`],
    [`${main}//login.test/token`, { baseUrl: own }, `${own}/login.test/token`],
    ['token', { baseUrl: `${own}/v1` }, `${own}/v1/token`],
  ])('%s under %j is %s', async (tokenUrl, api, expected) => {
    const securitySchemes = { o: { type: 'oauth2', flows: { clientCredentials: { tokenUrl } } } };
    const rest = { servers: [{ url: main }, { url: sandbox }], components: { securitySchemes } };
    const compilation = await compileRoutes({ 'GET /a': {} }, rest, { api });
    expect(compilation.api.securitySchemes.o.clientCredentialsUrl).toBe(expected);
  });
});

describe("a path value that spells another operation's path", () => {
  const compiled = compileRoutes({
    'GET /users/{id}': { operationId: 'getUser' },
    'GET /users/me': { operationId: 'getMe' },
    'GET /users/export/': { operationId: 'exportUsers', 'x-opgate': { hidden: true } },
    'GET /users/logout': { operationId: 'logout' },
    'GET /users/{id}:audit': { operationId: 'getAudit', 'x-opgate': { approval: true } },
    'POST /users/import': { operationId: 'importUsers' },
    'GET /{team}/files/{id}': { operationId: 'getFile' },
    'GET /admin/{area}/keys': { operationId: 'listKeys' },
  });

  test.each([
    ['getUser', { id: 'export' }, 'id'],
    ['getUser', { id: 'Logout' }, 'id'],
    ['getUser', { id: '7:audit' }, 'id'],
    ['getFile', { team: 'admin', id: 'keys' }, 'team'],
  ])('%s refuses %j', async (id, parameters, name) => {
    const compilation = await compiled;
    expect(() => send(compilation, id, parameters)).toThrow(
      `/parameters/${name}: would make the path of another operation`,
    );
  });

  test.each([
    ['getUser', { id: 'me' }, '/users/me'],
    ['getUser', { id: 'import' }, '/users/import'],
    ['getUser', { id: 'exporter' }, '/users/exporter'],
    ['getFile', { team: 'admin', id: '7' }, '/admin/files/7'],
    ['listKeys', { area: 'files' }, '/admin/files/keys'],
  ])('%s sends %j', async (id, parameters, path) => {
    expect(send(await compiled, id, parameters)).toBe(`https://api.example.com${path}`);
  });
});
