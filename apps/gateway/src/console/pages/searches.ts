import { ROOT_CONTEXT } from '@opentelemetry/api';
import { EVERY_SCOPE, SEARCH_TOOL, VERB_CLASSES, type Caller } from '@opgate/contracts';
import { html, newRequestId, problem, webUrl, type Html, type HtmlValue } from '@opgate/platform';
import type { EmptySearch } from '@opgate/storage';
import { count, duration, moment } from '../format';
import type { View, Visit } from '../parts';
import { choice, filters, panel, requestLink, table, tenantNames, textField } from '../widgets';

const MOST_ROWS = 50;
const MOST_EXAMINED = 5000;
const CLASS_TONES: Record<string, string> = {
  read: 'blue',
  create: 'green',
  update: 'amber',
  delete: 'red',
};

/** It sees every operation, and belongs to no tenant. */
const SEARCHER: Caller = {
  connectionId: 'console',
  subject: 'console',
  store: { id: 'console', name: 'Console' },
  scopes: [EVERY_SCOPE],
  boundNames: [],
  readOnly: true,
};

interface Answer {
  error?: { detail: string };
  total_matches: number;
  operations: Record<
    'operation_id' | 'summary' | 'method' | 'path' | 'verb_class' | 'scope' | 'docs_url',
    string
  >[];
}

export async function searchesPage(visit: Visit): Promise<View> {
  const classes = VERB_CLASSES.map((name): [string, string] => [name, name]);
  const fields = [
    textField(visit, 'query', 'Query', 'What a model would ask for'),
    textField(visit, 'resource', 'Resource'),
    choice(visit, 'verb_class', 'Class', [['', 'Any'], ...classes]),
  ];
  const body = html`${filters(fields, 'Search')} ${await matches(visit)}
  ${await emptySearches(visit)}`;
  return {
    title: 'Search',
    lead: html`Try what <code>${SEARCH_TOOL}</code> answers, and see what callers did not find.`,
    body,
  };
}

async function matches({ param, catalogue, publicUrl }: Visit): Promise<HtmlValue> {
  const given = ['query', 'resource', 'verb_class', 'scope'].filter(param);
  if (given.length === 0) return undefined;
  const call = {
    requestId: newRequestId(),
    caller: SEARCHER,
    tool: SEARCH_TOOL,
    publicUrl: publicUrl(),
  };
  const args = Object.fromEntries(given.map((name) => [name, param(name)]));
  const started = performance.now();
  const { json } = await catalogue.search({ ...call, arguments: args }, ROOT_CONTEXT);
  const took = duration(performance.now() - started);
  const { error, operations, total_matches: total } = JSON.parse(json) as Answer;
  if (error) return problem(error.detail);
  const rows = table(
    operations,
    [
      {
        head: 'Operation',
        cell: (found) =>
          html`<a href="${webUrl(found.docs_url)}">${found.operation_id}</a
            ><small>${found.summary}</small>`,
      },
      { head: 'Request', cell: ({ method, path }) => html`<code>${method} ${path}</code>` },
      {
        head: 'Class',
        cell: ({ verb_class: name }) =>
          html`<span class="badge ${CLASS_TONES[name]}">${name}</span>`,
      },
      { head: 'Scope', cell: ({ scope }) => scope },
    ],
    'Nothing matches.',
  );
  const page = html`<details class="raw">
    <summary>The whole result</summary>
    <pre>${json}</pre>
  </details>`;
  return panel(
    'Best match first',
    [rows, page],
    `${operations.length} of ${count(total)}, in ${took}`,
  );
}

async function emptySearches(visit: Visit): Promise<Html> {
  const groups = new Map<string, { last: EmptySearch; times: number }>();
  let examined = 0;
  for await (const batch of visit.logs.emptySearches.batches({ newestFirst: true })) {
    for (const search of batch.reverse()) {
      const key = JSON.stringify(search.arguments).toLowerCase();
      const { last = search, times = 0 } = groups.get(key) ?? {};
      groups.set(key, { last, times: times + 1 });
    }
    if ((examined += batch.length) >= MOST_EXAMINED) break;
  }
  const commonest = [...groups.values()].sort((a, b) => b.times - a.times).slice(0, MOST_ROWS);
  const tenantName = await tenantNames(
    visit,
    commonest.map(({ last }) => last.tenant),
  );
  const rows = table(
    commonest,
    [
      { head: 'Query', cell: ({ last }) => asked(visit, last.arguments) },
      { head: 'Times', numeric: true, cell: ({ times }) => count(times) },
      { head: 'Last asked', cell: ({ last }) => moment(last.at) },
      { head: 'By', cell: ({ last }) => tenantName(last.tenant) },
      { head: 'Request', cell: ({ last }) => requestLink(visit, last.requestId) },
    ],
    'Every recent search found something.',
  );
  return panel(
    'Searches that found nothing',
    rows,
    html`Add their words to <code>search.synonyms</code>`,
  );
}

function asked({ link }: Visit, args: EmptySearch['arguments']): Html {
  const { query, ...narrowing } = args;
  const badges = Object.entries(narrowing).map(
    ([name, value]) => html` <span class="badge">${name}: ${value}</span>`,
  );
  return html`<a class="prose" href="${link('/searches', args)}">${query || '(no query)'}</a
    >${badges}`;
}
