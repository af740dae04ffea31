import type { LogEntry, LogRange, Storage } from '../storage';
import { everyPrimaryOf } from './client';
import type { Connection } from './connection';

const VALUES = 'opgate:';
const LOGS = 'opgate-log:';

// A log is a sorted set whose members, `id NUL value`, all have one score and so sort as text.
const SEPARATOR = '\0';
const justBefore = (id: string): string => `(${id}${SEPARATOR}`;
const atOrAfter = (id: string): string => `[${id}${SEPARATOR}`;
const justAfter = (id: string): string => `(${id}\x01`;

const lifetime = (ttlMs: number): number => Math.max(1, Math.ceil(ttlMs));
const lifetimeOrNone = (ttlMs?: number): number | '' =>
  ttlMs === undefined ? '' : lifetime(ttlMs);

export class RedisStorage implements Storage {
  constructor(private readonly connection: Connection) {}

  async get(key: string): Promise<string | undefined> {
    return (await this.connection.read((redis) => redis.get(VALUES + key))) ?? undefined;
  }

  async put(key: string, value: string, ttlMs?: number): Promise<void> {
    await this.connection.write((redis) =>
      ttlMs === undefined
        ? redis.set(VALUES + key, value)
        : redis.set(VALUES + key, value, 'PX', lifetime(ttlMs)),
    );
  }

  async delete(key: string): Promise<void> {
    await this.connection.write((redis) => redis.del(VALUES + key));
  }

  async putIfAbsent(key: string, value: string, ttlMs?: number): Promise<string | undefined> {
    const existing = await this.connection.write((redis) =>
      redis.putIfAbsent(VALUES + key, value, lifetimeOrNone(ttlMs)),
    );
    return existing ?? undefined;
  }

  async replaceIfUnchanged(
    key: string,
    expected: string,
    next: string | undefined,
    ttlMs?: number,
  ): Promise<boolean> {
    const values = next === undefined ? [] : [next];
    const replaced = await this.connection.write((redis) =>
      redis.replaceIfUnchanged(VALUES + key, expected, lifetimeOrNone(ttlMs), ...values),
    );
    return replaced === 1;
  }

  increment(key: string, by: number, ttlMs: number): Promise<number> {
    return this.connection.write((redis) => redis.increment(VALUES + key, by, lifetime(ttlMs)));
  }

  async *keys(prefix: string): AsyncIterable<string> {
    const pattern = `${VALUES}${prefix.replace(/[\\*?[\]]/g, '\\$&')}*`;
    // SCAN may name a key more than once.
    const seen = new Set<string>();
    for (const primary of await this.connection.read(everyPrimaryOf)) {
      let cursor = '0';
      do {
        const [next, keys] = await this.connection.read(() =>
          primary.scan(cursor, 'MATCH', pattern, 'COUNT', 1000),
        );
        for (const key of keys) {
          if (!seen.has(key)) yield key.slice(VALUES.length);
          seen.add(key);
        }
        cursor = next;
      } while (cursor !== '0');
    }
  }

  async append(log: string, { id, value }: LogEntry): Promise<void> {
    await this.connection.write((redis) => redis.zadd(LOGS + log, 0, id + SEPARATOR + value));
  }

  async read(
    log: string,
    { after, before, limit, newestFirst }: LogRange & { limit: number; newestFirst?: boolean },
  ): Promise<LogEntry[]> {
    const low = after === undefined ? '-' : justAfter(after);
    const high = before === undefined ? '+' : justBefore(before);
    const members = await this.connection.read((redis) =>
      newestFirst
        ? redis.zrevrangebylex(LOGS + log, high, low, 'LIMIT', 0, limit)
        : redis.zrangebylex(LOGS + log, low, high, 'LIMIT', 0, limit),
    );
    return members.map((member) => {
      const end = member.indexOf(SEPARATOR);
      return { id: member.slice(0, end), value: member.slice(end + 1) };
    });
  }

  async remove(log: string, ...ids: string[]): Promise<void> {
    const ranges = ids.flatMap((id) => [atOrAfter(id), justAfter(id)]);
    await this.connection.write((redis) => redis.removeRanges(LOGS + log, ranges));
  }

  async trim(log: string, before: string): Promise<void> {
    await this.connection.write((redis) =>
      redis.zremrangebylex(LOGS + log, '-', justBefore(before)),
    );
  }

  isReady(): Promise<boolean> {
    return this.connection.isReady();
  }

  close(): Promise<void> {
    this.connection.close();
    return Promise.resolve();
  }
}
