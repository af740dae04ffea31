import {
  perApi,
  toolError,
  type ApiSource,
  type Catalogue,
  type CompiledApi,
} from '@opgate/contracts';
import { answerCall, type ServiceContext } from '@opgate/platform';
import { Ranker } from '@opgate/search';
import { entryOf, outlineOf } from './reference/reference';
import { indexed, practise } from './search/preparation';
import { searchOperations } from './search/search-operations';
import { summaryOf } from './summary';

export interface LocalCatalogue extends Catalogue {
  /** Gets ready for the first searches, in the background. Call it once the service listens. */
  warmUp(): void;
}

/** Answers from whichever API the source holds when a call begins. */
export function createCatalogue(context: ServiceContext, source: ApiSource): LocalCatalogue {
  const { synonyms } = context.config.search;
  const rankerOf = perApi((api) => new Ranker(api, { synonyms }));
  const emptySearches = context.meter.createCounter('opgate.search.empty', {
    description: 'Searches that matched no operation.',
  });
  emptySearches.add(0);
  const currentApi = (): CompiledApi => {
    if (source.current) return source.current;
    throw toolError('unavailable', 'The catalogue has no index yet.');
  };
  const fromApi = <T>(derive: (api: CompiledApi) => T): Promise<T> =>
    new Promise((resolve) => resolve(derive(currentApi())));

  return {
    summary: () => fromApi(summaryOf),
    outline: () => fromApi(outlineOf),
    entry: (request) => fromApi((api) => entryOf(api, request)),
    search: (call, parent) =>
      answerCall(context, 'catalogue.search', call, parent, async (facts) => {
        const api = currentApi();
        await indexed(api);
        const { json, total } = searchOperations(api, rankerOf, call);
        facts.matches = total;
        if (total === 0) emptySearches.add(1);
        return { json };
      }),
    warmUp() {
      if (!source.current) return;
      practise(source.current, rankerOf).catch((error: unknown) =>
        context.log.warn({ err: error }, 'search could not be warmed up'),
      );
    },
  };
}
