import type { Json, JsonObject } from '@opgate/contracts';
import { loadApi } from '@opgate/openapi';
import { temporaryFile } from '@opgate/testing';
import type { UpstreamCall } from '../upstream-call';
import { nextPage } from './next-page';

interface Case {
  /** The operation's parameters, with their types or schemas. Those that start with `X-` are headers. */
  takes: Record<string, string | JsonObject>;
  given?: JsonObject;
  bind?: JsonObject;
  data?: Json;
  headers?: Record<string, string>;
  next: JsonObject | undefined;
}

const numbered = { page: 'integer', per_page: 'integer', state: 'string' };
const stripe = { starting_after: 'string', ending_before: 'string' };
const offset = { offset: 'integer', limit: 'integer' };
const two = [{ id: 'a' }, { id: 'b' }];
const link = (query: string, rel = 'next') => ({
  link: `<https://x.test/y?${query}>; rel="${rel}"`,
});

// prettier-ignore
const cases: Record<string, Case> = {
  'a Link header': { takes: numbered, given: { state: 'open' }, headers: link('page=2&per_page=5&key=k'), next: { state: 'open', page: 2, per_page: 5 } },
  'a Link header with no next': { takes: numbered, data: two, headers: { ...link('page=1', 'prev'), 'x-total-count': '9' }, next: undefined },
  'a link by a parameter that the operation lacks': { takes: numbered, headers: link('after=x&state=open'), next: undefined },
  'a link to the same page': { takes: numbered, given: { page: 2 }, headers: link('page=2&per_page=5'), next: undefined },
  'a link with a filter that the schema refuses': { takes: { page: 'integer', all: 'boolean' }, headers: link('page=2&all=yes'), next: { page: 2 } },
  'a link that turns from backwards to forwards': { takes: { before: 'string', after: 'string' }, given: { before: 'b' }, headers: link('after=a%3D'), next: { after: 'a=' } },
  'a link past 2^53': { takes: { since: 'integer' }, headers: link('since=9007199254740993'), next: { since: '9007199254740993' } },
  'a link with a bound value': { takes: { page: 'integer', shop: 'integer' }, bind: { shop: 12 }, given: { shop: 12 }, headers: link('page=2&shop=12'), next: { page: 2 } },
  'a space before a comma in a Link header': { takes: numbered, headers: { link: '</y?page=1>; rel="prev" , </y?page=3>; rel="next"' }, next: { page: 3 } },
  'a link about another resource': { takes: numbered, headers: { link: '</z?page=9>; rel=next; anchor="/z", </y?page=2>; rel=next' }, next: { page: 2 } },
  'a malformed Link header': { takes: numbered, headers: { link: 'page two' }, next: undefined },
  'a URL in the body': { takes: offset, data: { next: '/y?offset=20', results: two }, next: { offset: 20 } },
  'HAL': { takes: numbered, data: { _links: { next: { href: '/y?page=3' } } }, next: { page: 3 } },
  'Slack': { takes: { cursor: 'string' }, data: { response_metadata: { next_cursor: 'c' } }, next: { cursor: 'c' } },
  'Slack at the end': { takes: { cursor: 'string' }, given: { cursor: 'c' }, data: { response_metadata: { next_cursor: '' } }, next: undefined },
  'Slack by number': { takes: { page: 'string' }, data: { messages: { paging: { page: 1, pages: 2 } } }, next: { page: '2' } },
  'Asana': { takes: { offset: 'string' }, data: { data: two, next_page: { offset: 'o', path: '/y?offset=o' } }, next: { offset: 'o' } },
  'Asana at the end': { takes: { offset: 'string' }, data: { data: two, next_page: null }, next: undefined },
  'Google': { takes: { pageToken: 'string' }, data: { nextPageToken: 't' }, next: { pageToken: 't' } },
  'Relay': { takes: { after: 'string' }, data: { pageInfo: { endCursor: 'e', hasNextPage: true } }, next: { after: 'e' } },
  'Relay at the end': { takes: { after: 'string' }, data: { pageInfo: { endCursor: 'e', hasNextPage: false } }, next: undefined },
  'Stripe': { takes: stripe, data: { data: two, has_more: true, url: '/v1/y' }, next: { starting_after: 'b' } },
  'Stripe backwards': { takes: stripe, given: { ending_before: 'c' }, data: { data: two, has_more: true }, next: { ending_before: 'a' } },
  'Stripe at the end': { takes: stripe, data: { data: two, has_more: false }, next: undefined },
  'Stripe search': { takes: { page: 'string' }, data: { data: two, has_more: true, next_page: 'p' }, next: { page: 'p' } },
  'TMDB': { takes: numbered, data: { page: 1, total_pages: 2, results: two }, next: { page: 2 } },
  'TMDB at the end': { takes: numbered, given: { page: 2 }, data: { page: 2, total_pages: 2, results: two }, next: undefined },
  'pages from zero': { takes: numbered, data: { page: 0, total_pages: 2 }, next: { page: 1 } },
  'a total in a header': { takes: numbered, data: two, headers: { 'x-total-count': '3' }, next: { page: 2 } },
  'a short last page': { takes: numbered, given: { page: 2, per_page: 5 }, data: two, headers: { 'x-total-count': '7' }, next: undefined },
  'a capped page size': { takes: numbered, given: { page: 2, per_page: 50 }, data: two, headers: { 'x-total-count': '7' }, next: { page: 3, per_page: 50 } },
  'an offset': { takes: offset, given: { offset: 2 }, data: { items: two, total: 5 }, next: { offset: 4 } },
  'an offset at the end': { takes: offset, given: { offset: 3 }, data: { items: two, total: 5 }, next: undefined },
  'an offset from one': { takes: { start: { type: 'integer', default: 1 } }, data: { items: two, total: 3 }, next: { start: 3 } },
  'a start that is a date': { takes: { start: { type: 'string', format: 'date' } }, data: { items: two, total: 3 }, next: undefined },
  'has_more, with pages and a date filter': { takes: { page: 'integer', after: 'string' }, data: { data: two, has_more: true }, next: { page: 2 } },
  'a cursor in a header': { takes: { cursor: 'string' }, headers: { 'x-cursor': 'c' }, next: { cursor: 'c' } },
  'a cursor that goes back in a header': { takes: { 'X-Ms-Continuation': 'string' }, headers: { 'x-ms-continuation': 'c' }, next: { 'X-Ms-Continuation': 'c' } },
  'a page inside an envelope': { takes: { cursor: 'string' }, data: { data: { items: two, next_cursor: 'c' } }, next: { cursor: 'c' } },
  'a list that says nothing': { takes: numbered, data: two, next: undefined },
  'a field that only looks like paging': { takes: numbered, data: { next_state: 'closed' }, next: undefined },
};

test.each(Object.entries(cases))('%s', async (_name, example) => {
  const { takes, given = {}, bind = {}, data = [], headers = {}, next } = example;
  const parameters = Object.entries(takes).map(([name, type]) => ({
    name,
    in: name.startsWith('X-') ? 'header' : 'query',
    schema: typeof type === 'string' ? { type } : type,
  }));
  const document = temporaryFile('api.json', {
    openapi: '3.1.0',
    info: { title: 'Lists', version: '1' },
    paths: { '/y': { get: { parameters } } },
  });
  const { api } = await loadApi({ api: { document } });
  const call = { api, operation: api.operations[0], parameters: given, tenant: { bind } };
  expect(nextPage(call as UpstreamCall, { status: 200, headers, data })).toEqual(next);
});
