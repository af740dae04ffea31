import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { features } from './features';
import { githubDocument } from './inputs';
import { CLIENTS } from './measure';
import type { Setting } from './setting';
import { sideBySide } from './side-by-side';
import { soak } from './soak';
import { startUp } from './start-up';
import { tenants } from './tenants';
import { startUpstream } from './upstream';

const SUITES: Record<string, (setting: Setting) => Promise<string>> = {
  peer: sideBySide,
  features,
  tenants,
  'start-up': startUp,
  soak,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    /** GitHub's document; installed from npm if not given. */
    document: { type: 'string' },
    rounds: { type: 'string', default: '9' },
    calls: { type: 'string', default: '4000' },
    only: { type: 'string', default: '' },
  },
});

const suite = SUITES[positionals[0] ?? 'peer'];
if (!suite) throw new Error(`The suites are: ${Object.keys(SUITES).join(', ')}.`);

const upstream = await startUpstream();
const stops: (() => unknown)[] = [() => upstream.stop()];
try {
  const report = await suite({
    document: values.document ? resolve(values.document) : githubDocument(),
    upstreamUrl: upstream.url,
    rounds: Number(values.rounds),
    calls: Number(values.calls),
    only: new RegExp(values.only, 'i'),
    onEnd: (stop) => stops.push(stop),
  });
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
  console.log(`${machine}; ${CLIENTS} clients; medians of ${values.rounds} rounds\n\n${report}`);
} finally {
  await Promise.all(stops.map((stop) => stop()));
}
