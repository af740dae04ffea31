import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { canonicalJson, decodeParameter, defaultOf, shapeOf } from '@opgate/openapi';
import type { Answer } from '../attempt';
import type { Invocation, Run } from '../invocation';
import { joinWarnings } from '../results/envelope';
import { givenValue } from './expand';
import type { OpenRoute, OpenTool } from './open-tool';

/** An answer whose next page is given as the arguments of the same curated tool. */
export function withOwnNextPage(
  run: Run,
  tool: OpenTool,
  route: OpenRoute,
  { invocation, answer }: { invocation: Invocation; answer: Answer },
): Answer {
  const { nextPage: parameters, ...rest } = answer;
  if (!parameters) return answer;
  if (!reaches(run, route, invocation, parameters)) {
    const warning = 'There are more pages, which this tool cannot fetch.';
    return { ...rest, warning: joinWarnings(answer.warning, warning) };
  }
  const nextPage = route.inputs.flatMap((input): [string, Json][] => {
    const isParameter = input.path[0] === 'parameters';
    const value = isParameter
      ? valueAt({ parameters }, input.path)
      : givenValue(run.call.arguments, input);
    return value === undefined ? [] : [[input.name, value]];
  });
  if (tool.choose) nextPage.unshift([tool.choose, route.name]);
  return { ...rest, nextPage: Object.fromEntries(nextPage) };
}

/** Whether the tool offers each parameter in which the next page differs from this one. */
function reaches({ api }: Run, route: OpenRoute, sent: Invocation, next: JsonObject): boolean {
  return route.operation.parameters.every(({ key, schema }) => {
    const wanted = valueAt(next, [key]);
    if (wanted === undefined) return true;
    if (route.inputs.some(({ path }) => path[0] === 'parameters' && path[1] === key)) return true;
    const current = valueAt(sent.parameters, [key]) ?? defaultOf(api, schema);
    const text = (value: Json): string =>
      canonicalJson(decodeParameter(value, shapeOf(api, schema)));
    return current !== undefined && text(current) === text(wanted);
  });
}

function valueAt(root: Json | undefined, path: string[]): Json | undefined {
  return path.reduce(
    (value, step) => (isJsonObject(value) && Object.hasOwn(value, step) ? value[step] : undefined),
    root,
  );
}
