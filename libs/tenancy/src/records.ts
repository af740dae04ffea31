import { LRUCache } from 'lru-cache';
import type { Secrets } from '@opgate/platform';
import { StorageUnavailable, type Storage } from '@opgate/storage';
import { openRecord, sealRecord } from './sealed-record';

const CHANGE_COUNT = 'tenancy:changes';
const changeKey = (number: number): string => `tenancy:change:${number}`;
const CHANGE_COUNT_TTL_MS = 10 * 365 * 24 * 3_600_000;
const CHANGE_TTL_MS = 60_000;
/** A replica that is further behind forgets everything instead of catching up. */
const MOST_CHANGES_TO_FOLLOW = 200;
const POLL_MS = 1000;
/** Within the five seconds in which a revocation must hold. */
const FRESH_MS = 4000;
/** Covers a process that died between changing a record and announcing it. */
const FORGET_ALL_MS = 600_000;

/**
 * Encrypted records that every replica keeps in memory. Each change is numbered, and replicas poll
 * the count, so a call costs no round trip however many tenants there are.
 */
export class Records {
  private readonly cache = new LRUCache<string, Promise<unknown>>({ max: 200_000 });
  private readonly poller = setInterval(
    () => void this.catchUp().catch(() => undefined),
    POLL_MS,
  ).unref();
  private seen = 0;
  private caughtUpAt = 0;
  private clearedAt = Date.now();
  private catchingUp: Promise<void> | undefined;

  constructor(
    private readonly storage: Storage,
    private readonly secrets: Secrets,
  ) {}

  /** From memory if it is there, even while storage is down. The same object until it changes. */
  cached<T>(key: string): Promise<T | undefined> {
    let record = this.cache.get(key);
    if (!record) {
      this.cache.set(key, (record = this.load(key)));
      const forget = (): boolean => this.cache.delete(key);
      record.then((found) => found ?? forget(), forget);
    }
    return record as Promise<T | undefined>;
  }

  /** Rejects if this replica may have missed a change. */
  async requireFresh(): Promise<void> {
    if (Date.now() - this.caughtUpAt > FRESH_MS) await this.catchUp();
  }

  async load<T>(key: string): Promise<T | undefined> {
    const text = await this.storage.get(key);
    return text === undefined ? undefined : this.decode<T>(key, text);
  }

  /** False if the key is taken. */
  async create(key: string, record: object): Promise<boolean> {
    const text = sealRecord(this.secrets, key, record);
    return (await this.storage.putIfAbsent(key, text)) === undefined;
  }

  /** Changes a record that exists, without undoing a concurrent change or deletion. */
  async update<T extends object>(key: string, change: (record: T) => T): Promise<T | undefined> {
    for (;;) {
      const text = await this.storage.get(key);
      if (text === undefined) return undefined;
      const next = change(this.decode<T>(key, text));
      const sealed = sealRecord(this.secrets, key, next);
      if (!(await this.storage.replaceIfUnchanged(key, text, sealed))) continue;
      await this.announce(key);
      return next;
    }
  }

  async delete(key: string): Promise<void> {
    await this.storage.delete(key);
    await this.announce(key);
  }

  close(): void {
    clearInterval(this.poller);
  }

  private async announce(key: string): Promise<void> {
    this.cache.delete(key);
    const number = await this.storage.increment(CHANGE_COUNT, 1, CHANGE_COUNT_TTL_MS);
    // The count is enough: a replica that cannot tell which record changed forgets them all.
    await this.storage.put(changeKey(number), key, CHANGE_TTL_MS).catch(() => undefined);
  }

  private catchUp(): Promise<void> {
    return (this.catchingUp ??= this.forgetChanged().finally(() => (this.catchingUp = undefined)));
  }

  private async forgetChanged(): Promise<void> {
    const asked = Date.now();
    const count = Number((await this.storage.get(CHANGE_COUNT)) ?? 0);
    const behind = count - this.seen;
    const numbers = Array.from(
      { length: Math.min(behind, MOST_CHANGES_TO_FOLLOW) },
      (_, index) => count - index,
    );
    const keys = await Promise.all(numbers.map((number) => this.storage.get(changeKey(number))));
    const known = keys.filter((key) => key !== undefined);
    // Only here, once storage has answered, so that an outage empties nothing.
    if (known.length !== behind || asked - this.clearedAt > FORGET_ALL_MS) {
      this.cache.clear();
      this.clearedAt = asked;
    }
    for (const key of known) this.cache.delete(key);
    this.seen = count;
    this.caughtUpAt = asked;
  }

  private decode<T>(key: string, text: string): T {
    const record = openRecord<T>(this.secrets, key, text);
    if (record) return record;
    throw new StorageUnavailable(
      `${key} was sealed under another secret; add it to OPGATE_PREVIOUS_SECRETS.`,
    );
  }
}
