import { SetupError } from '@opgate/contracts';
import { loadApi } from '@opgate/openapi';
import type { SearchFlags } from '../options';
import { whileLoading } from '../progress';
import { documentConfig } from '../source-config';
import { runSearch } from './run-search';

export async function search(given: string[], flags: SearchFlags): Promise<void> {
  // With a configuration file there is no document, so every argument is a word.
  const [document, ...words] = flags.config ? [undefined, ...given] : given;
  if (words.length === 0)
    throw new SetupError('Give the words to search for: opgate search DOCUMENT "words".');
  const config = await documentConfig(document, flags);
  const { api } = await whileLoading(config.api.document, () => loadApi(config));
  console.log(runSearch(api, config.search.synonyms, words.join(' '), flags));
}
