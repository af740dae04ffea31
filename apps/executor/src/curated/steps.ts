import {
  holdsScope,
  invalidArguments,
  ToolError,
  toolError,
  type ArgumentFault,
  type Json,
  type StepLink,
  type ToolResult,
} from '@opgate/contracts';
import type { Answer } from '../attempt';
import { checkArgumentsOf } from '../checks/arguments';
import { invoke } from '../execute';
import type { Parts, Run } from '../invocation';
import { compileSelect } from '../results';
import { expand, isUnsent, type PlacedValue } from './expand';
import type { OpenRoute, OpenTool } from './open-tool';
import { inOwnTerms, WHOLE_CALL } from './refusals';

/** Null for a step that did not run, because a value that it takes from another was null or empty. */
type Answers = Map<string, Promise<Answer | null>>;

/** Runs each step as soon as those that it reads have answered, and joins the answers. */
export async function runSteps(
  parts: Parts,
  run: Run,
  tool: OpenTool,
  expression: string | undefined,
): Promise<ToolResult> {
  refuseBadArguments(run, tool);
  const select = expression === undefined ? undefined : compileSelect(expression);
  const pending: Answers = new Map();
  for (const step of tool.routes) pending.set(step.name, runStep(parts, run, tool, step, pending));
  // The first step's failure is the one told, whichever came first in time.
  await Promise.allSettled(pending.values());
  run.facts.operation = tool.name;
  const answers = await Promise.all(pending.values());

  const { call } = run;
  const isHeld = (scopes: string[]): boolean => scopes.every((one) => holdsScope(call.caller, one));
  const scopes = tool.routes.flatMap((step) => step.scopeAlternatives.find(isHeld) ?? []);
  const operation = { id: tool.name, verbClass: tool.verbClass, scopeAlternatives: [scopes] };
  const answer = join(tool.routes, answers);
  const terms = { wrote: false, replayed: false, dryRun: false };
  return parts.results.present({ call, operation, answer, select, ...terms });
}

/** Checks the caller's arguments against every step, before the first is sent. */
function refuseBadArguments(run: Run, tool: OpenTool): void {
  const faults = tool.routes.flatMap((step): ArgumentFault[] => {
    const invocation = expand(run, tool, step);
    try {
      checkArgumentsOf(run, invocation);
      return [];
    } catch (error) {
      const own = inOwnTerms(error, step, invocation);
      if (!(own instanceof ToolError) || !own.refusal.errors) throw own;
      // Values from earlier steps are not there yet.
      return own.refusal.errors.filter((one) => one.pointer !== WHOLE_CALL || !step.links.length);
    }
  });
  const distinct = new Map(faults.map((fault) => [`${fault.pointer} ${fault.detail}`, fault]));
  if (distinct.size > 0) throw invalidArguments([...distinct.values()]);
}

async function runStep(
  parts: Parts,
  run: Run,
  tool: OpenTool,
  step: OpenRoute,
  pending: Answers,
): Promise<Answer | null> {
  const linked = await Promise.all(step.links.map((link) => follow(step.name, link, pending)));
  // Sent without the value, a filtered list would answer with everyone's rows.
  if (linked.some(isMissing)) return null;
  const invocation = expand(run, tool, step, linked);
  try {
    return (await invoke(parts, run, invocation)).answer;
  } catch (error) {
    const own = inOwnTerms(error, step, invocation);
    if (!(own instanceof ToolError)) throw own;
    const detail = `Step ${step.name}: ${own.refusal.detail}`;
    throw new ToolError({ ...own.refusal, detail }, { cause: own.cause });
  }
}

function isMissing({ path, value }: PlacedValue): boolean {
  return value === null || isUnsent(path, value) || (value === '' && path[0] === 'parameters');
}

async function follow(
  step: string,
  { path, expression, steps }: StepLink,
  from: Answers,
): Promise<PlacedValue> {
  const earlier: [string, Json][] = [];
  for (const name of steps) earlier.push([name, (await from.get(name))?.data ?? null]);
  const hasData = earlier.some(([, data]) => data !== null);
  const value = hasData ? evaluate(step, expression, Object.fromEntries(earlier)) : null;
  return { path, value };
}

/** These expressions are the operator's, so a failure must not point at the caller's `select`. */
function evaluate(step: string, expression: string, data: Json): Json {
  try {
    return compileSelect(expression).apply(data);
  } catch {
    const detail = `Step ${step}: the tool's expression ${expression} does not suit the API's answer.`;
    const recovery = "The tool's declaration needs correcting; no argument can help.";
    throw toolError('validation_failed', detail, { recovery });
  }
}

function join(steps: OpenRoute[], answers: (Answer | null)[]): Answer {
  const warnings: string[] = [];
  const data = steps.map(({ name, select }, at): [string, Json] => {
    const answer = answers[at];
    if (!answer) return [name, null];
    if (answer.warning) warnings.push(`Step ${name}: ${answer.warning}`);
    if (answer.nextPage) warnings.push(`Step ${name} shows only its first page.`);
    if (answer.attachment) warnings.push(`Step ${name} answered with a file, which is left out.`);
    return [name, select === undefined ? answer.data : evaluate(name, select, answer.data)];
  });
  const warning = warnings.join(' ') || undefined;
  return { status: 200, headers: {}, data: Object.fromEntries(data), warning };
}
