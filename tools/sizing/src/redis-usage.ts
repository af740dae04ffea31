import { buildConfig, createLogger, silentTelemetry } from '@opgate/platform';
import { openBackend } from '@opgate/storage';
import { packAuditRows } from '@opgate/tenancy';
import type { TestRedis } from '@opgate/testing';

const LEDGER_KEYS = 'opgate:*:ledger:*';
const AUDIT_KEYS = 'opgate-log:audit*';
const SUM_OF_SIZES = `
  local bytes = 0
  for _, key in ipairs(redis.call('keys', ARGV[1])) do
    bytes = bytes + redis.call('memory', 'usage', key, 'samples', 0)
  end
  return bytes`;

export interface StoredBytes {
  ledger: number;
  audit: number;
  /** Appended to the file on disk. */
  journal: number;
}

/** The named fields of `INFO`, added up. */
async function infoSum(redis: TestRedis, ...fields: string[]): Promise<number> {
  const info = await redis.command('info');
  const valueOf = (field: string): number =>
    Number(new RegExp(`^${field}:(.+)`, 'm').exec(info)?.[1]);
  return fields.reduce((sum, field) => sum + valueOf(field), 0);
}

export async function redisCpuMs(redis: TestRedis): Promise<number> {
  return (await infoSum(redis, 'used_cpu_sys', 'used_cpu_user')) * 1000;
}

export async function storedBytes(redis: TestRedis): Promise<StoredBytes> {
  const sizeOf = async (keys: string): Promise<number> =>
    Number(await redis.command('eval', SUM_OF_SIZES, '0', keys));
  return {
    ledger: await sizeOf(LEDGER_KEYS),
    audit: await sizeOf(AUDIT_KEYS),
    journal: await infoSum(redis, 'aof_current_size'),
  };
}

/** Packs the audit rows now, as the gateway would once their hour is over. */
export async function packedAuditBytes(redis: TestRedis): Promise<number> {
  const config = buildConfig({ api: { document: 'any' } });
  const context = { config, log: createLogger(), ...silentTelemetry.of('gateway') };
  const backend = await openBackend(context, { redisUrl: redis.url });
  await packAuditRows(backend.storage, new Date()).finally(() => backend.close());
  return (await storedBytes(redis)).audit;
}
