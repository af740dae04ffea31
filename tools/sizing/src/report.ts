import { table } from '@opgate/bench';
import { buildConfig } from '@opgate/platform';
import type { InFlightBytes } from './in-flight';
import { PARTS, SERVICES, type Kind, type Part } from './parts';
import type { LoadFigures } from './under-load';

/** What the estimate assumes. */
const CALLS_A_SECOND: Record<Kind, number> = { Search: 2000, Read: 7900, 'Keyed write': 100 };
const CPU_TARGET = 0.6;
const API_SECONDS = 0.2;

const KINDS = Object.keys(CALLS_A_SECOND) as Kind[];
const HEADINGS = ['Gateway', 'Catalogue', 'Executor', 'Redis'];

const row = (title: string, cell: (part: Part) => string | undefined): string[] => [
  title,
  ...PARTS.map((part) => cell(part) ?? '-'),
];

/** A cell for each part that has a figure. */
const scaled =
  (figures: Partial<Record<Part, number>>, factor: number) =>
  (part: Part): string | undefined =>
    figures[part] === undefined ? undefined : (figures[part] * factor).toFixed(0);

export function measuredTable(load: LoadFigures, inFlight: InFlightBytes): string {
  const { ledger, audit, journal } = load.bytesPerWrite;
  return table([
    ['Measured', ...HEADINGS],
    ...KINDS.map((kind) => row(`${kind}: CPU ms`, (part) => load.cpuMs[kind][part].toFixed(3))),
    row('Resident memory after the load: MB', scaled(load.residentBytes, 1e-6)),
    row('A read in flight: KB', scaled(inFlight, 1e-3)),
    row("A write's ledger record: bytes", scaled({ redis: ledger }, 1)),
    row("A write's audit row: bytes", scaled({ redis: audit }, 1)),
    row('That row, once packed: bytes', scaled({ redis: load.packedAuditRowBytes }, 1)),
    row('A write, appended to disk: bytes', scaled({ redis: journal }, 1)),
  ]);
}

export function estimateTable(load: LoadFigures, inFlight: InFlightBytes): string {
  const defaults = buildConfig({ api: { document: 'any' } });
  const { retentionHours } = defaults.ledger;
  const { retentionDays } = defaults.audit;
  const { Read: reads, 'Keyed write': writes } = CALLS_A_SECOND;
  const { ledger, journal } = load.bytesPerWrite;
  const coresFor = (kind: Kind, part: Part): number =>
    (CALLS_A_SECOND[kind] * load.cpuMs[kind][part]) / 1000;
  const cores = (part: Part): number => KINDS.reduce((sum, kind) => sum + coresFor(kind, part), 0);
  const replicas = Object.fromEntries(
    SERVICES.map((name) => [name, Math.max(2, Math.ceil(cores(name) / CPU_TARGET))]),
  );
  const total = KINDS.reduce((sum, kind) => sum + CALLS_A_SECOND[kind], 0);
  return table([
    [`Estimate for ${total} calls a second`, ...HEADINGS],
    ...KINDS.map((kind) =>
      row(`${kind}, ${CALLS_A_SECOND[kind]} a second: cores`, (part) =>
        coresFor(kind, part).toFixed(2),
      ),
    ),
    row('All calls: cores', (part) => cores(part).toFixed(2)),
    row(`Replicas at ${CPU_TARGET * 100}% of a core, two at least`, scaled(replicas, 1)),
    row(
      `Calls in flight, if the API takes ${API_SECONDS} s: MB`,
      scaled(inFlight, (reads + writes) * API_SECONDS * 1e-6),
    ),
    row(
      `Ledger, kept ${retentionHours} hours: GB`,
      scaled({ redis: ledger }, writes * retentionHours * 3600e-9),
    ),
    row(
      `Audit log, kept ${retentionDays} days: GB`,
      scaled({ redis: load.packedAuditRowBytes }, writes * retentionDays * 86_400e-9),
    ),
    row('Appended to disk: KB a second', scaled({ redis: journal }, writes * 1e-3)),
  ]);
}
