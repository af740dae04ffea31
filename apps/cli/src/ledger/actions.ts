import { SetupError } from '@opgate/contracts';
import {
  findByKey,
  findByRequest,
  openRecords,
  resolveRecord,
  viewOf,
  type FoundRecord,
  type RecordView,
} from '@opgate/executor';
import type { Storage } from '@opgate/storage';
import { AuditLog } from '@opgate/tenancy';
import { renderList, renderRecord } from './render';
import { withStorage, type StoreOptions } from './with-storage';

interface Selection extends StoreOptions {
  tenant?: string;
  key?: string;
  subject?: string;
}

export type ListOptions = StoreOptions & { tenant?: string; inFlight?: boolean; json?: boolean };
export type ShowOptions = Selection & { json?: boolean };
export type ResolveOptions = Selection & { applied?: boolean; notApplied?: boolean };

export async function list(options: ListOptions): Promise<void> {
  const views: RecordView[] = [];
  await withStorage(options, async (storage) => {
    for await (const found of openRecords(storage)) views.push(viewOf(found));
  });
  const shown = views
    .filter(({ state }) => options.inFlight || state === 'unknown')
    .filter(({ tenant }) => options.tenant === undefined || tenant === options.tenant);
  console.log(options.json ? JSON.stringify(shown, null, 2) : renderList(shown));
}

export async function show(requestId: string | undefined, options: ShowOptions): Promise<void> {
  const view = viewOf(await withStorage(options, (storage) => select(storage, requestId, options)));
  console.log(options.json ? JSON.stringify(view, null, 2) : renderRecord(view));
}

export async function resolve(
  requestId: string | undefined,
  options: ResolveOptions,
): Promise<void> {
  const { applied = false, notApplied } = options;
  if (!applied && !notApplied) throw new SetupError('Say --applied or --not-applied.');
  await withStorage(options, async (storage, context) => {
    const found = await select(storage, requestId, options);
    await resolveRecord(storage, found, applied);
    const { request_id, tenant, subject } = viewOf(found);
    const operation = `ledger.resolve_${applied ? 'applied' : 'not_applied'}`;
    // This command does not know the gateway's settings, and its row must not miss a webhook.
    const mayHaveWebhook = true;
    const audit = new AuditLog(context, storage, mayHaveWebhook);
    await audit.record({ kind: 'admin', request_id, tenant, subject, operation, outcome: 'ok' });
    await audit.close();
    const effect = applied
      ? 'applied. A repeat now gets a success, and nothing is sent.'
      : 'not applied. Its key is free, so a repeat sends the write.';
    console.log(`Resolved ${found.record.requestId} as ${effect}`);
  });
}

async function select(
  storage: Storage,
  requestId: string | undefined,
  { tenant, key, subject }: Selection,
): Promise<FoundRecord> {
  let candidates: FoundRecord[];
  if (requestId !== undefined && key === undefined) {
    const found = await findByRequest(storage, requestId.trim());
    candidates = found ? [found] : [];
  } else if (requestId === undefined && tenant !== undefined && key !== undefined) {
    candidates = await findByKey(storage, tenant, key);
  } else {
    throw new SetupError('Give either a request id, or --tenant and --key.');
  }

  const [match, ...others] = candidates
    .filter((found) => tenant === undefined || viewOf(found).tenant === tenant)
    .filter(({ record }) => subject === undefined || record.subject === subject);
  if (!match) {
    const hint = requestId ? ' If that call was itself a repeat, try --tenant and --key.' : '';
    throw new SetupError(
      `No such record: the key was never claimed, was freed, or has expired.${hint}`,
    );
  }
  if (others.length > 0) {
    const listed = renderList([match, ...others].map(viewOf));
    throw new SetupError(`Several subjects used that key. Add --subject:\n${listed}`);
  }
  return match;
}
