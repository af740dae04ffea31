import { mkdir } from 'node:fs/promises';
import { constants } from 'node:os';
import { SetupError } from '@opgate/contracts';
import type { Backend, BackendContext } from '../backend';
import { EmbeddedStorage } from './embedded-storage';
import { LocalJobs } from './local-jobs';

const PURGE_EVERY_MS = 10 * 60_000;

export async function openEmbeddedBackend(
  context: BackendContext,
  folder: string,
): Promise<Backend> {
  const storage = await openStorage(folder);
  const jobs = new LocalJobs(context);
  jobs.repeat('purge-expired', PURGE_EVERY_MS, () => storage.purgeExpired());
  return {
    storage,
    jobs,
    // Every commit is synced to disk, and no setting turns that off.
    checkDurability: () => Promise.resolve(),
    close: () => jobs.close().then(() => storage.close()),
  };
}

async function openStorage(folder: string): Promise<EmbeddedStorage> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return new EmbeddedStorage(folder);
  } catch (error) {
    const { code, message } = error as { code?: unknown; message: string };
    const remedy =
      code === constants.errno.ENOMEM
        ? 'Raise the limit on address space (ulimit -v).'
        : 'Give --data-dir a local folder that you can write to.';
    throw new SetupError(`Cannot open the store in ${folder} (${message}). ${remedy}`);
  }
}
