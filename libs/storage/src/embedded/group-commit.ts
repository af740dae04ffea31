import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RootDatabase } from 'lmdb';
import { inTime } from '../in-time';
import { StorageUnavailable } from '../storage';

interface Group {
  changes: (() => unknown)[];
  /** What each change answered or threw, once all are on disk. */
  outcomes: Promise<unknown[]>;
}

/** A commit costs far more than a change, so changes asked for at about one time share one. */
export class GroupCommit {
  private gathering: Group | undefined;
  /** Resolves when every group so far is over. */
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly root: RootDatabase) {}

  async add<T>(change: () => T): Promise<T> {
    const { changes, outcomes } = (this.gathering ??= this.startGroup());
    const place = changes.push(change) - 1;
    const outcome = (await outcomes)[place];
    if (outcome instanceof StorageUnavailable) throw outcome;
    return outcome as T;
  }

  async finished(): Promise<void> {
    await this.last;
  }

  private startGroup(): Group {
    const changes: Group['changes'] = [];
    const committed = this.commit(changes);
    this.last = committed.catch(() => undefined);
    return { changes, outcomes: inTime(committed) };
  }

  private async commit(changes: Group['changes']): Promise<unknown[]> {
    await this.last;
    await nextTurn();
    const endGathering = (): void => {
      if (this.gathering?.changes === changes) this.gathering = undefined;
    };
    try {
      return await this.root.transaction(() => {
        endGathering();
        return changes.map(outcomeOf);
      });
    } catch (error) {
      endGathering();
      // LMDB gives the reason as a second rejected promise, which must be handled.
      await (error as { commitError?: Promise<never> }).commitError;
      throw error;
    }
  }
}

/** One bad change, such as a key that is too long, must not fail the others. */
function outcomeOf(change: () => unknown): unknown {
  try {
    return change();
  } catch (error) {
    return new StorageUnavailable((error as Error).message);
  }
}
