import {
  calls,
  measureRound,
  OpgateClient,
  PROBE_ENV,
  quantile,
  readArguments,
  startUpstream,
  usageOf,
  writeArguments,
} from '@opgate/bench';
import { startRedis, startStack, type Stack, type TestRedis } from '@opgate/testing';
import { byName, PARTS, SERVICES, type Kind, type Part, type Service } from './parts';
import { packedAuditBytes, redisCpuMs, storedBytes, type StoredBytes } from './redis-usage';

const CALLS: Record<Kind, [tool: string, args: (serial: number) => object]> = {
  Search: ['search_operations', (serial) => ({ query: calls.query(serial) })],
  Read: ['execute_read', readArguments],
  'Keyed write': ['execute_create', writeArguments],
};

export interface Setting {
  document: string;
  rounds: number;
  calls: number;
}

export interface LoadFigures {
  cpuMs: Record<Kind, Record<Part, number>>;
  residentBytes: Record<Service, number>;
  bytesPerWrite: StoredBytes;
  packedAuditRowBytes: number;
}

/** Three services on a durable Redis, with traces and metrics exported. */
export async function measureUnderLoad(setting: Setting): Promise<LoadFigures> {
  const upstream = await startUpstream();
  // With no rewrites, the file's growth is what was appended.
  const redis = await startRedis({ settings: ['auto-aof-rewrite-percentage 0'] });
  const stack = await startStack(
    { api: { document: setting.document, baseUrl: upstream.url } },
    'three services',
    { ...PROBE_ENV, OPGATE_REDIS_URL: redis.url, OTEL_EXPORTER_OTLP_ENDPOINT: upstream.url },
  );
  try {
    const cpuOf = (kind: Kind): Promise<Record<Part, number>> =>
      cpuPerCall(kind, stack, redis, setting);
    const [search, read] = [await cpuOf('Search'), await cpuOf('Read')];
    const before = await storedBytes(redis);
    const write = await cpuOf('Keyed write');
    const after = await storedBytes(redis);
    const writes = setting.calls * (setting.rounds + 1);
    return {
      cpuMs: { Search: search, Read: read, 'Keyed write': write },
      residentBytes: await byName(
        SERVICES,
        async (name) => (await usageOf([stack[name]])).rssBytes,
      ),
      bytesPerWrite: await byName(
        ['ledger', 'audit', 'journal'],
        (name) => (after[name] - before[name]) / writes,
      ),
      packedAuditRowBytes: (await packedAuditBytes(redis)) / writes,
    };
  } finally {
    upstream.stop();
    await Promise.all([stack.stop(), redis.stop()]);
  }
}

/** The median of the rounds, after one that only warms up. */
async function cpuPerCall(
  kind: Kind,
  stack: Stack,
  redis: TestRedis,
  { rounds, calls: count }: Setting,
): Promise<Record<Part, number>> {
  console.error(`Measuring: ${kind}`);
  const [tool, args] = CALLS[kind];
  const client = new OpgateClient(stack.url, '2025-11-25');
  const call = async (serial: number): Promise<void> =>
    void (await client.call(tool, args(serial)));
  const usedBy = async (part: Part): Promise<number> =>
    part === 'redis' ? redisCpuMs(redis) : (await usageOf([stack[part]])).cpuMs;

  const readings: Record<Part, number>[] = [];
  for (let round = 0; round <= rounds; round++) {
    await measureRound({ processes: [], calls: count, call });
    readings.push(await byName(PARTS, usedBy));
  }
  return byName(PARTS, (part) => {
    const used = readings.slice(1).map((now, last) => now[part] - (readings[last]?.[part] ?? NaN));
    return quantile(used, 0.5) / count;
  });
}
