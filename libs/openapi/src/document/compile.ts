import { SetupError, type ApiSettings, type CompiledApi } from '@opgate/contracts';
import { reviewCredentials, type CredentialPlace } from './facts/credential-review';
import { assignIds } from './facts/ids';
import { settleFacts } from './facts/settle';
import { listEndpoints } from './operation/endpoints';
import { readSecuritySchemes } from './operation/security';
import { Servers } from './operation/servers';
import { Problems, type Problem } from './problems';
import { externalDocsUrl, readOperation } from './read-operation';
import { Schemas } from './schema/schemas';
import { Document } from './source/document';
import { nameOf } from './source/location';
import { readSource, type DocumentSource, type SourceVersion } from './source/source';
import { plainText } from './text';
import { listOf, objectOf, textOf } from './values';

/** An operation that is hidden or unsupported. */
interface Exclusion {
  id: string;
  method: string;
  path: string;
  reason: string;
}

export interface Compilation {
  api: CompiledApi;
  /** Give this to `readSource` to learn whether the document, or a file it refers to, has changed. */
  version: SourceVersion;
  /** The path or URL of the document and of each referenced file that was read. */
  files: string[];
  problems: Problem[];
  excluded: Exclusion[];
  /** What looks like a credential, and is not in `api.credentialParameters`. */
  suspectedCredentials: CredentialPlace[];
}

export async function loadApi(settings: ApiSettings): Promise<Compilation> {
  return compileSource(await readSource(settings.api), settings);
}

/** The same input always gives the same output. A fault that spoils the whole is a SetupError. */
export async function compileSource(
  source: DocumentSource,
  settings: ApiSettings,
): Promise<Compilation> {
  const compilation = await inspectSource(source, settings);
  const faults = compilation.problems.filter(({ kind }) => kind === 'invalid_setting');
  if (faults.length > 0) throw new SetupError(faults.map(({ message }) => message).join('\n'));
  return compilation;
}

/** As `compileSource`, but settings that do not fit the document are only problems. Never serve it. */
export async function inspectSource(
  source: DocumentSource,
  settings: ApiSettings,
): Promise<Compilation> {
  const document = await Document.open(source, settings.api);
  const { hashes, location } = document;
  const read = [...hashes].filter(([, hash]) => hash !== null).map(([href]) => new URL(href));
  return {
    ...compileDocument(document, settings),
    version: {
      ...source.version,
      ...(hashes.size > 0 && { references: Object.fromEntries(hashes) }),
    },
    files: [location, ...read].map(nameOf),
  };
}

function compileDocument(
  document: Document,
  settings: ApiSettings,
): Omit<Compilation, 'version' | 'files'> {
  const problems = new Problems();
  const servers = new Servers(document, settings.api);
  const { baseUrl } = servers;
  if (!baseUrl)
    problems.at('servers')('server', 'The document gives no whole server URL. Set api.baseUrl.');
  const securitySchemes = readSecuritySchemes(document, servers, problems);
  const schemas = new Schemas(document, problems);
  const context = { document, settings: settings.api, schemas, servers, securitySchemes };

  const endpoints = listEndpoints(document, problems);
  if (endpoints.length === 0) {
    problems.at('paths')(
      'no_operations',
      'The document describes no operation that can be called.',
    );
  }
  const drafts = [...assignIds(endpoints)].map(([endpoint, id]) =>
    readOperation(endpoint, id, context),
  );
  settleFacts(drafts, settings, schemas.shared, problems);

  const suspectedCredentials = reviewCredentials(
    drafts,
    settings.api,
    schemas.shared,
    problems.at('api.credentialParameters'),
  );

  const api: CompiledApi = {
    ...describe(document),
    baseUrl,
    operations: drafts.filter(({ exclusion }) => !exclusion).map(({ operation }) => operation),
    schemas: schemas.finish(),
    securitySchemes,
  };
  const excluded = drafts.flatMap(({ operation: { id, method, path }, exclusion: reason }) =>
    reason ? [{ id, method, path, reason }] : [],
  );
  return { api, problems: problems.list(), excluded, suspectedCredentials };
}

function describe(
  document: Document,
): Pick<CompiledApi, 'title' | 'version' | 'description' | 'docsUrl' | 'tags'> {
  const { info, tags, externalDocs } = document.root;
  const { title, version, description } = objectOf(info);
  const described = listOf(tags)
    .map(objectOf)
    .filter((tag) => tag.description);
  return {
    title: textOf(title).trim() || 'API',
    version: textOf(version),
    description: plainText(textOf(description)),
    docsUrl: externalDocsUrl(externalDocs, document),
    tags: Object.fromEntries(
      described.map((tag) => [textOf(tag.name), plainText(textOf(tag.description))]),
    ),
  };
}
