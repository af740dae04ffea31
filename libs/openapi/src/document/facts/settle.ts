import type { ApiSettings } from '@opgate/contracts';
import { withUniqueKeys } from '../operation/parameters';
import type { Problems } from '../problems';
import type { SharedSchemas } from '../schema/shared';
import { groupBy } from '../values';
import { isBatch } from './batch';
import { isWrite, type Draft } from './draft';
import { assignLinks } from './links';
import { applyConfiguration, refuseOverride } from './overrides';
import { forbidRivalPaths } from './rival-paths';
import { assignScopes } from './scopes';
import { linkTwins } from './twins';

/** Settles every fact. Each step reads only what the steps before it have settled. */
export function settleFacts(
  drafts: Draft[],
  settings: ApiSettings,
  shared: SharedSchemas,
  problems: Problems,
): void {
  applyConfiguration(drafts, settings, problems);
  rename(drafts);
  for (const draft of drafts) {
    applyStatedFacts(draft);
    draft.exclusion ??= whyHidden(draft, shared);
  }
  linkTwins(drafts, settings.api, problems.at('api.twins'));
  assignScopes(drafts);
  forbidRivalPaths(drafts);
  const offered = drafts.filter(({ exclusion }) => !exclusion);
  for (const draft of offered) {
    applyClass(draft, settings.api);
    draft.operation.parameters = withUniqueKeys(draft.operation.parameters);
  }
  assignLinks(offered, settings.api.docsUrl);
}

function rename(drafts: Draft[]): void {
  const byId = groupBy(
    drafts,
    ({ operation, overrides }) => overrides.operation_id ?? operation.id,
  );
  for (const [id, rivals] of byId) {
    for (const draft of rivals.filter(({ overrides }) => overrides.operation_id)) {
      if (rivals.length === 1) draft.operation.id = id;
      else refuseOverride(draft, 'operation_id', `another operation is also called "${id}".`);
    }
  }
}

function applyStatedFacts({ operation, overrides }: Draft): void {
  operation.summary = overrides.summary ?? operation.summary;
  operation.resource = overrides.resource ?? operation.resource;
  operation.verbClass = overrides.verb_class ?? operation.verbClass;
  operation.keywords = overrides.keywords ?? [];
  operation.openWorld = overrides.open_world ?? false;
  operation.approval = overrides.approval ?? false;
}

function whyHidden(
  { operation, overrides, configured }: Draft,
  shared: SharedSchemas,
): string | undefined {
  if (overrides.hidden) return `hidden by ${configured.hidden ? 'the configuration' : 'x-opgate'}`;
  if (overrides.hidden === false || !isBatch(operation, shared)) return undefined;
  return 'hidden because its body takes a method and a path, which would bypass scopes (hidden: false offers it)';
}

/** The facts that follow from the final class. */
function applyClass(draft: Draft, settings: ApiSettings['api']): void {
  const { operation, overrides, doubt } = draft;
  operation.destructive = overrides.destructive ?? operation.verbClass === 'delete';
  if (isWrite(draft)) {
    operation.idempotency =
      overrides.idempotency ?? (operation.method === 'POST' ? 'required' : 'optional');
    const header = settings.idempotency?.header;
    if (header) operation.idempotencyHeader = header;
  } else {
    delete operation.idempotencyHeader;
  }
  if (doubt && !overrides.verb_class && draft.twinOf.length === 0) {
    draft.report('doubtful_class', `${operation.id} is classed ${operation.verbClass}: ${doubt}.`);
  }
}
