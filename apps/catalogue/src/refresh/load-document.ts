import {
  readSource,
  type Compilation,
  type DocumentSource,
  type SourceVersion,
} from '@opgate/openapi';
import type { ServiceContext } from '@opgate/platform';
import { compileSettingsOf } from '../compile';
import { checkedDestinations, type Destinations } from './destinations';
import { compileHere, compileOffThread } from './run-compiler';

export type DocumentVersion = SourceVersion & Destinations;

type Loaded = Compilation & { version: DocumentVersion };

/** Reads and compiles the document, as the successor of `previous` if there is one. */
export async function loadDocument(
  context: ServiceContext,
  previous?: DocumentVersion,
): Promise<Loaded> {
  return compile(context, await readSource(context.config.api), previous);
}

/** Undefined if the document is still the `previous` version. */
export async function loadIfChanged(
  context: ServiceContext,
  previous: DocumentVersion,
): Promise<Loaded | undefined> {
  const source = await readSource(context.config.api, previous);
  return source && compile(context, source, previous);
}

async function compile(
  { config, log }: ServiceContext,
  source: DocumentSource,
  previous: DocumentVersion | undefined,
): Promise<Loaded> {
  const job = { source, settings: compileSettingsOf(config) };
  // A first load has no searches to hold up, and is quicker and smaller without a thread.
  const compilation = await (previous ? compileOffThread(job) : compileHere(job));
  const destinations = checkedDestinations(compilation.api, previous, config.api.allowedHosts);
  const errors = compilation.problems.filter(({ severity }) => severity === 'error').length;
  if (errors > 0)
    log.warn({ errors }, 'the document loaded with errors; `opgate check` lists them');
  return { ...compilation, version: { ...compilation.version, ...destinations } };
}
