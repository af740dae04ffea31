import { setImmediate as nextTurn } from 'node:timers/promises';
import { open, type Database, type RangeOptions, type RootDatabase } from 'lmdb';
import { StorageUnavailable, type LogEntry, type LogRange, type Storage } from '../storage';
import { GroupCommit } from './group-commit';

const NEVER = Number.MAX_SAFE_INTEGER;
const PAGE_SIZE = 1000;
/** LMDB stores no longer key, and throws if it is asked for a much longer one. */
const MAX_KEY_BYTES = 1978;
/** Sorts after every text in an LMDB key. */
const LAST = Buffer.from([0xff]);

const expiryAfter = (ttlMs?: number): number => (ttlMs === undefined ? NEVER : Date.now() + ttlMs);

/**
 * Storage in LMDB. Its write lock spans processes, so several may share one folder. A value's
 * LMDB "version" is the time at which it expires.
 */
export class EmbeddedStorage implements Storage {
  private readonly root: RootDatabase;
  private readonly values: Database<string, string>;
  private readonly logs: Database<string, [log: string, id: string]>;
  private readonly commits: GroupCommit;
  private closed = false;

  constructor(folder: string) {
    const options = {
      noSubdir: false,
      permissionsMode: 0o600,
      // Address space, which `ulimit -v` counts. It doubles when full, but the old map stays, and
      // is counted as memory, so it starts large.
      mapSize: 2 ** 30,
      // A commit is then on disk before it resolves or anyone can read it.
      overlappingSync: false,
      // Its batches have a promise that nobody can handle, so a full disk would end the process.
      eventTurnBatching: false,
    };
    this.root = open(folder, options);
    this.commits = new GroupCommit(this.root);
    this.values = this.root.openDB('values', { encoding: 'string', useVersions: true });
    this.logs = this.root.openDB('logs', { encoding: 'string' });
  }

  get(key: string): Promise<string | undefined> {
    return this.view(() => this.live(key)?.value);
  }

  put(key: string, value: string, ttlMs?: number): Promise<void> {
    return this.commit(() => {
      this.values.putSync(key, value, expiryAfter(ttlMs));
    });
  }

  delete(key: string): Promise<void> {
    return this.commit(() => void this.values.removeSync(key));
  }

  putIfAbsent(key: string, value: string, ttlMs?: number): Promise<string | undefined> {
    return this.commit(() => {
      const existing = this.live(key);
      if (!existing) this.values.putSync(key, value, expiryAfter(ttlMs));
      return existing?.value;
    });
  }

  replaceIfUnchanged(
    key: string,
    expected: string,
    next: string | undefined,
    ttlMs?: number,
  ): Promise<boolean> {
    return this.commit(() => {
      if (this.live(key)?.value !== expected) return false;
      if (next === undefined) this.values.removeSync(key);
      else this.values.putSync(key, next, expiryAfter(ttlMs));
      return true;
    });
  }

  increment(key: string, by: number, ttlMs: number): Promise<number> {
    return this.commit(() => {
      const existing = this.live(key);
      const count = Number(existing?.value ?? 0) + by;
      this.values.putSync(key, String(count), existing?.version ?? expiryAfter(ttlMs));
      return count;
    });
  }

  async *keys(prefix: string): AsyncIterable<string> {
    for await (const page of this.pages(prefix)) {
      for (const { key, expired } of page) if (!expired) yield key;
    }
  }

  append(log: string, { id, value }: LogEntry): Promise<void> {
    return this.commit(() => {
      this.logs.putSync([log, id], value);
    });
  }

  read(
    log: string,
    { after, before, limit, newestFirst }: LogRange & { limit: number; newestFirst?: boolean },
  ): Promise<LogEntry[]> {
    const [low, high] = [after === undefined ? [log] : [log, after], [log, before ?? LAST]];
    const ends: RangeOptions = newestFirst ? { start: high, end: low } : { start: low, end: high };
    const range = { ...ends, exclusiveStart: true, reverse: newestFirst, limit };
    return this.view(() =>
      Array.from(this.logs.getRange(range), ({ key, value }) => ({ id: key[1], value })),
    );
  }

  remove(log: string, ...ids: string[]): Promise<void> {
    return this.commit(() => {
      for (const id of ids) this.logs.removeSync([log, id]);
    });
  }

  /** A page at a time, so that a long log does not hold up the ledger's commits. */
  async trim(log: string, before: string): Promise<void> {
    const removePage = (): boolean => {
      const keys = [...this.logs.getKeys({ start: [log], end: [log, before], limit: PAGE_SIZE })];
      for (const key of keys) this.logs.removeSync(key);
      return keys.length === PAGE_SIZE;
    };
    while (await this.commit(removePage));
  }

  /** Frees the room of expired values, which every read already ignores. */
  async purgeExpired(): Promise<void> {
    for await (const page of this.pages('')) {
      const expired = page.filter((entry) => entry.expired);
      if (expired.length === 0) continue;
      await this.commit(() => {
        // Looked at again under the lock: the key may have been claimed anew since.
        for (const { key } of expired) if (!this.live(key)) this.values.removeSync(key);
      });
    }
  }

  isReady(): Promise<boolean> {
    return Promise.resolve(!this.closed);
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    await this.commits.finished();
    await this.root.close();
  }

  private live(key: string): { value: string; version?: number } | undefined {
    const entry = Buffer.byteLength(key) > MAX_KEY_BYTES ? undefined : this.values.getEntry(key);
    return entry && (entry.version ?? NEVER) > Date.now() ? entry : undefined;
  }

  /** Walks keys a page at a time, letting calls run in between. */
  private async *pages(prefix: string): AsyncIterable<{ key: string; expired: boolean }[]> {
    let from: RangeOptions = { start: prefix };
    for (;;) {
      const page = await this.view(() =>
        [...this.values.getKeys({ ...from, limit: PAGE_SIZE })]
          .filter((key) => key.startsWith(prefix))
          .map((key) => ({ key, expired: !this.live(key) })),
      );
      yield page;
      if (page.length < PAGE_SIZE) return;
      from = { start: page.at(-1)?.key, exclusiveStart: true };
      await nextTurn();
    }
  }

  private view<T>(read: () => T): Promise<T> {
    try {
      // A fresh snapshot shows what other processes have just committed.
      this.root.resetReadTxn();
      return Promise.resolve(read());
    } catch (error) {
      return Promise.reject(new StorageUnavailable((error as Error).message));
    }
  }

  private commit<T>(change: () => T): Promise<T> {
    if (this.closed) return Promise.reject(new StorageUnavailable('The store is closed.'));
    return this.commits.add(change);
  }
}
