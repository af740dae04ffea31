import {
  ADVANCED_SCOPE,
  catalogueTools,
  curatedDefinition,
  EXECUTOR_CLASSES,
  isJsonObject,
  operationsById,
  scopeLabel,
  SEARCH_TOOL,
  type CompiledApi,
  type CuratedTool,
  type Json,
  type JsonObject,
  type Operation,
  type ReferenceEntry,
  type ReferenceRequest,
  type ToolDefinition,
} from '@opgate/contracts';
import { isTargetBound } from '@opgate/openapi';
import { SchemaView } from '../schemas/schema-view';
import { factsOf } from '../search/facts';
import { summaryOf } from '../summary';
import { errorsOf, SEARCH_ERRORS } from './errors';
import { EXAMPLE_HEAD, exampleOf, resultOf, writeArgumentsOf, type Example } from './example';
import { fieldsOf } from './fields';
import { operationFact } from './operation-entry';
import { sampleOf } from './sample';

type Particulars = Pick<ReferenceEntry, 'facts' | 'errors' | 'example'>;

const GATE_FACT = { label: 'Scope', value: ADVANCED_SCOPE, isCode: true };

export function toolEntry(api: CompiledApi, request: ReferenceRequest): ReferenceEntry | null {
  const { name, publicUrl, boundNames } = request;
  const curated = api.tools?.find((tool) => tool.name === name);
  if (curated) {
    const tool = withoutBoundInputs(curated, boundNames);
    return entryOf(
      api,
      curatedDefinition(tool, publicUrl),
      curatedParticulars(api, tool, publicUrl),
    );
  }
  const definition = catalogueTools(summaryOf(api), publicUrl).find((tool) => tool.name === name);
  if (!definition) return null;
  return entryOf(
    api,
    definition,
    name === SEARCH_TOOL ? searchParticulars(api) : executorParticulars(api, request),
  );
}

function entryOf(api: CompiledApi, tool: ToolDefinition, particulars: Particulars): ReferenceEntry {
  const view = new SchemaView(api, 'request');
  const { title, ...annotations } = tool.annotations;
  const [success = {}] = [tool.outputSchema.anyOf].flat();
  return {
    apiTitle: api.title,
    name: tool.name,
    title,
    description: tool.description,
    annotations,
    arguments: fieldsOf(view, tool.inputSchema),
    result: fieldsOf(view, success),
    ...particulars,
  };
}

function searchParticulars(api: CompiledApi): Particulars {
  const [operation] = api.operations;
  const example = operation && {
    call: { name: SEARCH_TOOL, arguments: { query: operation.summary, limit: 1 } },
    result: {
      ...EXAMPLE_HEAD,
      operations: [factsOf(api, operation)],
      total_matches: 1,
      truncated: false,
    },
  };
  return { facts: [GATE_FACT], errors: SEARCH_ERRORS, example };
}

function executorParticulars(
  api: CompiledApi,
  { name, boundNames }: ReferenceRequest,
): Particulars {
  const operations = api.operations.filter(
    ({ verbClass }) => verbClass === EXECUTOR_CLASSES.get(name),
  );
  const shown = operations.find(({ deprecated }) => !deprecated);
  return {
    facts: [
      GATE_FACT,
      {
        label: 'Operations',
        value: `${operations.length}, each of which also needs its own scope`,
      },
    ],
    errors: errorsOf(operations),
    example: shown && exampleOf(api, shown, boundNames),
  };
}

function curatedParticulars(api: CompiledApi, tool: CuratedTool, publicUrl: string): Particulars {
  const operations = tool.routes.flatMap(
    ({ operationId }) => operationsById(api).get(operationId) ?? [],
  );
  const scopes = [...new Set(operations.map(scopeLabel))];
  return {
    facts: [
      { label: scopes.length > 1 ? 'Scopes' : 'Scope', value: scopes.join(', '), isCode: true },
      ...operations.map((operation, at) =>
        operationFact(
          operations.length > 1 ? (tool.routes[at]?.name ?? '') : 'Runs',
          operation,
          publicUrl,
        ),
      ),
    ],
    errors: errorsOf(operations)
      .filter(({ code }) => code !== 'operation_not_found' && code !== 'wrong_executor')
      .map((error) => ({ ...error, recovery: tool.recovery[error.code] ?? error.recovery })),
    example: curatedExample(api, tool, operations),
  };
}

/** Takes each required input from the example of the operation that it goes to. */
function curatedExample(
  api: CompiledApi,
  tool: CuratedTool,
  operations: Operation[],
): Example | undefined {
  const [first] = operations;
  if (!first) return undefined;
  const view = new SchemaView(api, 'request');
  const given: JsonObject = {};
  for (const [at, route] of tool.routes.slice(0, tool.choose ? 1 : undefined).entries()) {
    if (tool.choose) given[tool.choose] = route.name;
    const example = exampleOf(api, operations[at] ?? first, []).call.arguments;
    for (const { name, path, schema } of route.inputs.filter((input) => input.required)) {
      const shown = path.reduce<Json | undefined>(
        (value, step) => (isJsonObject(value) ? value[step] : undefined),
        example,
      );
      given[name] ??= shown ?? sampleOf(view, schema, 'required', name);
    }
  }
  const result = resultOf(api, first);
  // The tool reshapes the answer, in a way that no schema describes.
  if (tool.isJoined || tool.select) result.data = '…';
  return { call: { name: tool.name, arguments: { ...given, ...writeArgumentsOf(first) } }, result };
}

function withoutBoundInputs(tool: CuratedTool, boundNames: readonly string[]): CuratedTool {
  const routes = tool.routes.map((route) => ({
    ...route,
    inputs: route.inputs.filter((input) => !isTargetBound(boundNames, input)),
  }));
  return { ...tool, routes };
}
