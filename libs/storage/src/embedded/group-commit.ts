import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { RootDatabase } from 'lmdb';
import { inTime } from '../in-time';
import { StorageUnavailable } from '../storage';

/** Changes that join a group within this time of one another share one timer. */
const SHARED_TIMER_MS = 50;

interface Group {
  changes: (() => unknown)[];
  /** What each change answered or threw, once all are on disk. */
  outcomes: Promise<unknown[]>;
  /** The same, within a time limit that began at `since`. */
  timed: { outcomes: Promise<unknown[]>; since: number } | undefined;
}

/** A commit costs far more than a change, so changes asked for at about one time share one. */
export class GroupCommit {
  private gathering: Group | undefined;
  /** Resolves when every group so far is over. */
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly root: RootDatabase) {}

  async add<T>(change: () => T): Promise<T> {
    const group = (this.gathering ??= this.startGroup());
    const place = group.changes.push(change) - 1;
    const outcome = (await outcomesInTime(group))[place];
    if (outcome instanceof StorageUnavailable) throw outcome;
    return outcome as T;
  }

  async finished(): Promise<void> {
    await this.last;
  }

  private startGroup(): Group {
    const changes: Group['changes'] = [];
    const outcomes = this.commit(changes);
    this.last = outcomes.catch(() => undefined);
    return { changes, outcomes, timed: undefined };
  }

  private async commit(changes: Group['changes']): Promise<unknown[]> {
    await this.last;
    await nextTurn();
    const endGathering = (): void => {
      if (this.gathering?.changes === changes) this.gathering = undefined;
    };
    try {
      const outcomes = await this.root.transaction(() => {
        endGathering();
        return changes.map(outcomeOf);
      });
      if (process.platform === 'darwin') await flushDrive(this.root);
      return outcomes;
    } catch (error) {
      endGathering();
      // LMDB gives the reason as a second rejected promise, which must be handled.
      await (error as { commitError?: Promise<never> }).commitError;
      throw error;
    }
  }
}

/** A group gathers for as long as the disk stalls, and its latecomers must not fail with the first. */
function outcomesInTime(group: Group): Promise<unknown[]> {
  const now = performance.now();
  if (!group.timed || now - group.timed.since > SHARED_TIMER_MS) {
    group.timed = { outcomes: inTime(group.outcomes), since: now };
  }
  return group.timed.outcomes;
}

/** LMDB ends a commit with an O_DSYNC write, which macOS leaves in the drive's own cache. */
function flushDrive(root: RootDatabase): Promise<void> {
  // The method is missing from the library's types.
  const store = root as unknown as { sync(done: (error?: Error) => void): void };
  return promisify(store.sync.bind(store))();
}

/** One bad change, such as a key that is too long, must not fail the others. */
function outcomeOf(change: () => unknown): unknown {
  try {
    return change();
  } catch (error) {
    return new StorageUnavailable((error as Error).message);
  }
}
