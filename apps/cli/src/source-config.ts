import { basename } from 'node:path';
import { SetupError } from '@opgate/contracts';
import { buildConfig, locate, readConfig, type Config, type ConfigInput } from '@opgate/platform';
import type { SourceOptions } from './options';

/** The file named by `--config`, unless the command names a document instead. */
export function configFileOf(
  document: string | undefined,
  options: SourceOptions,
): string | undefined {
  if ((document === undefined) === (options.config === undefined)) {
    throw new SetupError('Give either a document or --config FILE.');
  }
  if (document && /^opgate\.ya?ml$/.test(basename(document))) {
    throw new SetupError(`Give a configuration as --config ${document}.`);
  }
  return options.config;
}

/** The `api` section for a document named on the command line. */
export function apiSectionOf(
  document: string,
  { baseUrl, header = [] }: SourceOptions,
): ConfigInput['api'] {
  // A document that the API itself serves often needs the API's credential; no other host gets it.
  const origin = URL.parse(document)?.origin;
  const isServedByApi = baseUrl !== undefined && origin === URL.parse(baseUrl)?.origin;
  const documentHeaders = isServedByApi ? Object.fromEntries(header) : undefined;
  return { document: locate('.', document), baseUrl, documentHeaders };
}

/** `--base-url` wins over the file's. */
export function withBaseUrl(config: Config, { baseUrl }: SourceOptions): Config {
  if (baseUrl === undefined) return config;
  return buildConfig({ ...config, api: { ...config.api, baseUrl } });
}

/** For commands that only read the document, and so need no tenant's secrets. */
export async function documentConfig(
  document: string | undefined,
  options: SourceOptions,
): Promise<Config> {
  const file = configFileOf(document, options);
  return file
    ? withBaseUrl(await readConfig(file, { without: ['tenants'] }), options)
    : buildConfig({ api: apiSectionOf(document ?? '', options) });
}
