import { findProgram, type Environment, type Topology } from '@opgate/testing';
import { calls, readArguments, writeArguments } from './calls';
import { measureInTurns, type Measured, type Workload } from './measure';
import { OpgateClient, type Revision } from './opgate-client';
import { startPeer } from './peer';
import { startOurs, type Setting } from './setting';
import { figuresTable, table } from './table';

/** Ours, what it is set against, and the most that ours may cost as a share of that. */
const TARGETS: [string, string, number][] = [
  ['Read', 'Peer: read', 1 / 2],
  ['Read, 2026-07-28', 'Peer: read', 1 / 2],
  ['Keyed write', 'Peer: write', 1 / 1.5],
  ['Search', 'Peer: list endpoints', 1 / 20],
  ['Read, three services', 'Peer: read', 1],
  ['Read, traced', 'Read', 1.25],
];

/** Measured apart, since a process that waits long for its turn drops its optimised code. */
const GROUPS = [/read/i, /write/i, /list|search/i];
const WARM_UPS = 4;

export async function sideBySide(setting: Setting): Promise<string> {
  const figures = new Map<string, Measured>();
  for (const group of GROUPS) {
    const workloads = new Map<string, Workload>();
    for (const [name, prepare] of Object.entries(workloadsFor(setting))) {
      if (group.test(name) && setting.only.test(name)) workloads.set(name, await prepare());
    }
    for (const row of await measureInTurns(workloads, setting.rounds, WARM_UPS))
      figures.set(...row);
    await Promise.all(
      [...workloads.values()].flatMap(({ processes }) =>
        processes.map((one) => one.stop('SIGKILL')),
      ),
    );
  }
  const ratios = TARGETS.flatMap(([ours, theirs, most]) => {
    const [our, their] = [figures.get(ours), figures.get(theirs)];
    if (!our || !their) return [];
    const share = our.cpuMs / their.cpuMs;
    const cold = inWords(our.coldCpuMs / their.coldCpuMs);
    return [[ours, theirs, inWords(share), inWords(most), share <= most ? 'met' : 'missed', cold]];
  });
  const heading = ['Call', 'Against', 'CPU', 'Target', '', 'In the first round'];
  return `${figuresTable(figures)}\n\n${table([heading, ...ratios])}`;
}

function inWords(share: number): string {
  if (share === 1) return 'no more';
  return share < 1 ? `${(1 / share).toFixed(2)}x less` : `${((share - 1) * 100).toFixed(0)}% more`;
}

/** Each workload has servers of its own, so that none is warmed up by another's calls. */
function workloadsFor(setting: Setting): Record<string, () => Promise<Workload>> {
  const ours =
    (
      tool: string,
      args: (serial: number) => object,
      options: { revision?: Revision; topology?: Topology; env?: Environment } = {},
    ) =>
    async (): Promise<Workload> => {
      const { url, gateway, catalogue, executor } = await startOurs(setting, options);
      const client = new OpgateClient(url, options.revision ?? '2025-11-25');
      return {
        processes: [gateway, catalogue, executor],
        calls: setting.calls,
        call: async (serial) => void (await client.call(tool, args(serial))),
      };
    };
  const theirs =
    (tool: string, args: (serial: number) => object, count = setting.calls) =>
    async (): Promise<Workload> => {
      const peer = await startPeer(setting.document, setting.upstreamUrl);
      setting.onEnd(() => peer.server.stop('SIGKILL'));
      return {
        processes: [peer.server],
        calls: count,
        call: (serial) => peer.call(tool, args(serial)),
      };
    };

  const issues = '/repos/{owner}/{repo}/issues';
  const traced = { env: { OTEL_EXPORTER_OTLP_ENDPOINT: setting.upstreamUrl } };
  const apart = { topology: 'three services' } as const;
  return {
    'Peer: read': theirs('invoke-api-endpoint', (serial) => ({
      endpoint: `${issues}/{issue_number}`,
      method: 'GET',
      params: calls.issue(serial),
    })),
    Read: ours('execute_read', readArguments),
    'Read, 2026-07-28': ours('execute_read', readArguments, { revision: '2026-07-28' }),
    'Read, traced': ours('execute_read', readArguments, traced),
    'Peer: write': theirs('invoke-api-endpoint', (serial) => ({
      endpoint: issues,
      method: 'POST',
      params: { ...calls.repository(serial), ...calls.newIssue(serial) },
    })),
    'Keyed write': ours('execute_create', writeArguments),
    'Peer: list endpoints': theirs('list-api-endpoints', () => ({}), Math.ceil(setting.calls / 40)),
    Search: ours('search_operations', (serial) => ({ query: calls.query(serial) })),
    ...(findProgram('redis-server') && {
      'Read, three services': ours('execute_read', readArguments, apart),
      'Keyed write, three services': ours('execute_create', writeArguments, apart),
    }),
  };
}
