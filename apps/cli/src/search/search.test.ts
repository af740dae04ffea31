import { loadApi } from '@opgate/openapi';
import { temporaryFile } from '@opgate/testing';
import { renderQueryScores, scoreQueryFile } from '../check/query-scores';
import { runSearch } from './run-search';

const document = temporaryFile('api.json', {
  openapi: '3.0.3',
  paths: {
    '/orders': {
      get: { operationId: 'listOrders', summary: 'List orders' },
      post: { operationId: 'createOrder', summary: 'Create an order' },
    },
    '/backboards': { get: { operationId: 'listBackboards', summary: 'List backboards' } },
  },
});
const { api } = await loadApi({ api: { document } });

describe('opgate search', () => {
  it('prints the best matches and how many there are', () => {
    expect(runSearch(api, [], 'new order', { limit: 1 })).toBe(
      '1. createOrder\n   POST /orders\n   Create an order\n\n1 of 2 matches.',
    );
  });

  it("explains a match through the operator's synonyms", () => {
    expect(runSearch(api, [['plaque', 'backboard']], 'plaques', { explain: true })).toMatch(
      /\d\.\d\d {2}plaque as backboard \(configured\) in summary, id, path/,
    );
  });

  it('prints JSON, with reasons only when asked', () => {
    const search = (explain: boolean) =>
      JSON.parse(runSearch(api, [], 'orders', { json: true, explain }));
    expect(search(false).total_matches).toBe(2);
    expect(search(false).operations[0]).toEqual({
      operation_id: 'listOrders',
      method: 'GET',
      path: '/orders',
      summary: 'List orders',
      deprecated: false,
    });
    expect(search(true).operations[0].reasons[0].reason).toMatch(/^order in summary/);
  });

  it('says when nothing matches, and refuses a blank query', () => {
    expect(runSearch(api, [], 'xyzzy')).toBe('No operation matches "xyzzy".');
    expect(() => runSearch(api, [], ' ')).toThrow('Give some words');
  });
});

describe('opgate check --queries', () => {
  const lines = [
    '{"query": "create order", "relevant": ["createOrder"]}',
    '{"query": "orders", "relevant": ["post /orders"]}',
    '{"query": "xyzzy", "relevant": "listBackboards"}',
  ];
  const score = (text: string) => scoreQueryFile(api, [], temporaryFile('queries.jsonl', text));

  it('gives the figures and the misses', async () => {
    expect(renderQueryScores(await score(lines.join('\n'))).split('\n')).toEqual([
      'Search, on 3 queries: hit@1 0.33, hit@5 0.67, recall@10 0.67',
      '  "orders": post /orders is at 2; listOrders is first',
      '  "xyzzy": listBackboards is not in the first ten; nothing is first',
    ]);
  });

  it('reads a file with a BOM, CRLF and blank lines like a clean one', async () => {
    expect(await score(`\uFEFF${lines.join('\r\n \r\n')}\r\n`)).toEqual(
      await score(lines.join('\n')),
    );
  });

  it.each([
    ['{"query": ', 'not JSON'],
    ['[]', '"query" must be'],
    ['{"query": "a", "relevant": []}', '"relevant" must list'],
    ['{"query": "a"}', '"relevant" must list'],
    ['{"query": "a", "relevant": ["GET /nowhere"]}', '"GET /nowhere" names no operation'],
  ])('names the line of %s', async (line, message) => {
    await expect(score(`${lines[0]}\n\n${line}`)).rejects.toThrow(`queries.jsonl:3: ${message}`);
  });

  it('refuses an empty or missing file', async () => {
    await expect(score('\n')).rejects.toThrow('has no queries');
    await expect(scoreQueryFile(api, [], 'missing.jsonl')).rejects.toThrow(
      'Cannot read the queries',
    );
  });
});
