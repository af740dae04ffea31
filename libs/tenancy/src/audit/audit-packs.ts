import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { firstIdAt, timeOfId } from '@opgate/platform';
import type { LogEntry, Storage } from '@opgate/storage';
import { AUDIT_LOG } from './audit-row';

/** Older rows, compressed together. A pack has its first row's id, and no two packs overlap. */
const AUDIT_PACKS = 'audit:packs';
const FORMAT = 1;
const ROWS_A_PACK = 1000;
const HOUR_MS = 3_600_000;
/** Far less than the time between two runs, and than a stopping process waits for one. */
const PACKING_MS = 3000;

export function startOfHour(time: number): Date {
  return new Date(time - (time % HOUR_MS));
}

/** Moves rows from the log into packs. One that arrives after its neighbours left stays behind. */
export async function packAuditRows(storage: Storage, until: Date): Promise<void> {
  const stopAt = performance.now() + PACKING_MS;
  while (performance.now() < stopAt) {
    const after = (await newestPack(storage)).at(-1)?.id;
    const range = { after, before: firstIdAt(until), limit: ROWS_A_PACK };
    const page = await storage.read(AUDIT_LOG, range);
    const id = page[0]?.id;
    if (id === undefined) return;
    // A pack stays within one hour, so that retention can drop it whole.
    const end = firstIdAt(startOfHour(timeOfId(id).getTime() + HOUR_MS));
    const entries = page.filter((entry) => entry.id < end);
    const packed = (await promisify(gzip)(JSON.stringify(entries))).toString('base64');
    await storage.append(AUDIT_PACKS, { id, value: JSON.stringify({ format: FORMAT, packed }) });
    await storage.remove(AUDIT_LOG, ...entries.map((entry) => entry.id));
  }
}

export async function dropRowsBefore(storage: Storage, time: Date): Promise<void> {
  await storage.trim(AUDIT_LOG, firstIdAt(time));
  await storage.trim(AUDIT_PACKS, firstIdAt(startOfHour(time.getTime())));
}

/** Every row between two ids, packed or not, newest first and once each. */
export async function* rowsBetween(
  storage: Storage,
  after: string,
  before: string | undefined,
): AsyncGenerator<LogEntry> {
  while (before === undefined || before > after) {
    // The log first: a row that is being packed is then met in one place or in both.
    const range = { after, before, limit: ROWS_A_PACK, newestFirst: true };
    const loose = await storage.read(AUDIT_LOG, range);
    const packed = await newestPack(storage, before);
    // Below this id, either of the two may have more rows than were read.
    const floor = [after, loose[ROWS_A_PACK - 1]?.id, packed[0]?.id].reduce<string>(
      (highest, id = '') => (id > highest ? id : highest),
      '',
    );
    const byId = new Map([...loose, ...packed].map((entry) => [entry.id, entry]));
    yield* [...byId.values()]
      .filter(({ id }) => id >= floor && (before === undefined || id < before))
      .sort((first, second) => (first.id < second.id ? 1 : -1));
    before = floor;
  }
}

/** The rows, oldest first, of the last pack that starts before the id. */
async function newestPack(storage: Storage, before?: string): Promise<LogEntry[]> {
  const [pack] = await storage.read(AUDIT_PACKS, { before, limit: 1, newestFirst: true });
  if (!pack) return [];
  const { packed } = JSON.parse(pack.value) as { packed: string };
  const json = await promisify(gunzip)(Buffer.from(packed, 'base64'));
  return JSON.parse(json.toString()) as LogEntry[];
}
