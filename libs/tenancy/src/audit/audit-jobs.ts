import { createHmac } from 'node:crypto';
import { firstIdAt, type Config, type ServiceContext } from '@opgate/platform';
import type { Jobs, Storage } from '@opgate/storage';
import { retainedSince } from './audit-log';
import { dropRowsBefore, packAuditRows, startOfHour } from './audit-packs';
import { AUDIT_OUTBOX, decodeRow } from './audit-row';

const TIDY_MS = 60_000;
const DELIVER_MS = 2000;
const ROWS_A_DELIVERY = 500;
const DELIVERY_TIMEOUT_MS = 10_000;

type Webhook = NonNullable<Config['audit']['webhook']>;

/** Retention and packing, and delivery to the webhook if there is one. */
export function startAuditJobs(
  { config }: Pick<ServiceContext, 'config'>,
  storage: Storage,
  jobs: Jobs,
): void {
  const { webhook } = config.audit;
  jobs.repeat('audit-retention', TIDY_MS, async () => {
    const oldest = retainedSince(config);
    await dropRowsBefore(storage, oldest);
    // While there is a webhook, a row waits for it however old it gets.
    if (!webhook) await storage.trim(AUDIT_OUTBOX, firstIdAt(oldest));
    await packAuditRows(storage, startOfHour(Date.now() - TIDY_MS));
  });
  if (webhook) jobs.repeat('audit-export', DELIVER_MS, () => emptyOutbox(storage, webhook));
}

/** Rows leave the outbox only once the webhook has taken them, so a failed run loses none. */
async function emptyOutbox(storage: Storage, webhook: Webhook): Promise<void> {
  for (;;) {
    const entries = await storage.read(AUDIT_OUTBOX, { limit: ROWS_A_DELIVERY });
    if (entries.length === 0) return;
    await deliver(
      webhook,
      entries.map((entry) => `${JSON.stringify(decodeRow(entry))}\n`).join(''),
    );
    await storage.remove(AUDIT_OUTBOX, ...entries.map(({ id }) => id));
    if (entries.length < ROWS_A_DELIVERY) return;
  }
}

async function deliver({ url, secret }: Webhook, body: string): Promise<void> {
  const signature = createHmac('sha256', secret).update(body).digest('hex');
  const response = await fetch(url, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/x-ndjson', 'opgate-signature': `sha256=${signature}` },
    redirect: 'manual',
    signal: AbortSignal.timeout(DELIVERY_TIMEOUT_MS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The audit webhook answered ${response.status}.`);
}
