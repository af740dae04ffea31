import { SetupError, type ApiSettings, type CompiledApi } from '@opgate/contracts';
import { inspectSource, readSource, type Compilation } from '@opgate/openapi';
import { whileLoading } from '../progress';
import { compareOperations } from './changes';
import { renderChanges, renderReport, renderVerdict } from './render';
import { buildReport, factsOf, type DocumentReport } from './report';

interface CheckOptions {
  json?: boolean;
  /** An earlier version of the document, a file or a URL. */
  against?: string;
}

/** A further part of the report. */
interface Section {
  /** The key under which `--json` shows `data`. */
  name: string;
  data: unknown;
  text: string;
  /** Any fault fails the check. */
  faults: number;
}

export type ExtraSection = (api: CompiledApi) => Section | Promise<Section>;

/** Prints the report and returns the exit code: 1 if there is a fault. */
export async function runCheck(
  settings: ApiSettings,
  options: CheckOptions,
  extraSections: ExtraSection[] = [],
): Promise<number> {
  try {
    const compilation = await inspect(settings);
    const report = buildReport(compilation);
    const sections = await Promise.all(extraSections.map(async (build) => build(compilation.api)));
    if (options.against) sections.push(await changesSince(options.against, settings, report));
    const errors = report.problems.filter(({ severity }) => severity === 'error');
    const faults = sections.reduce((sum, section) => sum + section.faults, errors.length);
    console.log((options.json ? asJson : asText)(report, sections, faults));
    return faults > 0 ? 1 : 0;
  } catch (error) {
    // A script that asked for JSON gets JSON, even when there is no document to report on.
    if (!(error instanceof SetupError) || !options.json) throw error;
    const problem = {
      severity: 'error',
      kind: 'unreadable',
      where: 'input',
      message: error.message,
    };
    console.log(JSON.stringify({ ok: false, faults: 1, problems: [problem] }, null, 2));
    return 1;
  }
}

function inspect(settings: ApiSettings): Promise<Compilation> {
  return whileLoading(settings.api.document, async () =>
    inspectSource(await readSource(settings.api), settings),
  );
}

/** The old document is read under today's settings, so only changes to the document show. */
async function changesSince(
  document: string,
  settings: ApiSettings,
  report: DocumentReport,
): Promise<Section> {
  const sameOrigin = URL.parse(document)?.origin === URL.parse(settings.api.document)?.origin;
  const documentHeaders = sameOrigin ? settings.api.documentHeaders : undefined;
  const old = await inspect({ ...settings, api: { ...settings.api, document, documentHeaders } });
  const changes = compareOperations(old.api.operations.map(factsOf), report.operations);
  return { name: 'changes', data: changes, text: renderChanges(changes), faults: 0 };
}

function asJson(report: DocumentReport, sections: Section[], faults: number): string {
  const extras = Object.fromEntries(sections.map(({ name, data }) => [name, data]));
  return JSON.stringify({ ok: faults === 0, faults, ...report, ...extras }, null, 2);
}

function asText(report: DocumentReport, sections: Section[], faults: number): string {
  const blocks = [
    ...renderReport(report),
    ...sections.map(({ text }) => text),
    renderVerdict(report, faults),
  ];
  return blocks.filter(Boolean).join('\n\n');
}
