import type { Json, JsonSchema } from './json';

export const VERB_CLASSES = ['read', 'create', 'update', 'delete'] as const;
export type VerbClass = (typeof VERB_CLASSES)[number];

export type ParameterLocation = 'path' | 'query' | 'querystring' | 'header' | 'cookie';

export type ParameterStyle =
  | 'simple'
  | 'label'
  | 'matrix'
  | 'form'
  | 'cookie'
  | 'spaceDelimited'
  | 'pipeDelimited'
  | 'tabDelimited'
  | 'deepObject';

export interface Parameter {
  /** What callers write: the name, or `path.id` and `query.id` where a name is used twice. */
  key: string;
  name: string;
  location: ParameterLocation;
  required: boolean;
  description?: string;
  schema: JsonSchema;
  style: ParameterStyle;
  explode: boolean;
  allowReserved?: boolean;
  /** Set where the document gives `content`: the value is sent in this media type. */
  mediaType?: string;
  /** The document's own, for a required parameter. It is not checked against the schema. */
  example?: Json;
}

export interface FieldEncoding {
  contentType?: string;
  style?: ParameterStyle;
  explode?: boolean;
}

export interface RequestBody {
  required: boolean;
  /** The one media type that Opgate sends, chosen among those the document offers. */
  mediaType: string;
  /** A file is marked `format: "binary"`, however the document's version spells it. */
  schema: JsonSchema;
  /** For form and multipart bodies, by field. */
  encoding?: Record<string, FieldEncoding>;
  /** The document's own. It is not checked against the schema. */
  example?: Json;
}

/** One method and path of the upstream API, with every fact derived. */
export interface Operation {
  id: string;
  /** In upper case. */
  method: string;
  /** The document's own key. */
  path: string;
  summary: string;
  /** Plain text. */
  description: string;
  tags: string[];
  keywords: string[];
  deprecated: boolean;
  resource: string;
  verbClass: VerbClass;
  /** A connection needs every scope of any one entry. The first entry is the one shown. */
  scopeAlternatives: string[][];
  idempotency: 'none' | 'required' | 'optional';
  destructive: boolean;
  openWorld: boolean;
  approval: boolean;
  dryRunOperationId: string | null;
  /** Where the operation is its own twin: the parameters that make it a rehearsal. */
  dryRunParameters?: { parameter: Parameter; value: Json }[];
  /** Unique in the API; names the operation's reference page. */
  slug: string;
  /** Null where Opgate's own reference page is the documentation. */
  docsUrl: string | null;
  /** What callers may set. Credentials, rehearsal and idempotency parameters are not among them. */
  parameters: Parameter[];
  /** The operation's parameters that `api.credentialParameters` names. */
  credentialParameters?: Parameter[];
  /** Its top-level body fields that `api.credentialParameters` names. They are not in `body`. */
  credentialFields?: string[];
  body: RequestBody | null;
  /** The body of the first successful answer. */
  responseSchema: JsonSchema | null;
  responseMediaTypes: string[];
  /** Headers that its answers declare, in lower case. */
  responseHeaders: string[];
  /** Names of security schemes: every scheme of any one entry. */
  security: string[][];
  /** The header under which the API itself deduplicates this write. */
  idempotencyHeader?: string;
  /** A server of its own, which the operator has allowed. */
  serverUrl?: string;
  /** A server of its own, which the operator has not allowed. No call of it is sent. */
  forbiddenServer?: string;
  /** Paths of operations that are guarded otherwise, which its path values must not spell. */
  forbiddenPaths?: string[];
}
