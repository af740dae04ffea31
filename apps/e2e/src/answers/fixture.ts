import { randomUUID } from 'node:crypto';
import type { OutgoingHttpHeaders } from 'node:http';
import {
  connectClient,
  sendJson,
  startMockUpstream,
  startStack,
  temporaryFile,
  TEST_TOKEN,
  type McpClient,
  type MockUpstream,
  type Stack,
  type Topology,
} from '@opgate/testing';

export interface Result {
  status: number;
  data: unknown;
  headers: Record<string, string>;
  truncated: boolean;
  warning?: string;
  continuation?: string;
  next_page?: object;
  error?: { code: string; detail: string };
}

const THINGS = {
  '/things': {
    get: {
      operationId: 'listThings',
      parameters: [{ name: 'page', in: 'query', schema: { type: 'integer' } }],
    },
    post: { operationId: 'createThing' },
  },
};

interface Setup {
  document?: object;
  api?: object;
  tenants?: object[];
  tools?: object;
  topology?: Topology;
}

/** One Opgate, upstream and client for a whole test file. The API is under `/app`. */
export function useOpgate({ document, api, topology, ...config }: Setup) {
  const parts = {} as { upstream: MockUpstream; stack: Stack; client: McpClient };
  beforeAll(async () => {
    parts.upstream = await startMockUpstream();
    const info = { title: 'Things', version: '1' };
    const file = temporaryFile('api.json', { openapi: '3.0.3', info, paths: THINGS, ...document });
    const baseUrl = `${parts.upstream.url}/app/`;
    parts.stack = await startStack(
      { api: { document: file, baseUrl, ...api }, ...config },
      topology,
    );
    parts.client = await connectClient(parts.stack.url, TEST_TOKEN, '1.x');
  });
  beforeEach(() => {
    parts.upstream.received.length = 0;
    parts.upstream.handler = (_request, response) => sendJson(response, 200, {});
  });
  afterAll(async () => {
    await parts.client?.close();
    await Promise.all([parts.stack?.stop(), parts.upstream.stop()]);
  });

  return Object.assign(parts, {
    read: (args: object = {}, client = parts.client) =>
      client.call<Result>('execute_read', { operation_id: 'listThings', ...args }),
    write: (args: object = {}, tool = 'execute_create') =>
      parts.client.call<Result>(tool, {
        operation_id: 'createThing',
        confirm: true,
        idempotency_key: randomUUID(),
        ...args,
      }),
    /** Answers with each of these in turn, and then with the last. Bodies are JSON by default. */
    answer(...answers: [status: number, body?: string | Buffer, headers?: OutgoingHttpHeaders][]) {
      parts.upstream.handler = (_request, response) => {
        const [status, body, headers] = answers.length > 1 ? answers.shift()! : answers[0]!;
        response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body);
      };
    },
  });
}
