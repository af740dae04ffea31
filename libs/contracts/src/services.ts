import type { Context } from '@opentelemetry/api';
import type { Caller } from './caller';
import type { SecurityScheme } from './compiled-api';
import type { CuratedTool } from './curated-tool';
import { ERROR_TEXTS, type ErrorCode, type Refusal } from './errors';
import type { JsonObject } from './json';
import type { VerbClass } from './operation';
import type { ReferenceEntry, ReferenceOutline, ReferenceRequest } from './reference';

/** One `tools/call`, as the gateway hands it on. */
export interface ToolCall {
  requestId: string;
  caller: Caller;
  tool: string;
  arguments: JsonObject;
  /** Where clients reach the gateway, with no final slash; links in results start with it. */
  publicUrl: string;
}

/** An image or file that goes beside the JSON result, as MCP content. */
export type Attachment =
  | { type: 'image' | 'audio'; data: string; mimeType: string }
  | { type: 'resource'; resource: { uri: string; mimeType: string; blob: string } };

/** What a service learned of a call, for traces and the audit log. */
export interface CallFacts {
  /** Always an id from the API, never the caller's own text. */
  operation?: string;
  dryRun?: boolean;
  replayed?: boolean;
  /** Of a search. */
  matches?: number;
}

export interface ToolResult {
  /** The result as JSON text: serialised once, and passed on unparsed from there to the client. */
  json: string;
  /** Set on a tool error. */
  errorCode?: ErrorCode;
  attachments?: Attachment[];
  facts?: CallFacts;
}

export function errorResult(refusal: Refusal, requestId: string): ToolResult {
  const { code, detail, recovery, ...extras } = refusal;
  const texts = ERROR_TEXTS[code];
  const error = { code, title: texts.title, detail, recovery: recovery ?? texts.recovery };
  return {
    json: JSON.stringify({ error: { ...error, request_id: requestId, ...extras } }),
    errorCode: code,
  };
}

/** What the gateway needs to know of the API to list its tools. */
export interface ApiSummary {
  title: string;
  docsUrl: string | null;
  operationCount: number;
  scopes: string[];
  /** No write can run without one of these. */
  writeScopes: string[];
  /** As the document's OAuth schemes describe them. */
  scopeDescriptions: Record<string, string>;
  securitySchemes: Record<string, SecurityScheme>;
  tools: CuratedTool[];
  /** Whether any operation of the class is destructive, or reaches beyond the tenant's data. */
  classes: Record<VerbClass, { destructive: boolean; openWorld: boolean }>;
}

/** Both services answer a refusal with an error result, and reject only when they cannot answer. */
export interface Catalogue {
  /** The same object for as long as the API is unchanged. */
  summary(): Promise<ApiSummary>;
  outline(): Promise<ReferenceOutline>;
  /** Null if there is no such operation or tool. */
  entry(request: ReferenceRequest): Promise<ReferenceEntry | null>;
  search(call: ToolCall, trace: Context): Promise<ToolResult>;
}

export type OnWritten = (facts: CallFacts) => void;

export interface Executor {
  /** `onWritten` may hear of a successful write before the ledger has stored its result. */
  execute(call: ToolCall, trace: Context, onWritten?: OnWritten): Promise<ToolResult>;
}

/** The arguments of `search_operations`, once the gateway has checked them against its schema. */
export interface SearchArguments {
  query?: string;
  resource?: string;
  verb_class?: VerbClass;
  scope?: string;
  limit?: number;
  operation_id?: string;
  pointer?: string;
}
