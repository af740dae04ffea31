import { invalidArguments, ToolError, type HttpRequest, type Operation } from '@opgate/contracts';
import { buildRequest, checkArguments, type CheckedArguments } from '@opgate/openapi';
import type { Checked, Invocation, Run } from '../invocation';
import { compileSelect } from '../results';

/** Reports every fault at once, so that one more call can put them all right. */
export function checkArgumentsOf(run: Run, invocation: Invocation): Checked {
  const { api, tenant } = run;
  const { operation, parameters, body, select: expression } = invocation;
  const faults = [...invocation.faults];
  const collecting = <T>(check: () => T): T | undefined => {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof ToolError) || !error.refusal.errors) throw error;
      faults.push(...error.refusal.errors);
      return undefined;
    }
  };

  const checked = collecting(() =>
    checkArguments(api, operation, { parameters, body }, tenant.bind),
  );
  const request = checked && collecting(() => requestFor(run, operation, checked));
  const hasSelect = typeof expression === 'string' && expression.trim() !== '';
  const select = hasSelect ? collecting(() => compileSelect(expression)) : undefined;
  if (!checked || !request || faults.length > 0) throw invalidArguments(faults);
  return { operation, arguments: checked, request, select };
}

export function requestFor(
  { api, tenant }: Run,
  operation: Operation,
  checked: CheckedArguments,
  rehearsal = false,
): HttpRequest {
  const credentials = Object.assign({}, tenant.bind, tenant.credentials);
  return buildRequest(api, operation, checked, { credentials, rehearsal });
}
