import type { Spawned } from '@opgate/testing';
import { usageOf } from './usage';

export const CLIENTS = 16;

/** One kind of call to one server. */
export interface Workload {
  processes: Spawned[];
  /** Calls in a round. */
  calls: number;
  /** Makes one call, with arguments that follow from the serial number. Rejects if it failed. */
  call(serial: number): Promise<void>;
}

export interface Figures {
  cpuMs: number;
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
  rssMb: number;
}

let serial = 0;

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN;
}

export async function measureRound(workload: Workload): Promise<Figures> {
  const latencies: number[] = [];
  let left = workload.calls;
  const client = async (): Promise<void> => {
    while (left-- > 0) {
      const sent = performance.now();
      await workload.call(++serial);
      latencies.push(performance.now() - sent);
    }
  };
  const before = await usageOf(workload.processes);
  const started = performance.now();
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const seconds = (performance.now() - started) / 1000;
  const after = await usageOf(workload.processes);
  return {
    cpuMs: (after.cpuMs - before.cpuMs) / workload.calls,
    perSecond: workload.calls / seconds,
    p50Ms: quantile(latencies, 0.5),
    p99Ms: quantile(latencies, 0.99),
    rssMb: after.rssBytes / 1e6,
  };
}

export interface Measured extends Figures {
  /** Of the first round of all, before the JavaScript engine has optimised anything. */
  coldCpuMs: number;
}

/** Workloads take turns, so that a noisy moment hits all alike. Warm-up rounds are not counted. */
export async function measureInTurns(
  workloads: Map<string, Workload>,
  rounds: number,
  warmUps = 1,
): Promise<Map<string, Measured>> {
  const taken = new Map([...workloads.keys()].map((name): [string, Figures[]] => [name, []]));
  for (let round = 1 - warmUps; round <= rounds; round++) {
    console.error(round <= 0 ? 'Warming up' : `Round ${round} of ${rounds}`);
    for (const [name, workload] of workloads) taken.get(name)?.push(await measureRound(workload));
  }
  return new Map(
    [...taken].map(([name, all]) => [
      name,
      { ...medianOf(all.slice(warmUps)), coldCpuMs: all[0]?.cpuMs ?? NaN },
    ]),
  );
}

function medianOf(rounds: Figures[]): Figures {
  const median = (key: keyof Figures): number =>
    quantile(
      rounds.map((round) => round[key]),
      0.5,
    );
  return {
    cpuMs: median('cpuMs'),
    perSecond: median('perSecond'),
    p50Ms: median('p50Ms'),
    p99Ms: median('p99Ms'),
    rssMb: median('rssMb'),
  };
}
