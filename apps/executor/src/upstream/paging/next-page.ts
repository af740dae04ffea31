import { isDeepStrictEqual } from 'node:util';
import {
  ToolError,
  type Json,
  type JsonObject,
  type Operation,
  type Parameter,
} from '@opgate/contracts';
import {
  checkArguments,
  IN_PARAMETER,
  isBound,
  remember,
  withoutBoundFields,
} from '@opgate/openapi';
import type { Answer } from '../../attempt';
import type { UpstreamCall } from '../upstream-call';
import { stepFrom } from './conventions';
import { fold, foldHeader, PARAMETERS, POSITIONS } from './names';
import { Page } from './page';

/** `next_page` shares a result with its data. */
const MAX_LENGTH = 8 * 1024;

interface Paging {
  /** Query parameters, and header parameters that hold a position, by folded name. */
  parameters: Map<string, Parameter>;
  /** The operation with no body, for checking parameters alone. */
  bodiless: Operation;
}

const pagings = new WeakMap<Operation, Paging>();

/** The parameters that fetch the page after this one, checked as a caller's would be. */
export function nextPage(call: UpstreamCall, { data, headers }: Answer): JsonObject | undefined {
  const { operation } = call;
  const { parameters, bodiless } = remember(pagings, operation, () => pagingOf(operation));
  if (parameters.size === 0) return undefined;
  const step = stepFrom(new Page(parameters, call.parameters, data, headers), headers.link);
  if (!step || step === 'last') return undefined;

  const current = withoutBound(call, call.parameters);
  const changes = Object.entries(withoutBound(call, step));
  const moves = changes.filter(([key, value]) => isMove(key, value, current[key]));
  if (moves.length === 0) return undefined;
  // A link may repeat filters in a form that the schema refuses; the position alone then serves.
  const positions = moves.filter(([key]) => POSITIONS.has(fold(key)));
  const next =
    accepted(call, bodiless, advanced(current, changes)) ??
    accepted(call, bodiless, advanced(current, positions));
  const isUseful = next && !isDeepStrictEqual(next, current);
  return isUseful && JSON.stringify(next).length <= MAX_LENGTH ? next : undefined;
}

function pagingOf(operation: Operation): Paging {
  const inQuery = operation.parameters.filter(({ location }) => location === 'query');
  const inHeaders = operation.parameters.filter(
    ({ location, name }) => location === 'header' && POSITIONS.has(foldHeader(name)),
  );
  return {
    parameters: new Map([
      ...inHeaders.map((parameter) => [foldHeader(parameter.name), parameter] as const),
      ...inQuery.map((parameter) => [fold(parameter.name), parameter] as const),
    ]),
    bodiless: { ...operation, body: null },
  };
}

function isMove(key: string, value: Json, before: Json | undefined): boolean {
  const textOf = (held: Json | undefined): string | undefined =>
    typeof held === 'string' ? held : JSON.stringify(held);
  return !PARAMETERS.size.includes(fold(key)) && textOf(value) !== textOf(before);
}

/** Going forward from a page that was reached backwards drops the backward cursor. */
function advanced(current: JsonObject, changes: [string, Json][]): JsonObject {
  const goesForward = changes.some(([key]) => PARAMETERS.afterId.includes(fold(key)));
  const kept = Object.entries(current).filter(
    ([key]) => !(goesForward && PARAMETERS.beforeId.includes(fold(key))),
  );
  return Object.fromEntries([...kept, ...changes]);
}

/** Checking also gives each value its schema's type: a link's `page=2` becomes the number. */
function accepted(
  call: UpstreamCall,
  operation: Operation,
  parameters: JsonObject,
): JsonObject | undefined {
  try {
    const checked = checkArguments(call.api, operation, { parameters }, call.tenant.bind);
    return withoutBound(call, checked.parameters);
  } catch (error) {
    if (error instanceof ToolError) return undefined;
    throw error;
  }
}

function withoutBound({ operation, tenant }: UpstreamCall, values: JsonObject): JsonObject {
  const boundNames = Object.keys(tenant.bind);
  if (boundNames.length === 0) return values;
  return Object.fromEntries(
    operation.parameters
      .filter((one) => Object.hasOwn(values, one.key) && !isBound(boundNames, one))
      .map(({ key }) => [key, withoutBoundFields(boundNames, values[key] as Json, [IN_PARAMETER])]),
  );
}
