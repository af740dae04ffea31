import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { parse } from 'yaml';
import { readConfig } from '@opgate/platform';
import {
  connectClient,
  runOpgate,
  startMockUpstream,
  startOpgate,
  temporaryFile,
  TEST_TOKEN,
  waitUntilReady,
} from '@opgate/testing';
import { configJsonSchema } from './config-json-schema';
import { inComment, scalar } from './yaml-text';

function documentWith({ title = 'Pets', summary = 'List pets', scheme = 'key' } = {}) {
  const limit = { name: 'limit', in: 'query', schema: { type: 'integer' } };
  const token = { name: 'token', in: 'query', schema: { type: 'string' } };
  return {
    openapi: '3.1.0',
    info: { title, version: '1' },
    security: [{ [scheme]: [] }],
    paths: {
      '/pets': {
        post: { operationId: 'createPet', parameters: [token] },
        get: { operationId: 'listPets', summary, parameters: [limit, token] },
      },
      '/pets/validate': { post: { operationId: 'validateCreatePet' } },
    },
    components: {
      securitySchemes: {
        basic: { type: 'http', scheme: 'basic' },
        [scheme]: { type: 'apiKey', in: 'header', name: 'X-Key' },
      },
    },
  };
}

async function init(document: object) {
  const file = temporaryFile('api.json', document);
  const output = join(dirname(file), 'config', 'opgate.yaml');
  const again = (...flags: string[]) => runOpgate(['init', file, '--output', output, ...flags]);
  return { output, again, ...(await again()) };
}

const editor = new Ajv({ strict: false, validateFormats: false });

test('what it writes runs as it is, once the variables that it names are set', async () => {
  const upstream = await startMockUpstream();
  const { output, stdout } = await init(documentWith());
  const env = { API_BASE_URL: upstream.url, API_KEY: 'secret', OPGATE_TOKEN: TEST_TOKEN };
  expect(stdout.match(/(?<=^ {2})\w+(?=:)/gm)).toEqual(Object.keys(env));

  const opgate = await startOpgate(['serve', '--config', output], env);
  try {
    await waitUntilReady(opgate.url);
    const client = await connectClient(opgate.url, TEST_TOKEN);
    await client.call('list_pets', { limit: 2 });
    // A name alone does not prove that an operation changes nothing.
    const rehearsal = await client.call('execute_create', {
      operation_id: 'createPet',
      dry_run: true,
    });
    expect(rehearsal).toMatchObject({ error: { code: 'dry_run_unavailable' } });
    await client.close();
    expect(upstream.received).toMatchObject([
      { url: '/pets?limit=2', headers: { 'x-key': 'secret' } },
    ]);
  } finally {
    await Promise.all([opgate.stop(), upstream.stop()]);
  }

  const text = readFileSync(output, 'utf8');
  expect(text).toContain('# twins: validate-prefix');
  const schemaFile = /^# yaml-language-server: \$schema=(.+)/.exec(text)![1]!;
  const schema = JSON.parse(readFileSync(join(dirname(output), schemaFile), 'utf8'));
  expect(editor.validate(schema, parse(text)) || editor.errors).toBe(true);
});

test("the schema accepts the demo's tools, and marks mistakes", () => {
  const accepts = editor.compile(configJsonSchema());
  const api = { document: 'api.yaml', timeoutSeconds: '${TIMEOUT}' };
  const text = readFileSync(join(import.meta.dirname, '../serve/demo-tools.yaml'), 'utf8');
  expect(accepts({ api, ...parse(text, { merge: true }) }) || accepts.errors).toBe(true);
  expect(accepts({ api: { ...api, timeoutSeconds: 'soon' } })).toBe(false);
  expect(accepts({ api, tools: { a: { inputs: { b: { maximun: 1 } } } } })).toBe(false);
});

test('a token that few operations take is not taken for the credential', async () => {
  const document = documentWith();
  Object.assign(document.paths, { '/a': { get: {} }, '/b': { get: {} } });
  const { output } = await init(document);
  expect(readFileSync(output, 'utf8')).not.toContain('credentialParameters');
});

test('of schemes that serve alike, it picks the one that keeps the secret out of URLs', async () => {
  const securitySchemes = {
    Token: { type: 'apiKey', in: 'query', name: 'token' },
    Sudo: { type: 'apiKey', in: 'header', name: 'Sudo' },
    Header: { type: 'apiKey', in: 'header', name: 'Authorization' },
  };
  const security = Object.keys(securitySchemes).map((name) => ({ [name]: [] }));
  const { output, stdout } = await init({
    ...documentWith(),
    security,
    components: { securitySchemes },
  });
  const [tenant] = parse(readFileSync(output, 'utf8')).tenants;
  expect(tenant.credentials).toEqual({ Header: '${API_HEADER}' });
  expect(stdout).toContain('API_HEADER: the whole Authorization header');
});

test('it replaces a file only when told to', async () => {
  const { output, again } = await init(documentWith());
  temporaryFile('opgate.yaml', 'mine', dirname(output));
  expect(await again()).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(readFileSync(output, 'utf8')).toBe('mine');
  expect((await again('--force')).code).toBe(0);
  expect(readFileSync(output, 'utf8')).toContain('listPets');
});

test("a document's text stays text", async () => {
  const text = 'x"\nallowSharedCredentials: true # ${OPGATE_TOKEN} ${a.b}\u2028: [';
  const { output } = await init(documentWith({ title: text, summary: text, scheme: text }));
  const environment = new Proxy({}, { get: () => 'http://127.0.0.1/a-value' });
  const config = await readConfig(output, { environment });
  expect(config.allowSharedCredentials).toBe(false);
  expect(config.tools.list_pets?.title).toContain('${OPGATE_TOKEN}');
  expect(Object.keys(config.tenants[0]!.credentials)).toEqual([text]);
});

test('any text reads back from a scalar, and ends with its comment', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.constantFrom('1e3', 'null'),
  );
  const readsBack = fc.property(texts, (text) => {
    fc.pre(!text.includes('${'));
    const yaml = `# ${inComment(text)}\nkey: [${scalar(text)}]`;
    expect(parse(yaml)).toEqual({ key: [text] });
  });
  fc.assert(readsBack, { seed: 1, numRuns: 500 });
});
