import { z } from 'zod';
import { docsUrlSchema, operationOverridesSchema } from '@opgate/contracts';
import { headerMap, httpUrl } from './values';

/** The keys under `api` that decide what a document compiles to. */
export const documentKeys = {
  document: z.string().min(1).describe('The OpenAPI or Swagger document: a file or a URL.'),
  documentHeaders: headerMap.optional().describe('Headers sent when fetching the document.'),
  baseUrl: httpUrl.optional().describe("Replaces the document's server URL, path included."),
  basePath: z.string().optional().describe('The path prefix to skip when naming resources.'),
  docsUrl: docsUrlSchema.optional().describe('A link template with `{method}` and `{slug}`.'),
  twins: z.enum(['validate-prefix']).optional().describe('How dry-run twins are named.'),
  credentialParameters: z
    .array(z.strictObject({ name: z.string(), in: z.enum(['query', 'header', 'cookie', 'body']) }))
    .optional()
    .describe('Parameters that carry a credential, which callers never see or set.'),
  allowedHosts: z
    .array(z.string().regex(/^[^\s/*]+$/, 'Give a host alone, such as uploads.example.com'))
    .optional()
    .describe('Other hosts that calls and credentials may go to. Give any unusual port.'),
  allowedRefs: z
    .array(z.string())
    .optional()
    .describe("URL prefixes and folders, besides the document's own, that a `$ref` may name."),
};

export const operationsSection = z
  .record(z.string().min(1), operationOverridesSchema)
  .describe('Facts to override, by operation id or glob.');
