import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { SetupError } from '@opgate/contracts';
import { buildConfig, createLogger, readConfig, silentTelemetry } from '@opgate/platform';
import {
  embeddedFolder,
  openBackend,
  StorageUnavailable,
  type BackendContext,
  type Storage,
} from '@opgate/storage';
import type { DataOptions } from '../options';

export interface StoreOptions extends DataOptions {
  config?: string;
}

/** Opens the store that the services use. It needs none of their secrets, and creates nothing. */
export async function withStorage<T>(
  { config: file, dataDir }: StoreOptions,
  work: (storage: Storage, context: BackendContext) => Promise<T>,
): Promise<T> {
  const redisUrl = process.env.OPGATE_REDIS_URL;
  // A new, empty store would report that no write is unknown.
  if (!redisUrl && !existsSync(embeddedFolder(dataDir))) {
    throw new SetupError(
      `There is no store in ${resolve(dataDir)}. Pass the server's --data-dir, or set OPGATE_REDIS_URL.`,
    );
  }
  const config = file
    ? await readConfig(file, { without: ['tenants', 'auth', 'audit'] })
    : buildConfig({ api: { document: 'none' } });
  const context = { config, log: createLogger(), ...silentTelemetry.of('executor') };
  const backend = await openBackend(context, redisUrl ? { redisUrl } : { dataDir });
  try {
    return await work(backend.storage, context);
  } catch (error) {
    if (!(error instanceof StorageUnavailable)) throw error;
    throw new SetupError(`The store is unavailable: ${error.message}`);
  } finally {
    await backend.close();
  }
}
