import { ADVANCED_SCOPE, EVERY_SCOPE, SetupError } from '@opgate/contracts';
import { buildConfig, readConfig, sha256, type Config } from '@opgate/platform';
import { keptSecret } from '../data-dir';
import type { ServeOptions } from '../options';
import { apiSectionOf, configFileOf, withBaseUrl } from '../source-config';

const MIN_TOKEN_LENGTH = 16;

interface ServeConfig {
  config: Config;
  /** The one connection's token, where there is no configuration file. */
  token?: string;
}

export async function localToken(dataDir: string): Promise<string> {
  const token = process.env.OPGATE_TOKEN || (await keptSecret(dataDir, 'token'));
  if (token.length >= MIN_TOKEN_LENGTH) return token;
  throw new SetupError(
    `OPGATE_TOKEN must have ${MIN_TOKEN_LENGTH} or more characters. Unset it to have one made.`,
  );
}

export async function serveConfig(
  document: string | undefined,
  options: ServeOptions,
): Promise<ServeConfig> {
  const file = configFileOf(document, options);
  return file ? { config: await fromFile(file, options) } : fromFlags(document ?? '', options);
}

async function fromFile(file: string, options: ServeOptions): Promise<Config> {
  if (options.header || options.scopes) {
    throw new SetupError(
      "--header and --scopes go with a document. With --config, set them in the file's tenants.",
    );
  }
  const config = withBaseUrl(await readConfig(file), options);
  return { ...config, readOnly: options.readOnly ?? config.readOnly };
}

async function fromFlags(document: string, options: ServeOptions): Promise<ServeConfig> {
  const api = apiSectionOf(document, options);
  const token = await localToken(options.dataDir);
  const connection = {
    token,
    // Keys outlive the token, and two APIs served from one data folder never share them.
    subject: `local-${sha256(api.baseUrl ?? api.document).slice(0, 12)}`,
    scopes: options.scopes ? [ADVANCED_SCOPE, ...options.scopes] : [EVERY_SCOPE],
  };
  const headers = Object.fromEntries(options.header ?? []);
  const tenants = [{ id: 'local', name: 'Local', headers, connections: [connection] }];
  return { config: buildConfig({ api, tenants, readOnly: options.readOnly }), token };
}
