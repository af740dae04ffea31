import { request } from 'undici';
import { sendJson } from '@opgate/testing';
import { TOKENS } from './shop-api';

export function httpRules(shop) {
  const post = async (body, headers = {}) => {
    const response = await request(`${shop.stack.url}/mcp`, {
      method: 'POST',
      body: typeof body === 'string' ? body : JSON.stringify(body),
      headers: {
        authorization: `Bearer ${TOKENS.full}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
    });
    const text = await response.body.text();
    const messages = (text.match(/^(data: )?[{[].*/gm) ?? []).map((line) =>
      JSON.parse(line.replace('data: ', '')),
    );
    return {
      status: response.statusCode,
      headers: response.headers,
      message: messages[0],
      messages,
    };
  };
  const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const getSign = (id) => ({
    ...list,
    method: 'tools/call',
    params: { name: 'execute_read', arguments: { operation_id: 'getSign', parameters: { id } } },
  });

  test.each([undefined, 'Bearer not-a-token-of-ours', 'Basic YTpi'])(
    'Authorization %s gets 401',
    async (authorization) => {
      const { status, headers } = await post(list, { authorization });
      expect([status, headers['www-authenticate']]).toEqual([
        401,
        expect.stringMatching(/^Bearer /),
      ]);
    },
  );

  test.each([
    [{ origin: 'https://elsewhere.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'elsewhere.example' }, 403],
    [{ origin: 'http://localhost:6274' }, 200],
  ])('%j gets %i', async (headers, status) => {
    expect((await post(list, headers)).status).toBe(status);
  });

  test.each(['2025-03-26', '2025-06-18', '2025-11-25'])(
    'revision %s is served',
    async (protocolVersion) => {
      const params = {
        protocolVersion,
        capabilities: {},
        clientInfo: { name: 'test', version: '1' },
      };
      const { message, headers } = await post({ ...list, method: 'initialize', params });
      expect(message.result.protocolVersion).toBe(protocolVersion);
      expect(headers['mcp-session-id']).toBeUndefined();
      const listed = await post(list, { 'mcp-protocol-version': protocolVersion });
      expect(listed.message.result.tools).toHaveLength(5);
    },
  );

  test('a call answered by the SDK gives the same result as one answered directly', async () => {
    shop.upstream.handler = (_, response) => sendJson(response, 200, { id: 1 });
    const [direct, batched] = [await post(getSign(1)), await post([getSign(1)])].map(
      ({ message }) => JSON.parse(JSON.stringify(message).replace(/req_\w+/g, 'req')),
    );
    expect(direct.result.structuredContent.data).toEqual({ id: 1 });
    expect(batched).toEqual(direct);
  });

  test('malformed requests get JSON-RPC errors', async () => {
    expect(await post('{"jsonrpc":')).toMatchObject({
      status: 400,
      message: { error: { code: -32700 } },
    });
    expect(await post({ hello: 1 })).toMatchObject({
      status: 400,
      message: { error: { code: -32600 } },
    });
    expect((await post({ ...list, method: 'no/such' })).message.error.code).toBe(-32601);
    expect((await post(list, { 'mcp-protocol-version': '1999-01-01' })).status).toBe(400);
    expect((await post({ ...list, params: { cursor: 'x' } })).message.error.code).toBe(-32602);
  });

  test('a body may start with a byte order mark', async () => {
    expect((await post(`\ufeff${JSON.stringify(list)}`)).status).toBe(200);
  });

  test('calls that share a JSON-RPC id each get their own answer', async () => {
    shop.upstream.handler = ({ url }, response) =>
      setTimeout(() => sendJson(response, 200, url), 20);
    const answers = await Promise.all([1, 2, 3].map((id) => post(getSign(id))));
    expect(answers.map(({ message }) => message.result.structuredContent.data)).toEqual([
      '/v1/signs/1',
      '/v1/signs/2',
      '/v1/signs/3',
    ]);
  });

  test('an id beyond 2^53, sent as a number, keeps its digits', async () => {
    await post(JSON.stringify(getSign(0)).replace('"id":0', '"id":9007199254740993'));
    expect(shop.upstream.received[0].url).toBe('/v1/signs/9007199254740993');
  });

  test('every service answers its probes', async () => {
    for (const { url } of [shop.stack.gateway, shop.stack.catalogue, shop.stack.executor]) {
      for (const probe of ['healthz', 'readyz'])
        expect((await fetch(`${url}/${probe}`)).status).toBe(200);
    }
  });
}
