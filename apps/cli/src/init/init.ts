import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { SetupError } from '@opgate/contracts';
import { loadApi } from '@opgate/openapi';
import { buildConfig } from '@opgate/platform';
import { whileLoading } from '../progress';
import { apiSectionOf } from '../source-config';
import { configJsonSchema, SCHEMA_FILE } from './config-json-schema';
import { suggestedCredentials } from './credential-lines';
import { starterConfig } from './starter-config';

export interface InitOptions {
  baseUrl?: string;
  output: string;
  force?: boolean;
}

export async function init(document: string, options: InitOptions): Promise<void> {
  const { output, baseUrl } = options;
  const folder = dirname(output);
  const config = buildConfig({
    api: { ...apiSectionOf(document, { baseUrl }), twins: 'validate-prefix' },
  });
  const first = await whileLoading(document, () => loadApi(config));
  const credentialParameters = suggestedCredentials(first);
  const { api } =
    credentialParameters.length > 0
      ? await loadApi({ api: { ...config.api, credentialParameters } })
      : first;
  if (api.operations.length === 0) {
    throw new SetupError('The document has no operation that can be called. Run `opgate check`.');
  }
  const located = config.api.document;
  const { text, variables } = starterConfig(api, {
    document: isAbsolute(located) ? relative(folder, located) : located,
    baseUrl,
    credentialParameters,
  });
  const schemaFile = join(folder, SCHEMA_FILE);
  const schema = `${JSON.stringify(configJsonSchema(), null, 2)}\n`;
  await writeAll({ [output]: text, [schemaFile]: schema }, options.force === true);

  const lines = [...variables].map(([name, purpose]) => `  ${name}: ${purpose}`);
  console.log(`Wrote ${output} and ${schemaFile}.

Set these environment variables:
${lines.join('\n')}

Then run: opgate serve --config ${output}`);
}

/** Writes nothing if any of the files would lose what it holds. */
async function writeAll(texts: Record<string, string>, force: boolean): Promise<void> {
  const pending: [string, string][] = [];
  for (const [file, text] of Object.entries(texts)) {
    const present = await readFile(file, 'utf8').catch(() => undefined);
    if (present === text) continue;
    if (present !== undefined && !force) {
      throw new SetupError(
        `${file} exists. Pass --force to replace it, or choose another --output.`,
      );
    }
    pending.push([file, text]);
  }
  for (const [file, text] of pending) {
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, text, { flag: force ? 'w' : 'wx' });
    } catch (error) {
      throw new SetupError(`Cannot write ${file}: ${(error as Error).message}`);
    }
  }
}
