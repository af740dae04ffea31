import { randomBytes } from 'node:crypto';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SetupError } from '@opgate/contracts';

/** A random value that is made once and kept in the data folder, for this user only. */
export async function keptSecret(dataDir: string, name: string): Promise<string> {
  const file = join(dataDir, name);
  const secret = randomBytes(32).toString('base64url');
  const draft = `${file}.${process.pid}`;
  try {
    const isNew = await mkdir(dataDir, { recursive: true, mode: 0o700 });
    // The default folder lands in whichever project the command is run from.
    if (isNew) await writeFile(join(dataDir, '.gitignore'), '*\n');
    await writeFile(draft, `${secret}\n`, { mode: 0o600, flush: true });
    // A link appears whole or not at all, so processes that start together agree on one value.
    await link(draft, file).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
    });
    await rm(draft);
    return await readKeptSecret(dataDir, name);
  } catch (error) {
    const cause = (error as Error).message;
    throw new SetupError(
      `Cannot keep data in ${resolve(dataDir)} (${cause}). Pass --data-dir with a folder you can write to.`,
    );
  }
}

export async function readKeptSecret(dataDir: string, name: string): Promise<string> {
  return (await readFile(join(dataDir, name), 'utf8')).trim();
}
