import { operationsById, ToolError, toolError } from '@opgate/contracts';
import type { Tenant } from '@opgate/tenancy';
import type { Answer, Attempt, Verdict } from './attempt';
import { requestFor } from './checks/arguments';
import { givenKey } from './checks/write-intent';
import type { Checked, Outcome, Parts, Run } from './invocation';
import { verdictOfWrite, type KeyedWrite, type Permit } from './ledger';
import { afterRefusedLogin } from './refused-login';

export async function read(parts: Parts, run: Run, checked: Checked): Promise<Outcome> {
  const answer = answerOf((await attempt(parts, run, checked)).verdict);
  return { answer, select: checked.select, wrote: false, replayed: false, dryRun: false };
}

/** Sends a write's arguments to its twin, which changes nothing and so uses up no key. */
export async function rehearse(parts: Parts, run: Run, checked: Checked): Promise<Outcome> {
  const { operation } = checked;
  run.facts.dryRun = true;
  const twin =
    operation.dryRunOperationId && operationsById(run.api).get(operation.dryRunOperationId);
  if (!twin) {
    throw toolError('dry_run_unavailable', `${operation.id} has no dry run. Nothing was sent.`);
  }
  const key = givenKey(run.call.arguments);
  if (key !== undefined) await parts.ledger.refuseConflict(keyed(run, checked, key));
  const request = requestFor(run, twin, checked.arguments, true);
  return { ...(await read(parts, run, { ...checked, operation: twin, request })), dryRun: true };
}

export async function write(
  parts: Parts,
  run: Run,
  checked: Checked,
  key: string | undefined,
): Promise<Outcome> {
  const send = async (permit?: Permit, trace = run.trace): Promise<Attempt> => {
    const sent = await attempt(parts, { ...run, trace }, checked, { isWrite: true, ...permit });
    if ('answer' in sent.verdict) run.onWritten?.(run.facts);
    return sent;
  };
  const { verdict, replayed } =
    key === undefined
      ? { verdict: verdictOfWrite(run.api, checked.operation, await send()), replayed: false }
      : await parts.ledger.runOnce(keyed(run, checked, key), run.trace, send);
  return written(run, checked, verdict, replayed);
}

/** What an earlier call under this key came to, if there was one. Sends nothing. */
export async function earlierWrite(
  parts: Parts,
  run: Run,
  checked: Checked,
  key: string,
): Promise<Outcome | undefined> {
  const verdict = await parts.ledger.earlierResult(keyed(run, checked, key), run.trace);
  return verdict && written(run, checked, verdict, true);
}

function written(run: Run, { select }: Checked, verdict: Verdict, replayed: boolean): Outcome {
  run.facts.replayed = replayed;
  return { answer: answerOf(verdict), select, wrote: true, replayed, dryRun: false };
}

function attempt(
  parts: Parts,
  run: Run,
  checked: Checked,
  terms = { isWrite: false },
): Promise<Attempt> {
  const { api, call, trace } = run;
  const { operation, request, guard } = checked;
  const { parameters } = checked.arguments;
  const sendAs = (tenant: Tenant): Promise<Attempt> =>
    parts.upstream.call(
      { api, operation, request, parameters, tenant, requestId: call.requestId, ...terms },
      trace,
    );
  const send = async (): Promise<Attempt> => {
    const first = await sendAs(run.tenant);
    if (first.delivery !== 401 || !parts.tenancy.isPersonal(run.tenant)) return first;
    return afterRefusedLogin(parts.tenancy, run, terms.isWrite ? undefined : sendAs);
  };
  return guard ? guard(send) : send();
}

function keyed({ api, call }: Run, checked: Checked, key: string): KeyedWrite {
  const { caller, requestId } = call;
  return {
    api,
    caller,
    requestId,
    key,
    operation: checked.operation,
    arguments: checked.arguments,
  };
}

function answerOf(verdict: Verdict): Answer {
  if ('refusal' in verdict) throw new ToolError(verdict.refusal);
  return verdict.answer;
}
