import type { LogEntry, Storage } from '@opgate/storage';

const PAGE_SIZE = 500;

/** Walks a whole log, a page at a time. */
export async function* entriesOf(storage: Storage, log: string): AsyncGenerator<LogEntry> {
  let after: string | undefined;
  do {
    const page = await storage.read(log, { after, limit: PAGE_SIZE });
    yield* page;
    after = page[PAGE_SIZE - 1]?.id;
  } while (after);
}
