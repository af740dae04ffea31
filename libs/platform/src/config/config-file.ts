import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { SetupError } from '@opgate/contracts';
import type { Config } from './config-schema';
import type { ParseOptions } from './parse-config';

/** Reads a YAML or JSON configuration, or throws every fault in it with its line, key and fix. */
export async function readConfig(file: string, options: ParseOptions = {}): Promise<Config> {
  const bytes = await readFile(file).catch((error: Error) => {
    throw new SetupError(`Cannot read the configuration ${file}: ${error.message}`);
  });
  if (bytes.includes(0) || !isUtf8(bytes)) {
    throw new SetupError(`${file} is not UTF-8 text; save it as UTF-8.`);
  }
  // A command that is given only a document never loads the YAML library.
  const { parseConfig } = await import('./parse-config');
  return withPathsFrom(dirname(file), parseConfig(new TextDecoder().decode(bytes), file, options));
}

/** A URL as it is; a file as an absolute path. */
export function locate(folder: string, fileOrUrl: string): string {
  return /^https?:\/\//i.test(fileOrUrl) ? fileOrUrl : resolve(folder, fileOrUrl);
}

function withPathsFrom(folder: string, config: Config): Config {
  const document = locate(folder, config.api.document);
  const allowedRefs = config.api.allowedRefs?.map((allowed) => locate(folder, allowed));
  return { ...config, api: { ...config.api, document, allowedRefs } };
}
