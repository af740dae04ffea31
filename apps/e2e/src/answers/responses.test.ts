import { randomBytes } from 'node:crypto';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { startMockUpstream } from '@opgate/testing';
import { useOpgate } from './fixture';

const opgate = useOpgate({
  api: { errorWhen: 'ok == `false`', maxAnswerMegabytes: 1 },
  tools: { count_things: { operation: 'listThings', select: 'length(items)' } },
});
const { answer, read, write } = opgate;
const type = (value: string) => ({ 'content-type': value });

describe('bodies', () => {
  test.each<[string, Parameters<typeof answer>[0], unknown]>([
    ['204', [204], null],
    ['an empty 200', [200, ''], null],
    ['a long integer', [200, '{"id":9007199254740993}'], { id: '9007199254740993' }],
    ['a BOM', [200, '\ufeff{"a":1}'], { a: 1 }],
    ['a +json type', [200, '[1]', type('application/vnd.api+json')], [1]],
    ['JSON labelled as text', [200, '[1]', type('text/plain')], [1]],
    ['CSV', [200, 'a,b\r\n1,é', type('text/csv')], 'a,b\r\n1,é'],
    ['Latin-1', [200, Buffer.from('é', 'latin1'), type('text/plain; charset=ISO-8859-1')], 'é'],
    [
      'UTF-16',
      [200, Buffer.from('["é"]', 'utf16le'), type('application/json;charset=utf-16')],
      ['é'],
    ],
    ['gzip', [200, gzipSync('[1]'), { 'content-encoding': 'gzip' }], [1]],
    ['deflate', [200, deflateSync('[1]'), { 'content-encoding': 'deflate' }], [1]],
    ['raw deflate', [200, deflateRawSync('[1]'), { 'content-encoding': 'deflate' }], [1]],
    ['brotli', [200, brotliCompressSync('[1]'), { 'content-encoding': 'br' }], [1]],
  ])('%s', async (_name, sent, data) => {
    answer(sent);
    const result = await read();
    expect(result).toMatchObject({ status: sent[0], data, truncated: false });
    expect(result.warning).toBeUndefined();
  });

  test.each([
    ['compact', '{"url":"a/b","name":"é","id":9007199254740993}\n'],
    ['indented', '{\r\n  "url":"a/b",\r\n  "name":"é",\r\n  "id":9007199254740993\r\n}'],
    ['spaced', '{"url": "a/b", "name": "é", "id": 9007199254740993}'],
    ['with escaped slashes', '{"url":"a\\/b","name":"é","id":9007199254740993}'],
    ['with escaped letters', '{"url":"a/b","name":"\\u00e9","id":9007199254740993}'],
  ])('JSON that is %s reaches the assistant as the same short text', async (_name, sent) => {
    answer([200, sent]);
    const { content } = await opgate.client.callTool('execute_read', {
      operation_id: 'listThings',
    });
    expect(content[0].text).toContain('"data":{"url":"a/b","name":"é","id":"9007199254740993"}}');
  });

  test.each(['{"a":', '['.repeat(10_000) + ']'.repeat(10_000)])(
    'unusable JSON comes as text: %#',
    async (text) => {
      answer([200, text]);
      expect(await read()).toMatchObject({ data: text, warning: expect.stringContaining('text') });
    },
  );

  test('images and files come as content, byte for byte', async () => {
    const bytes = randomBytes(100_000);
    const base64 = bytes.toString('base64');
    const fetchFile = () => opgate.client.callTool('execute_read', { operation_id: 'listThings' });
    answer(
      [200, bytes, type('image/png')],
      [
        200,
        bytes,
        { ...type('application/pdf'), 'content-disposition': 'attachment; filename="a b.pdf"' },
      ],
    );
    expect((await fetchFile()).content).toContainEqual({
      type: 'image',
      mimeType: 'image/png',
      data: base64,
    });
    expect(await fetchFile()).toMatchObject({
      content: [{ type: 'text' }, { resource: { mimeType: 'application/pdf', blob: base64 } }],
      structuredContent: { data: { bytes: 100_000, filename: 'a b.pdf' } },
    });
  });

  test('an endless answer is stopped at the limit', async () => {
    opgate.upstream.handler = (_request, response) => {
      const pour = () => response.write(Buffer.alloc(65_536, 'a'));
      response.on('drain', pour);
      pour();
    };
    expect((await read()).error).toMatchObject({
      code: 'too_large',
      detail: expect.stringContaining('1 MB'),
    });
  });

  test('so is one that is large only once decompressed', async () => {
    answer([200, gzipSync(Buffer.alloc(2 ** 21)), { 'content-encoding': 'gzip' }]);
    expect((await read()).error?.code).toBe('too_large');
  });
});

describe('headers', () => {
  test('a Link gives next_page, which fetches the next page', async () => {
    answer([200, '[]', { link: '</app/things?page=2>; rel="next"' }], [200, '[]']);
    const { next_page } = await read();
    expect(next_page).toEqual({ page: 2 });
    expect(await read({ parameters: next_page })).not.toHaveProperty('next_page');
    expect(opgate.upstream.received[1]!.url).toBe('/app/things?page=2');
  });

  test('only useful ones are returned', async () => {
    const useful = { location: '/things/1', etag: '"1"', 'x-total-count': '1' };
    answer([201, '', { ...useful, 'set-cookie': 'a=b', server: 'x' }]);
    expect((await write()).headers).toEqual(useful);
  });
});

