import {
  CURATED_READ_ARGUMENTS,
  EXECUTOR_CLASSES,
  SEARCH_TOOL,
  type CompiledApi,
  type Operation,
} from '@opgate/contracts';
import { inComment, scalar, snakeCase } from './yaml-text';

const EXAMPLE_INPUTS = 3;
const PAGING = /limit|page|cursor|after|offset/i;
const MAX_NAME_LENGTH = 60;

/** The lines of one curated tool that works: at best, a list that needs no argument. */
export function exampleToolLines(api: CompiledApi): string[] {
  const operation = api.operations.reduce((best, next) =>
    merit(next) > merit(best) ? next : best,
  );
  const inputs = filtersOf(operation)
    .sort((a, b) => Number(PAGING.test(b)) - Number(PAGING.test(a)))
    .slice(0, EXAMPLE_INPUTS)
    .map(scalar);
  return [
    `${scalar(nameFor(operation))}:`,
    `  title: ${scalar(inComment(operation.summary) || 'Example')}`,
    `  operation: ${scalar(operation.id)}`,
    `  inputs: [${inputs.join(', ')}] # required inputs are always offered; without this line, all are`,
    '  # fixed: { name: value } # always sent, and closed to callers',
    "  # select: '[].{id: id, name: name}' # a JMESPath expression that trims the answer",
  ];
}

function merit(operation: Operation): number {
  const { verbClass, method, path, deprecated, parameters, id, summary } = operation;
  const virtues = [
    verbClass === 'read' && method === 'GET',
    !deprecated,
    !parameters.some(({ required }) => required),
    !/admin/i.test(path),
    filtersOf(operation).length > 0,
    /list/i.test(id + summary),
  ];
  // Each virtue outweighs all those after it.
  return virtues.reduce((sum, has) => sum * 2 + Number(has), 0);
}

/** Optional query parameters whose names can be a tool's arguments as they are. */
function filtersOf({ verbClass, body, parameters }: Operation): string[] {
  if (verbClass !== 'read' || body) return [];
  return parameters
    .filter(({ location, required }) => location === 'query' && !required)
    .map(({ key }) => key)
    .filter((key) => /^[A-Za-z]\w{0,63}$/.test(key) && !Object.hasOwn(CURATED_READ_ARGUMENTS, key));
}

function nameFor({ id }: Operation): string {
  const name = snakeCase(id).slice(0, MAX_NAME_LENGTH);
  return name === '' || name === SEARCH_TOOL || EXECUTOR_CLASSES.has(name) ? 'example' : name;
}
