import { setTimeout as sleep } from 'node:timers/promises';
import { newId } from '@opgate/platform';
import type { Storage } from '@opgate/storage';
import type { Impatient } from '../impatient';

const FORMAT = 1;
/** A dead replica's places come free after this long. */
const LEASE_MS = 15_000;
const RENEW_MS = 5000;
/** How often places that went unused are handed back. */
const TICK_MS = 100;
/** A tick apart. Another replica takes two ticks to hand back a place that it no longer uses. */
const MOST_DENIALS = 5;

interface Leases {
  format: number;
  byReplica: Record<string, { places: number; until: number }>;
}

interface Holding {
  inUse: number;
  /** The most in use since the last tick. */
  peak: number;
  places: number;
  /** Calls that are waiting to hear whether there is a place. */
  waiting: number;
  leasedAt: number;
  leasing?: Promise<boolean>;
}

/**
 * At most so many calls at once, over all replicas. A replica leases places and reuses them, so a
 * busy caller costs few round trips. While storage is down, each replica counts by itself.
 */
export class ConcurrencyLimiter {
  private readonly replica = newId();
  private readonly holdings = new Map<string, Holding>();
  private readonly ticker = setInterval(() => this.tick(), TICK_MS).unref();

  constructor(
    private readonly storage: Storage,
    private readonly impatient: Impatient,
  ) {}

  /** The function that ends the call, or undefined if there is no place for it. */
  async enter(key: string, limit: number): Promise<(() => void) | undefined> {
    const holding = this.holdings.get(key) ?? {
      inUse: 0,
      peak: 0,
      places: 0,
      waiting: 0,
      leasedAt: 0,
    };
    this.holdings.set(key, holding);
    if (holding.inUse + holding.waiting >= limit) return undefined;
    for (let denials = 0; holding.inUse >= holding.places;) {
      if (denials === MOST_DENIALS) return undefined;
      holding.waiting++;
      if (denials > 0) await sleep(TICK_MS);
      // A lease that was granted whole, and that others took, says nothing about the limit.
      if (!(await this.lease(key, holding, holding.inUse + holding.waiting, limit))) denials++;
      holding.waiting--;
    }
    holding.peak = Math.max(holding.peak, ++holding.inUse);
    return () => holding.inUse--;
  }

  close(): void {
    clearInterval(this.ticker);
  }

  private tick(): void {
    for (const [key, holding] of this.holdings) {
      if (holding.leasing || holding.waiting > 0) continue;
      const needed = holding.peak;
      holding.peak = holding.inUse;
      if (holding.places === 0) {
        this.holdings.delete(key);
      } else if (needed < holding.places || Date.now() - holding.leasedAt > RENEW_MS) {
        holding.places = needed;
        void this.lease(key, holding, needed, Infinity);
      }
    }
  }

  /** False if it got fewer places than it wanted. */
  private lease(key: string, holding: Holding, wanted: number, limit: number): Promise<boolean> {
    return (holding.leasing ??= this.impatient
      .ask(() => this.agree(key, holding.places, wanted, limit))
      .then((granted = Math.min(wanted, limit)) => {
        Object.assign(holding, { places: granted, leasedAt: Date.now(), leasing: undefined });
        return granted >= wanted;
      }));
  }

  /** Writes this replica's share into the shared record, and answers it. */
  private async agree(key: string, held: number, wanted: number, limit: number): Promise<number> {
    for (;;) {
      const text = await this.storage.get(key);
      const now = Date.now();
      const leases = text ? (JSON.parse(text) as Leases).byReplica : {};
      const others = Object.entries(leases).filter(
        ([replica, { until }]) => replica !== this.replica && until > now,
      );
      const free = limit - others.reduce((sum, [, { places }]) => sum + places, 0);
      // A replica that keeps being denied more must still renew the places that it has.
      const isFresh = (leases[this.replica]?.until ?? 0) > now + LEASE_MS - RENEW_MS;
      if (free <= held && (held === 0 || isFresh)) return held;
      const places = Math.max(held, Math.min(wanted, free));
      const byReplica = {
        ...Object.fromEntries(others),
        [this.replica]: { places, until: now + LEASE_MS },
      };
      const next = JSON.stringify({ format: FORMAT, byReplica });
      const written = text
        ? await this.storage.replaceIfUnchanged(key, text, next, LEASE_MS)
        : (await this.storage.putIfAbsent(key, next, LEASE_MS)) === undefined;
      if (written) return places;
    }
  }
}
