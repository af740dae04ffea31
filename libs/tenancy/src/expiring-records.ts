import type { Secrets } from '@opgate/platform';
import type { Storage } from '@opgate/storage';
import { eachKey } from './each-key';
import { openRecord, sealRecord } from './sealed-record';

export interface Expiring {
  /** In epoch milliseconds. */
  expiresAt: number;
}

/** Encrypted records that lapse by themselves. One sealed under a retired secret has lapsed. */
export class ExpiringRecords<T extends Expiring> {
  constructor(
    private readonly storage: Storage,
    private readonly secrets: Secrets,
  ) {}

  async get(key: string): Promise<T | undefined> {
    return this.decode(key, await this.storage.get(key));
  }

  put(key: string, record: T): Promise<void> {
    return this.storage.put(key, sealRecord(this.secrets, key, record), lifetimeOf(record));
  }

  delete(key: string): Promise<void> {
    return this.storage.delete(key);
  }

  /** Atomically stores and answers what `change` makes of the record, unless that is undefined. */
  async change(
    key: string,
    change: (record: T | undefined) => T | undefined,
  ): Promise<T | undefined> {
    for (;;) {
      const before = await this.storage.get(key);
      const next = change(this.decode(key, before));
      if (!next) return undefined;
      const after = sealRecord(this.secrets, key, next);
      const isStored =
        before === undefined
          ? (await this.storage.putIfAbsent(key, after, lifetimeOf(next))) === undefined
          : await this.storage.replaceIfUnchanged(key, before, after, lifetimeOf(next));
      if (isStored) return next;
    }
  }

  /** Encrypts every record with the prefix under the current secret, and counts them. */
  reseal(prefix: string): Promise<number> {
    return eachKey(this.storage, prefix, (key) => this.change(key, (record) => record));
  }

  private decode(key: string, text: string | undefined): T | undefined {
    const record = text === undefined ? undefined : openRecord<T>(this.secrets, key, text);
    return record && record.expiresAt > Date.now() ? record : undefined;
  }
}

function lifetimeOf({ expiresAt }: Expiring): number {
  return Math.max(1, Math.ceil(expiresAt - Date.now()));
}
