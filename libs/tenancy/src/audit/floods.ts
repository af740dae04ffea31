import type { AuditEvent } from './audit-row';

const MINUTE_MS = 60_000;
const REFUSAL_ROWS_A_MINUTE = 1200;

/** Keeps a client that repeats a refused call from filling the store, and with it stopping writes. */
export class Floods {
  private readonly refusalsByConnection = new Map<string | undefined, number>();
  private readonly folded = new Map<string, AuditEvent>();
  private minuteEndsAt = 0;

  /** True if the event is counted in a shared row, and so needs none of its own. */
  fold(event: AuditEvent): boolean {
    const { kind, connection, outcome } = event;
    if (kind !== 'refusal') return false;
    if (Date.now() >= this.minuteEndsAt) {
      this.refusalsByConnection.clear();
      this.minuteEndsAt = Date.now() + MINUTE_MS;
    }
    const refusals = (this.refusalsByConnection.get(connection) ?? 0) + 1;
    this.refusalsByConnection.set(connection, refusals);
    if (refusals <= REFUSAL_ROWS_A_MINUTE) return false;
    const key = `${connection} ${outcome}`;
    this.folded.set(key, { ...event, count: (this.folded.get(key)?.count ?? 0) + 1 });
    return true;
  }

  /** The shared rows since the last call: the latest refusal of each sort, with their number. */
  takeRows(): AuditEvent[] {
    const rows = [...this.folded.values()];
    this.folded.clear();
    return rows;
  }
}
