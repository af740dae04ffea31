import {
  escapePointer,
  isJsonObject,
  plainArgumentFaults,
  type ArgumentFault,
  type CompiledApi,
  type CuratedInput,
  type Json,
  type JsonObject,
} from '@opgate/contracts';
import {
  decodeParameter,
  refuseUnwieldy,
  reportFaults,
  shapeOf,
  validateLimits,
} from '@opgate/openapi';
import type { Invocation, Run } from '../invocation';
import type { OpenRoute, OpenTool } from './open-tool';

const MAX_STRAY_ARGUMENTS = 50;

export interface PlacedValue {
  path: string[];
  value: Json;
}

/** Moves a curated call's arguments to their places in the operation's, beside the fixed values. */
export function expand(
  { api, call }: Run,
  tool: OpenTool,
  route: OpenRoute,
  linked: PlacedValue[] = [],
): Invocation {
  const faults = strayArguments(tool, route, call.arguments);
  const placed = bareObject();
  if (route.needsBody) placed.body = bareObject();
  for (const input of route.inputs) {
    const given = givenValue(call.arguments, input);
    const own = given === undefined ? undefined : decoded(api, input, given);
    const value = own === undefined || isUnsent(input.path, own) ? input.default : own;
    faults.push(...faultsOf(api, route, input, value));
    if (value !== undefined) place(placed, { path: input.path, value });
  }
  for (const one of [...route.fixed, ...linked]) place(placed, one);
  return { operation: route.operation, parameters: placed.parameters, body: placed.body, faults };
}

export function givenValue(args: JsonObject, input: CuratedInput): Json | undefined {
  const value = Object.hasOwn(args, input.name) ? args[input.name] : undefined;
  return value === null && !input.takesNull ? undefined : value;
}

/** An empty list leaves its parameter out of the request, as if it had not been given. */
export function isUnsent([place]: string[], value: Json): boolean {
  return place === 'parameters' && Array.isArray(value) && value.length === 0;
}

function strayArguments(tool: OpenTool, route: OpenRoute, args: JsonObject): ArgumentFault[] {
  const faults = plainArgumentFaults(route.argumentSchemas, args).slice(0, MAX_STRAY_ARGUMENTS);
  if (!tool.choose) return faults;
  const detail = `is not an argument where ${tool.choose} is ${route.name}`;
  return faults.map((fault) => (fault.allowed_values ? { ...fault, detail } : fault));
}

/** Checks must see the value that would be sent: for a number parameter, "500" is 500. */
function decoded(api: CompiledApi, input: CuratedInput, given: Json): Json {
  refuseUnwieldy(given, `/${input.name}`);
  if (input.path[0] !== 'parameters') return given;
  return decodeParameter(given, shapeOf(api, input.limits ?? input.schema));
}

function faultsOf(
  api: CompiledApi,
  route: OpenRoute,
  { name, path, required, limits, schema }: CuratedInput,
  value: Json | undefined,
): ArgumentFault[] {
  const pointer = `/${name}`;
  if (value === undefined) {
    const allowed_values = Array.isArray(schema.enum) ? schema.enum : undefined;
    return required ? [{ pointer, detail: 'is required', allowed_values }] : [];
  }
  const faults = [
    ...(limits ? reportFaults(validateLimits(api, value, limits)) : []),
    ...(path[0] === 'parameters' ? spreadFaults(route, path, value) : []),
  ];
  return faults.map((fault) => ({ ...fault, pointer: pointer + fault.pointer }));
}

/** An exploded object's keys travel as parameters, and so could set one that the tool keeps back. */
function spreadFaults({ operation }: OpenRoute, path: string[], value: Json): ArgumentFault[] {
  if (typeof value !== 'object' || path.length > 2) return [];
  const own = operation.parameters.find(({ key }) => key === path[1]);
  if (!own?.explode || own.style === 'deepObject') return [];
  return [value]
    .flat()
    .flatMap((member) => (isJsonObject(member) ? Object.keys(member) : []))
    .filter((key) => operation.parameters.some(({ name }) => name === key.split('[')[0]))
    .map((key) => ({ pointer: `/${escapePointer(key)}`, detail: 'names another parameter' }));
}

/** No two places of a route overlap, so this only ever steps into objects that it made. */
function place(root: JsonObject, { path, value }: PlacedValue): void {
  let parent = root;
  for (const step of path.slice(0, -1)) parent = (parent[step] ??= bareObject()) as JsonObject;
  parent[path.at(-1) as string] = value;
}

/** An object in which `__proto__` and `constructor` are names like any other. */
function bareObject(): JsonObject {
  return Object.create(null) as JsonObject;
}