describe('errors', () => {
  test.each([
    [400, 'validation_failed'],
    [401, 'upstream_rejected'],
    [404, 'not_found'],
    [409, 'conflict'],
    [413, 'too_large'],
    [422, 'validation_failed'],
    [500, 'upstream_unavailable'],
  ])('%i is %s, with the message', async (status, code) => {
    answer([status, '{"error":{"message":"No luck"}}']);
    expect((await read()).error).toMatchObject({
      code,
      upstream_status: status,
      detail: expect.stringMatching(/: No luck$/),
    });
  });

  test('an HTML page gives its words', async () => {
    answer([
      403,
      `<style>p{}</style><h1>Blocked</h1>${'<p>x</p>'.repeat(20_000)}`,
      type('text/html'),
    ]);
    const { detail } = (await read()).error!;
    expect(detail).toMatch(/^The API answered 403: Blocked x/);
    expect(detail.length).toBeLessThan(1100);
  });

  test('problem+json gives errors', async () => {
    const problem = { detail: 'Invalid', errors: [{ parameter: 'page', detail: 'too far' }] };
    answer([422, JSON.stringify(problem), type('application/problem+json')]);
    expect((await read()).error).toMatchObject({
      errors: [{ pointer: '/parameters/page', detail: 'too far' }],
    });
  });

  test('errorWhen finds a failure inside a 200', async () => {
    answer([200, '{"ok":false,"error":"channel_not_found"}']);
    expect((await write()).error).toMatchObject({
      code: 'upstream_rejected',
      detail: expect.stringContaining('channel_not_found'),
    });
  });

  test('dozens of 500s and resets leave the next call working', async () => {
    answer([500]);
    for (let call = 0; call < 30; call++) await write();
    opgate.upstream.handler = (_request, response) => response.destroy();
    for (let call = 0; call < 30; call++) await write();
    answer([201]);
    expect((await write()).status).toBe(201);
  });
});

describe('retries', () => {
  test('a read outlasts a 503 and waits out a short Retry-After', async () => {
    answer([503], [429, '', { 'retry-after': '1' }], [200, '[1]']);
    const startedAt = Date.now();
    expect((await read()).data).toEqual([1]);
    expect(Date.now() - startedAt).toBeGreaterThanOrEqual(1000);
  });

  test.each([
    { 'retry-after': '120' },
    { 'retry-after': 'Fri, 01 Jan 2021 00:02:00 GMT', date: 'Fri, 01 Jan 2021 00:00:00 GMT' },
  ])('a long Retry-After goes to the caller: %j', async (headers) => {
    answer([429, '', headers]);
    expect((await read()).error).toMatchObject({ code: 'rate_limited', retry_after_seconds: 120 });
    expect(opgate.upstream.received).toHaveLength(1);
  });

  test('a read gives up after three tries, and a write after one', async () => {
    answer([503]);
    expect((await read()).error?.code).toBe('upstream_unavailable');
    expect((await write()).error?.code).toBe('outcome_unknown');
    expect(opgate.upstream.received.map(({ method }) => method)).toEqual([
      'GET',
      'GET',
      'GET',
      'POST',
    ]);
  });
});

describe('redirects', () => {
  test('a read follows one on the same origin, with its credential', async () => {
    answer([301, '', { location: 'moved' }], [200, '[1]']);
    expect((await read()).data).toEqual([1]);
    expect(opgate.upstream.received[1]).toMatchObject({
      url: '/app/moved',
      headers: { authorization: 'Bearer upstream-credential' },
    });
  });

  test('another origin is named and not called', async () => {
    const other = await startMockUpstream();
    answer([302, '', { location: other.url }]);
    const result = await read();
    await other.stop();
    expect(result).toMatchObject({
      status: 302,
      headers: { location: other.url },
      warning: expect.any(String),
    });
    expect(other.received).toEqual([]);
  });

  test('a loop ends in an error', async () => {
    answer([302, '', { location: '/app/things' }]);
    expect((await read()).error?.detail).toContain('TOO_MANY_REDIRECTS');
    expect(opgate.upstream.received).toHaveLength(6);
  });

  test('a write follows none', async () => {
    answer([303, '', { location: '/app/things/1' }], [307, '', { location: '/app/other' }]);
    expect((await write()).status).toBe(303);
    expect((await write()).error?.code).toBe('outcome_unknown');
    expect(opgate.upstream.received).toHaveLength(2);
  });
});

describe('a write that succeeded stays a success', () => {
  const warned = { status: 201, warning: expect.stringContaining('The write succeeded') };

  test.each<[string, Parameters<typeof answer>[0], object]>([
    ['too large', [201, Buffer.alloc(2 ** 21)], {}],
    ['corrupt', [201, 'not gzip', { 'content-encoding': 'gzip' }], {}],
    ['unsuited to select', [201, '{}'], { select: 'abs(@)' }],
  ])('when its answer is %s', async (_name, sent, args) => {
    answer(sent);
    expect(await write(args)).toMatchObject(warned);
  });

  test('when its answer breaks off', async () => {
    opgate.upstream.handler = (_request, response) =>
      response.writeHead(201, { 'content-length': 99 }).write('{', () => response.destroy());
    expect(await write()).toMatchObject(warned);
  });
});

test('select shapes data, and a bad one is refused before anything is sent', async () => {
  answer([200, '[{"id":1,"name":"a"}]']);
  expect((await write({ select: '[' })).error).toMatchObject({ errors: [{ pointer: '/select' }] });
  expect(opgate.upstream.received).toEqual([]);
  expect((await read({ select: '[].id' })).data).toEqual([1]);
});

test("a curated tool's own select that fails is a warning, as the caller cannot mend it", async () => {
  answer([200, '{"total":0}']);
  expect(await opgate.client.call('count_things')).toMatchObject({
    data: { total: 0 },
    warning: expect.stringContaining("The tool's own select failed"),
  });
  expect(await opgate.client.call('count_things', { select: 'length(rows)' })).toMatchObject({
    error: { errors: [{ pointer: '/select' }] },
  });
});
