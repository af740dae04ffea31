import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFile } from '@opgate/testing';
import { readConfig } from './config-file';

const clean = `api:
  document: ./openapi.yaml
  timeoutSeconds: \${SECONDS}
tenants:
  - id: 12
    name: 2024
    headers: { Authorization: "Bearer \${KEY}", X-Version: 2.10 }
    bind: { store_id: 9007199254740993, literal: "$\${KEY}" }
    connections:
      - token: \${TOKEN}
        scopes: [mcp:advanced]
operations:
`;
const environment = { SECONDS: '5', KEY: 'a: [b # c', TOKEN: '1234567890123456' };
const read = (text, options = {}) =>
  readConfig(temporaryFile('opgate.yaml', text), { environment, ...options });

test('values keep what was typed, variables stay text, and paths are relative to the file', async () => {
  const file = temporaryFile('opgate.yaml', clean);
  expect(await readConfig(file, { environment })).toMatchObject({
    api: { document: join(dirname(file), 'openapi.yaml'), timeoutSeconds: 5 },
    tenants: [
      {
        id: 12,
        name: '2024',
        headers: { Authorization: 'Bearer a: [b # c', 'X-Version': '2.10' },
        bind: { store_id: '9007199254740993', literal: '${KEY}' },
        connections: [{ token: '1234567890123456' }],
      },
    ],
  });
});

test('variables need no quotes inside braces, and numbers keep their spelling', async () => {
  const { api, tenants } = await read(`api: { document: a.json, timeoutSeconds: 1.50 }
tenants:
  - id: 007
    name: \${UNSET:-Shop} \${SECONDS:-0}
    bind: { zip: 01234, version: 1.10, shop: 12 }
    credentials: { key: 123456, login: { username: \${KEY}, password: 1234 } }
    connections: [{ token: \${TOKEN}, scopes: [] }]
`);
  expect(api.timeoutSeconds).toBe(1.5);
  expect(tenants[0]).toMatchObject({
    id: '007',
    name: 'Shop 5',
    bind: { zip: '01234', version: '1.10', shop: 12 },
    credentials: { key: '123456', login: { username: environment.KEY, password: '1234' } },
    connections: [{ token: environment.TOKEN }],
  });
});

test('any number of tenants share an anchor', async () => {
  const tenants = Array.from(
    { length: 300 },
    (_, id) => `  - { id: ${id}, name: a, limits: *all }`,
  );
  const limits = 'limits: &all { tenant: { callsPerMinute: 5 } }';
  const config = await read(['api: { document: a }', limits, 'tenants:', ...tenants].join('\n'));
  expect(config.tenants[299].limits).toEqual({ tenant: { callsPerMinute: 5 } });
});

test.each(['.5', '0.50', '5.e-1', '"${NONE:-.5}"'])('%s is a number', async (half) => {
  const { api } = await read(`api: { document: a, timeoutSeconds: ${half} }`);
  expect(api.timeoutSeconds).toBe(0.5);
});

test('empty list items are dropped, and the others kept', async () => {
  const { api } = await read('api:\n  document: a\n  allowedHosts: [~, ~, "h${SECONDS}", 7]');
  expect(api.allowedHosts).toEqual(['h5', '7']);
});

test('an anchor in a section that is left out is named as the cause', async () => {
  const text = 'api: { document: a }\ntenants: [{ limits: &all {} }]\nlimits: *all';
  await expect(read(text, { without: ['tenants'] })).rejects.toThrow(':3: this command skips');
});

test('a byte-order mark and Windows line ends change nothing', async () => {
  const saved = await read(`\ufeff${clean.replaceAll('\n', '\r\n')}`);
  expect(saved.tenants).toEqual((await read(clean)).tenants);
});

test('a file in another encoding is refused, not misread', async () => {
  const file = temporaryFile('opgate.yaml', '');
  writeFileSync(file, clean.replace('2024', 'Café'), 'latin1');
  await expect(readConfig(file, { environment })).rejects.toThrow('is not UTF-8 text');
});

test('a section that is left out needs none of its variables', async () => {
  const config = await read(clean, { without: ['tenants'], environment: { SECONDS: '5' } });
  expect(config.tenants).toEqual([]);
});

test.each([
  [clean.replace('${KEY}', '${OTHER}'), ':7: set the variable OTHER'],
  [clean.replace('${TOKEN}', 'hunter2'), ':10: tenants[0].connections[0].token: must have 16'],
  [
    clean.replace('scopes', 'scope'),
    'connections[0].scope: is not a known key; did you mean scopes?',
  ],
  [clean.replace('${SECONDS}', 'soon'), ':3: api.timeoutSeconds: must be a number'],
  [clean.replace('  document: ./openapi.yaml\n', ''), 'api.document: is missing'],
  [`${clean}  a: { verb_class: write }`, 'must be one of: read, create, update, delete'],
  [clean.replace('api:', 'api:\n  documentHeaders: { Expect: a }'), 'Expect: is set by Opgate'],
  [clean.replace('tenants:', 'api: hunter2'), ':4: '],
  [`${clean}  *Email:\n    hidden: true`, ':13: put text that starts with * in quotes'],
  [
    clean.replace('    bind:', '    credentials: { a: { username: hunter2 } }\n    bind:'),
    ':8: tenants[0].credentials.a.password: is missing',
  ],
  [clean.replace('9007199254740993', ''), ':8: tenants[0].bind.store_id: must not be empty'],
  [clean.replace('${TOKEN}', '${TOKEN:?hunter2-is-needed}'), ':10: write a variable as ${NAME}'],
  [clean.replace('${TOKEN}', '$OPGATE_TOKEN_OF_SHOP'), 'token: reads no variable'],
  [clean.replace('${TOKEN}', '!hunter2 OPGATE_TOKEN_OF_SHOP'), ':10: put text that starts with !'],
  [clean.replace('timeoutSeconds: ${SECONDS}', 'refreshSeconds: 1E9'), 'refreshSeconds: Too big'],
  [`${clean}---\nreadOnly: true`, ':13: a second YAML document'],
  ['- hunter2', 'the configuration: must be a section'],
  ['', 'is empty'],
])('fault %# names its line, key and fix, and no value', async (text, message) => {
  const error = await read(text).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('hunter2');
});
