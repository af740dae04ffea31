import type { JsonObject } from './json';
import { VERB_CLASSES, type VerbClass } from './operation';

export const SEARCH_TOOL = 'search_operations';
export const MAX_SEARCH_LIMIT = 50;
const MAX_KEY_LENGTH = 255;
/** Past this many, a list of scopes would cost more context than it saves. */
const MAX_LISTED_SCOPES = 100;

export interface ObjectSchema extends JsonObject {
  type: 'object';
}

export interface InputSchema extends ObjectSchema {
  properties: Record<string, JsonObject>;
}

/** A tool as `tools/list` shows it. */
export interface ToolDefinition {
  name: string;
  title: string;
  description: string;
  inputSchema: InputSchema;
  outputSchema: ObjectSchema;
  annotations: {
    title: string;
    readOnlyHint: boolean;
    destructiveHint: boolean;
    idempotentHint: boolean;
    openWorldHint: boolean;
  };
}

export function executorName(verbClass: VerbClass): string {
  return `execute_${verbClass}`;
}

export const EXECUTOR_CLASSES: ReadonlyMap<string, VerbClass> = new Map(
  VERB_CLASSES.map((verbClass) => [executorName(verbClass), verbClass]),
);

const text = (description: string): JsonObject => ({ type: 'string', description });

export function searchInputSchema(scopes: string[]): InputSchema {
  const listed = scopes.length > 0 && scopes.length <= MAX_LISTED_SCOPES;
  return {
    type: 'object',
    properties: {
      query: text('What to do, in plain words; or an operation id, or METHOD /path.'),
      resource: text('Only this resource family.'),
      verb_class: { ...text('Only this class.'), enum: [...VERB_CLASSES] },
      scope: { ...text('Only operations with this scope.'), ...(listed && { enum: scopes }) },
      limit: {
        type: 'integer',
        description: 'How many matches, at most.',
        minimum: 1,
        maximum: MAX_SEARCH_LIMIT,
        default: 10,
      },
      operation_id: text('One operation exactly, with fuller schemas.'),
      pointer: text('With operation_id: an x-omitted value, to get the part left out there.'),
    },
    additionalProperties: false,
  };
}

export const SELECT_ARGUMENT = {
  select: text('A JMESPath expression applied to data, such as [].{id: id, name: name}.'),
};

export const CONTINUATION_ARGUMENT = {
  continuation: text('From a truncated result: returns its next part and sends nothing.'),
};

export const WRITE_ARGUMENTS = {
  confirm: { type: 'boolean', description: 'True once the user has agreed to this change.' },
  idempotency_key: {
    ...text('Unique to this change. A repeat returns the first result and writes nothing.'),
    minLength: 1,
    maxLength: MAX_KEY_LENGTH,
  },
  dry_run: { type: 'boolean', description: 'Validates the change without making it.' },
};

export function executorInputSchema(verbClass: VerbClass): InputSchema {
  return {
    type: 'object',
    properties: {
      operation_id: text(`From ${SEARCH_TOOL}.`),
      parameters: {
        type: 'object',
        description: 'Path, query, header and cookie values by name, as in parameter_schema.',
      },
      body: {
        description:
          'The request body, as in request_body_schema. A file is {base64, filename, content_type}.',
      },
      ...SELECT_ARGUMENT,
      ...(verbClass === 'read' ? CONTINUATION_ARGUMENT : WRITE_ARGUMENTS),
    },
    required: ['operation_id'],
    additionalProperties: false,
  };
}

/** Clients check errors against the output schema too, so each one admits both. */
function outputSchema(required: Record<string, string>, optional: JsonObject = {}): ObjectSchema {
  const types = { request_id: 'string', store: 'object', ...required };
  const properties = Object.fromEntries(
    Object.entries(types).map(([name, type]) => [name, { type }]),
  );
  return {
    type: 'object',
    anyOf: [
      { properties: { ...properties, ...optional }, required: Object.keys(types) },
      { properties: { error: { type: 'object' } }, required: ['error'] },
    ],
  };
}

export const SEARCH_OUTPUT_SCHEMA = outputSchema({
  operations: 'array',
  total_matches: 'integer',
  truncated: 'boolean',
});

export const EXECUTOR_OUTPUT_SCHEMA = outputSchema(
  { operation_id: 'string', status: 'integer', truncated: 'boolean' },
  {
    data: { description: "The API's answer." },
    replayed: { type: 'boolean' },
    dry_run: { type: 'boolean' },
    next_page: { type: 'object' },
    continuation: { type: 'string' },
  },
);
