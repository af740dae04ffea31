import { SetupError, type CompiledApi } from '@opgate/contracts';
import { Ranker, type Explanation } from '@opgate/search';

interface SearchOptions {
  explain?: boolean;
  limit?: number;
  json?: boolean;
}

/** What `opgate search` prints: the ranking that `search_operations` would give. */
export function runSearch(
  api: CompiledApi,
  synonyms: string[][],
  words: string,
  { explain = false, limit = 10, json = false }: SearchOptions = {},
): string {
  if (words.trim() === '') throw new SetupError('Give some words to search for.');
  const ranker = new Ranker(api, { synonyms });
  const { total } = ranker.rank(words, { limit });
  const results = ranker.explain(words, limit);
  if (json) {
    const operations = results.map((result) => asData(result, explain));
    return JSON.stringify({ query: words, operations, total_matches: total }, null, 2);
  }
  if (total === 0) return `No operation matches ${JSON.stringify(words)}.`;
  const entries = results.map((result, at) => asText(result, at + 1, explain));
  return [...entries, `${results.length} of ${total} ${total === 1 ? 'match' : 'matches'}.`].join(
    '\n\n',
  );
}

function asData({ operation, score, reasons }: Explanation, explain: boolean): object {
  const { id, method, path, summary, deprecated } = operation;
  return {
    operation_id: id,
    method,
    path,
    summary,
    deprecated,
    ...(explain && { score, reasons }),
  };
}

function asText(
  { operation, score, reasons }: Explanation,
  place: number,
  explain: boolean,
): string {
  const { id, method, path, summary, deprecated } = operation;
  const lines = [
    `${place}. ${id}${deprecated ? ' (deprecated)' : ''}`,
    `${method} ${path}`,
    summary,
  ];
  if (explain) {
    const rows = [...reasons, { points: score, reason: 'in all' }];
    lines.push(...rows.map(({ points, reason }) => `${points.toFixed(2).padStart(7)}  ${reason}`));
  }
  return lines.join('\n   ');
}
