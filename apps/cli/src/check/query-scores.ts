import { readFile } from 'node:fs/promises';
import { SetupError, type CompiledApi } from '@opgate/contracts';
import { findLabelled, parseQueries, Ranker, scoreQueries, type QueryScores } from '@opgate/search';

/** Scores search on a JSON Lines file of labelled queries. A fault in it names its line. */
export async function scoreQueryFile(
  api: CompiledApi,
  synonyms: string[][],
  file: string,
): Promise<QueryScores> {
  const bytes = await readFile(file).catch((error: Error) => {
    throw new SetupError(`Cannot read the queries ${file}: ${error.message}`);
  });
  const queries = parseQueries(new TextDecoder().decode(bytes), file);
  const faults = queries.flatMap(({ relevant, place }) =>
    relevant
      .filter((label) => !findLabelled(api, label))
      .map((label) => `${place}: ${JSON.stringify(label)} names no operation, or a hidden one.`),
  );
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  return scoreQueries(new Ranker(api, { synonyms }), queries);
}

export function renderQueryScores({
  queries,
  hitAt1,
  hitAt5,
  recallAt10,
  misses,
}: QueryScores): string {
  const figures = `hit@1 ${hitAt1.toFixed(2)}, hit@5 ${hitAt5.toFixed(2)}, recall@10 ${recallAt10.toFixed(2)}`;
  return [
    `Search, on ${queries} ${queries === 1 ? 'query' : 'queries'}: ${figures}`,
    ...misses.map(({ query, relevant, rank, first }) => {
      const place = rank === null ? 'not in the first ten' : `at ${rank}`;
      return `  ${JSON.stringify(query)}: ${relevant.join(' or ')} is ${place}; ${first ?? 'nothing'} is first`;
    }),
  ].join('\n');
}
