import type { ErrorCode, TenantId } from '@opgate/contracts';
import { sha256 } from '@opgate/platform';
import { StorageUnavailable, tenantPrefix, type Storage } from '@opgate/storage';

export const HOUR_MS = 3_600_000;

/** What every state of a record says about the write. A released key has no record. */
export interface Claim {
  version: 1;
  fingerprint: string;
  operationId: string;
  subject: string;
  /** The call that first sent the write, and when, in epoch milliseconds. */
  requestId: string;
  claimedAt: number;
  /** The token of the call that holds the claim now. No two claims share one. */
  owner: string;
  /** After this time, a claim that is still in flight counts as unknown. */
  deadline: number;
  /** Kept here so that an operator's command, whatever its configuration, cannot shorten it. */
  retentionMs: number;
  /** Set if the write carried a key of the API's own. */
  upstreamKey?: string;
}

export interface OpenRecord extends Claim {
  state: 'in_flight' | 'unknown';
  /** The status of an answer that left the outcome unknown. */
  status?: number;
}

export interface CompletedRecord extends Claim {
  state: 'completed';
  /** The outcome, in the clear, for when the result is not there or does not open. */
  status: number;
  refusalCode?: ErrorCode;
  /** The verdict, compressed and sealed. An operator's resolution has none. */
  result?: string;
  resolvedAt?: number;
}

export type LedgerRecord = OpenRecord | CompletedRecord;

/** A record with the exact text that a conditional replacement must name. */
export interface Stored<T extends LedgerRecord = LedgerRecord> {
  record: T;
  text: string;
}

export function toStored<T extends LedgerRecord>(record: T): Stored<T> {
  return { record, text: JSON.stringify(record) };
}

export function parseStored(text: string): Stored {
  const record = JSON.parse(text) as LedgerRecord;
  // A record that cannot be understood still holds its key.
  if (record.version !== 1) throw new StorageUnavailable('A ledger record has an unknown format.');
  return { record, text };
}

export async function readRecord(storage: Storage, key: string): Promise<Stored | undefined> {
  const text = await storage.get(key);
  return text === undefined ? undefined : parseStored(text);
}

/** Past its deadline a claim is unknown, never absent: its owner may have sent the write. */
export function stateOf(record: LedgerRecord): LedgerRecord['state'] {
  return record.state === 'in_flight' && Date.now() > record.deadline ? 'unknown' : record.state;
}

/** 132 bits. JSON first, because UTF-8 would turn different broken surrogates into the same bytes. */
const digest = (text: string): string => sha256(JSON.stringify(text)).slice(0, 22);

/** Where the records of one idempotency key start, whoever used it. */
export function recordPrefix(tenantId: TenantId, idempotencyKey: string): string {
  return `${tenantPrefix(tenantId)}ledger:${digest(idempotencyKey)}:`;
}

export function recordKey(tenantId: TenantId, subject: string, idempotencyKey: string): string {
  return recordPrefix(tenantId, idempotencyKey) + digest(subject);
}

/** The tenant of a record's key; undefined for any other key. */
export function tenantOf(key: string): string | undefined {
  const [, tenant] = /^tenant:([^:]*):ledger:/.exec(key) ?? [];
  return tenant && decodeURIComponent(tenant);
}

/** Leads from a repeat that was told `outcome_unknown` to the write that it repeated. */
export interface RepeatPointer {
  version: 1;
  key: string;
  firstRequestId: string;
}

export function repeatKey(requestId: string): string {
  return `ledger-repeat:${requestId}`;
}
