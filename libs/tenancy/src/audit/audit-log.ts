import { firstIdAt, newId, type ServiceContext } from '@opgate/platform';
import type { LogEntry, Storage } from '@opgate/storage';
import { Impatient } from '../impatient';
import { rowsBetween } from './audit-packs';
import {
  AUDIT_LOG,
  AUDIT_OUTBOX,
  decodeRow,
  encodeEvent,
  type AuditEvent,
  type AuditRow,
} from './audit-row';
import { Floods } from './floods';

const RETRY_MS = 1000;
const MOST_UNSAVED = 100_000;

type Matched =
  'kind' | 'request_id' | 'tenant' | 'subject' | 'connection' | 'operation' | 'outcome';

export interface AuditFilter extends Partial<Record<Matched, string>> {
  since?: Date;
  until?: Date;
  /** Only rows older than the one with this id. */
  before?: string;
}

export class AuditLog {
  private readonly logs: string[];
  private readonly impatient = new Impatient();
  /** Rows that storage has not confirmed. Saving one again changes nothing. */
  private readonly unsaved = new Set<LogEntry>();
  private readonly floods = new Floods();
  private readonly ticker = setInterval(() => void this.flush(), RETRY_MS).unref();

  constructor(
    private readonly context: Pick<ServiceContext, 'config' | 'log'>,
    private readonly storage: Storage,
    mayHaveWebhook = context.config.audit.webhook !== undefined,
  ) {
    this.logs = mayHaveWebhook ? [AUDIT_LOG, AUDIT_OUTBOX] : [AUDIT_LOG];
  }

  /** Resolves once the row is durable or, while storage is down, kept to be saved later. */
  async record(event: AuditEvent): Promise<void> {
    if (!this.floods.fold(event)) await this.add(event);
  }

  /** The rows that match, newest first. */
  async *rows({ since, until, before, ...matched }: AuditFilter): AsyncGenerator<AuditRow> {
    const retained = retainedSince(this.context.config);
    const after = firstIdAt(since && since > retained ? since : retained);
    const ends = [before, until && firstIdAt(until)].filter((id) => id !== undefined).sort();
    const wanted = Object.entries(matched).filter(([, value]) => value !== undefined);
    for await (const entry of rowsBetween(this.storage, after, ends[0])) {
      const row = decodeRow(entry);
      if (wanted.every(([field, value]) => String(row[field as Matched]) === value)) yield row;
    }
  }

  /** The first rows that match, and the `before` that fetches more. */
  async page(filter: AuditFilter, limit: number): Promise<{ rows: AuditRow[]; next?: string }> {
    const rows: AuditRow[] = [];
    for await (const row of this.rows(filter)) {
      if (rows.length === limit) return { rows, next: rows.at(-1)?.id };
      rows.push(row);
    }
    return { rows };
  }

  async close(): Promise<void> {
    clearInterval(this.ticker);
    await this.flush();
    for (const entry of this.unsaved) this.spill(entry);
  }

  private async add(event: AuditEvent): Promise<void> {
    const entry = { id: newId(), value: encodeEvent(event) };
    if (await this.save([entry])) return;
    if (this.unsaved.size < MOST_UNSAVED) this.unsaved.add(entry);
    else this.spill(entry);
  }

  private async save(entries: LogEntry[]): Promise<boolean> {
    const appendAll = (): Promise<unknown> =>
      Promise.all(
        entries.flatMap((entry) => this.logs.map((log) => this.storage.append(log, entry))),
      );
    return (await this.impatient.ask(appendAll)) !== undefined;
  }

  private async flush(): Promise<void> {
    await Promise.all(this.floods.takeRows().map((event) => this.add(event)));
    while (this.unsaved.size > 0) {
      const batch = [...this.unsaved].slice(0, 1000);
      if (!(await this.save(batch))) return;
      for (const entry of batch) this.unsaved.delete(entry);
    }
  }

  private spill(entry: LogEntry): void {
    this.context.log.error({ audit: decodeRow(entry) }, 'an audit row could not be stored');
  }
}

export function retainedSince({ audit }: ServiceContext['config']): Date {
  return new Date(Math.max(0, Date.now() - audit.retentionDays * 86_400_000));
}
