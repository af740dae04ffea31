/** Each script touches one key, so all of them run on a cluster. A lifetime of '' is none. */
export const SCRIPTS = {
  // In: value, lifetime. Out: the value that was there, or nil if this one was stored.
  // It reads first, so that a full or read-only Redis still answers with what it holds.
  putIfAbsent: `
    local existing = redis.call('GET', KEYS[1])
    if existing then return existing end
    if ARGV[2] == '' then redis.call('SET', KEYS[1], ARGV[1])
    else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
    return false`,

  // In: expected, lifetime, next (absent to delete). Out: 1 if it held the expected value, else 0.
  replaceIfUnchanged: `
    if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
    if not ARGV[3] then redis.call('DEL', KEYS[1])
    elseif ARGV[2] == '' then redis.call('SET', KEYS[1], ARGV[3])
    else redis.call('SET', KEYS[1], ARGV[3], 'PX', ARGV[2]) end
    return 1`,

  // In: amount, lifetime. Out: the new count.
  // A count announces revocations, so it must work on a full Redis too. Redis lets a script run to
  // its end if its first write, here PERSIST, needs no room.
  increment: `
    local left = redis.call('PTTL', KEYS[1])
    redis.call('PERSIST', KEYS[1])
    local count = redis.call('INCRBY', KEYS[1], ARGV[1])
    redis.call('PEXPIRE', KEYS[1], left < 0 and ARGV[2] or math.max(left, 1))
    return count`,

  // In: the two ends of each range of a sorted set. Out: nothing.
  removeRanges: `
    for i = 1, #ARGV, 2 do redis.call('ZREMRANGEBYLEX', KEYS[1], ARGV[i], ARGV[i + 1]) end`,
};

export interface Scripts {
  putIfAbsent(key: string, value: string, ttlMs: number | ''): Promise<string | null>;
  replaceIfUnchanged(
    key: string,
    expected: string,
    ttlMs: number | '',
    ...next: string[]
  ): Promise<0 | 1>;
  increment(key: string, by: number, ttlMs: number): Promise<number>;
  removeRanges(key: string, ends: string[]): Promise<null>;
}
