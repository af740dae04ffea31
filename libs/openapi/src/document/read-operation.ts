import type { ApiSettings, Json, Operation, SecurityScheme } from '@opgate/contracts';
import type { Draft } from './facts/draft';
import { writtenIdOf } from './facts/ids';
import { applyExtension } from './facts/overrides';
import { resourceOf } from './facts/resource';
import { classify } from './facts/verb-class';
import type { Schemas } from './schema/schemas';
import type { Document } from './source/document';
import { capitalised, firstSentence, plainText, wordsOf } from './text';
import { groupBy, isTrue, objectOf, textOf, textsOf } from './values';
import { readBody } from './operation/body';
import { declaredFields, withoutFields } from './operation/credential-fields';
import { whyUnsupported, type Endpoint } from './operation/endpoints';
import { readParameters } from './operation/parameters';
import { setterFinder } from './operation/reserved';
import { readResponses } from './operation/responses';
import { declaredScopesOf, schemeNamesOf } from './operation/security';
import { httpUrl, type Servers } from './operation/servers';

interface Context {
  document: Document;
  settings: ApiSettings['api'];
  schemas: Schemas;
  servers: Servers;
  securitySchemes: Record<string, SecurityScheme>;
}

type Inputs = Pick<
  Operation,
  'parameters' | 'credentialParameters' | 'idempotencyHeader' | 'body' | 'credentialFields'
>;

/** Reads what the document alone says about an operation. `settleFacts` does the rest. */
export function readOperation(endpoint: Endpoint, id: string, context: Context): Draft {
  const { method, path, written, report } = endpoint;
  const description = plainText(textOf(written.description));
  const summary = textOf(written.summary).trim().replace(/\s+/g, ' ') || firstSentence(description);
  const { verbClass, doubt } = classify({ method, path, summary, id: writtenIdOf(endpoint) });
  const operation: Operation = {
    id,
    method,
    path,
    summary: summary || capitalised(wordsOf(id).join(' ')),
    description,
    tags: textsOf(written.tags),
    keywords: [],
    deprecated: isTrue(written.deprecated),
    resource: resourceOf(path, context.settings.basePath),
    verbClass,
    scopeAlternatives: declaredScopesOf(endpoint, context.securitySchemes),
    idempotency: 'none',
    destructive: false,
    openWorld: false,
    approval: false,
    dryRunOperationId: null,
    slug: '',
    docsUrl: externalDocsUrl(written.externalDocs, context.document),
    ...readInputs(endpoint, context),
    ...readResponses(endpoint, context.document, context.schemas),
    security: schemeNamesOf(endpoint),
    ...context.servers.serverOf(endpoint),
  };
  const unsupported = whyUnsupported(endpoint);
  const exclusion = unsupported && `unsupported: ${unsupported}`;
  const draft = { operation, report, doubt, exclusion, overrides: {}, configured: {}, twinOf: [] };
  applyExtension(draft, written);
  return draft;
}

export function externalDocsUrl(
  externalDocs: Json | undefined,
  { location }: Document,
): string | null {
  const url = textOf(objectOf(externalDocs).url);
  // The document's own query may hold a secret, which a link such as `#intro` would inherit.
  return (url && httpUrl(url, location.href.split('?')[0])?.href) || null;
}

/** Parts what callers may set from what Opgate fills in. */
function readInputs(
  endpoint: Endpoint,
  { document, settings, schemas, securitySchemes }: Context,
): Inputs {
  const bySetter = groupBy(
    readParameters(endpoint, document, schemas),
    setterFinder(settings, securitySchemes),
  );
  const credentialParameters = bySetter.get('credential');
  const idempotencyHeader = bySetter.get('idempotency')?.[0]?.name;
  const body = readBody(endpoint, document, schemas);
  const secretNames = (settings.credentialParameters ?? [])
    .filter((credential) => credential.in === 'body')
    .map(({ name }) => name);
  const credentialFields = declaredFields(body?.schema, secretNames, schemas.shared);
  return {
    parameters: bySetter.get('caller') ?? [],
    body:
      body && credentialFields.length > 0
        ? withoutFields(body, credentialFields, schemas.shared)
        : body,
    ...(credentialParameters && { credentialParameters }),
    ...(credentialFields.length > 0 && { credentialFields }),
    ...(idempotencyHeader && { idempotencyHeader }),
  };
}
