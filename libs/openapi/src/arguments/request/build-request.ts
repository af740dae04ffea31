import {
  isJsonObject,
  toolError,
  type CompiledApi,
  type HttpRequest,
  type Json,
  type JsonObject,
  type Operation,
  type Parameter,
} from '@opgate/contracts';
import { fitValue } from '../binding/fill';
import type { CheckedArguments } from '../check-arguments';
import { refuseLargeBody } from '../limits';
import { mediaKind } from '../media-type';
import { shapeOf, type Shape } from '../schema/shape';
import { encodeBody } from './body';
import { buildHead, type ParameterValue } from './head';

export interface RequestOptions {
  /** Adds the operation's `dryRunParameters`. */
  rehearsal?: boolean;
  /** Values, by name, for the operation's `credentialParameters` and `credentialFields`. */
  credentials?: JsonObject;
}

/**
 * The request for checked arguments, which may be those of the write that `operation` is the twin
 * of: what the twin does not take is left out.
 */
export function buildRequest(
  api: CompiledApi,
  operation: Operation,
  checked: CheckedArguments,
  options: RequestOptions = {},
): HttpRequest {
  refuseForbiddenServer(operation);
  const rehearsal = (options.rehearsal && operation.dryRunParameters) || [];
  const { credentials = {} } = options;
  const { target, headers } = buildHead(api, operation, [
    ...valuesOf(operation.parameters, checked.parameters),
    ...valuesOf(operation.credentialParameters ?? [], credentials),
    ...rehearsal,
  ]);
  headers.accept = acceptedTypes(operation);
  const { method, body } = operation;
  if (!body) return { method, target, headers };

  const shape = shapeOf(api, body.schema);
  const value = withFields(checked.body, [
    ...Object.entries(credentials).filter(([name]) => operation.credentialFields?.includes(name)),
    ...(checked.body === undefined ? [] : rehearsalFields(rehearsal, shape)),
  ]);
  if (value === undefined) return { method, target, headers };
  const { contentType, content } = encodeBody(body, value, shape);
  refuseLargeBody(Buffer.byteLength(content));
  headers['content-type'] = contentType;
  return { method, target, headers, body: content };
}

function refuseForbiddenServer({ id, forbiddenServer }: Operation): void {
  if (forbiddenServer === undefined) return;
  const detail = `${id} is served by ${forbiddenServer}, which may not be sent a credential.`;
  const recovery = 'Nothing was sent. The operator must add that host to api.allowedHosts.';
  throw toolError('upstream_unavailable', detail, { recovery });
}

function valuesOf(parameters: Parameter[], given: JsonObject): ParameterValue[] {
  const values: ParameterValue[] = [];
  for (const parameter of parameters) {
    const value = valueOf(parameter, given);
    if (value !== undefined) values.push({ parameter, value });
  }
  return values;
}

/** A name may be used twice in a write and once in its twin, so that their keys differ. */
function valueOf({ key, name, location }: Parameter, parameters: JsonObject): Json | undefined {
  if (Object.hasOwn(parameters, key)) return parameters[key];
  const otherKey = key === name ? `${location}.${name}` : name;
  return Object.hasOwn(parameters, otherKey) ? parameters[otherKey] : undefined;
}

/** Kubernetes reads a DELETE's `dryRun` from the body alone when there is one. */
function rehearsalFields(rehearsal: ParameterValue[], shape: Shape): [string, Json][] {
  return rehearsal
    .filter(({ parameter }) => shape.fields.has(parameter.name))
    .map(({ parameter: { name }, value }) => [name, fitValue(value, shape.field(name))]);
}

function withFields(body: Json | undefined, fields: [string, Json][]): Json | undefined {
  if (fields.length === 0 || !isJsonObject(body ?? {})) return body;
  return { ...(body as JsonObject | undefined), ...Object.fromEntries(fields) };
}

function acceptedTypes({ responseMediaTypes: types }: Operation): string {
  return types.find((type) => mediaKind(type) === 'json') ?? (types.join(', ') || '*/*');
}
