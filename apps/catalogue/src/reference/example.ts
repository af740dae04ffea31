import {
  executorName,
  isJsonObject,
  type CompiledApi,
  type Json,
  type JsonObject,
  type Operation,
  type ReferenceEntry,
  type RequestBody,
} from '@opgate/contracts';
import { isBound, withoutBoundFields } from '@opgate/openapi';
import { SchemaView } from '../schemas/schema-view';
import { sampleOf } from './sample';

export type Example = NonNullable<ReferenceEntry['example']>;

export const EXAMPLE_HEAD = {
  request_id: 'req_01jd3x7k9m2q5r8t0v4w6y1zab',
  store: { id: 1, name: 'Your account' },
};

/** A call with the document's own example values where it has them, and made-up ones elsewhere. */
export function exampleOf(
  api: CompiledApi,
  operation: Operation,
  boundNames: readonly string[],
): Example {
  const { id, body } = operation;
  const view = new SchemaView(api, 'request', boundNames);
  const parameters = operation.parameters
    .filter((parameter) => parameter.required && !isBound(boundNames, parameter))
    .map(({ key, schema, example }): [string, Json] => [
      key,
      example ?? sampleOf(view, view.show(schema).schema, 'required', key),
    ]);
  const sampleBody = ({ schema, example }: RequestBody): Json =>
    example === undefined
      ? sampleOf(view, view.show(schema).schema, 'required')
      : withoutBoundFields(boundNames, example, []);
  const given = {
    operation_id: id,
    ...(parameters.length > 0 && { parameters: Object.fromEntries(parameters) }),
    ...(body && { body: sampleBody(body) }),
    ...writeArgumentsOf(operation),
  };
  return {
    call: { name: executorName(operation.verbClass), arguments: given },
    result: resultOf(api, operation, given.body),
  };
}

export function writeArgumentsOf({
  verbClass,
  idempotency,
}: Pick<Operation, 'verbClass' | 'idempotency'>): JsonObject {
  if (verbClass === 'read') return {};
  return {
    confirm: true,
    ...(idempotency === 'required' && { idempotency_key: 'unique-to-this-change' }),
  };
}

/** The shape of a result: the first fields of `data`, with the values sent or made-up ones. */
export function resultOf(
  api: CompiledApi,
  { id, responseSchema }: Operation,
  sent?: Json,
): JsonObject {
  const view = new SchemaView(api, 'response');
  const data = responseSchema && sampleOf(view, view.show(responseSchema).schema, 'glimpse');
  if (isJsonObject(data) && isJsonObject(sent)) {
    for (const [name, value] of Object.entries(sent))
      if (Object.hasOwn(data, name)) data[name] = value;
  }
  return { ...EXAMPLE_HEAD, operation_id: id, status: 200, data, truncated: false };
}
