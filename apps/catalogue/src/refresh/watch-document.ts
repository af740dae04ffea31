import { isAbsolute } from 'node:path';
import type { CompiledApi } from '@opgate/contracts';
import type { ServiceContext } from '@opgate/platform';
import type { Jobs } from '@opgate/storage';
import { indexed } from '../search/preparation';
import { loadDocument, loadIfChanged } from './load-document';
import { oneAtATime } from './one-at-a-time';
import { REFRESH_JOB, RefreshHealth } from './refresh-health';
import { watchFiles } from './watch-files';

export interface WatchedDocument {
  readonly current: CompiledApi;
  close(): void;
}

/** Keeps the API in this process's memory, and recompiles it when its document changes. */
export async function watchDocument(context: ServiceContext, jobs: Jobs): Promise<WatchedDocument> {
  const since = Date.now();
  let loaded = await loadDocument(context);
  let checkedAt = Date.now();
  const closing = new AbortController();
  const health = new RefreshHealth(context, () => checkedAt);

  const refresh = oneAtATime(async () => {
    try {
      const changed = await loadIfChanged(context, loaded.version);
      checkedAt = Date.now();
      if (!changed) return;
      await indexed(changed.api);
      loaded = changed;
      context.log.info({ operations: changed.api.operations.length }, 'serving a new index');
    } catch (error) {
      health.reportFailure(error);
    }
  });

  const files = (): string[] => loaded.files.filter((file) => isAbsolute(file));
  void watchFiles({ files, since, onChange: refresh, signal: closing.signal });
  jobs.repeat(REFRESH_JOB, context.config.api.refreshSeconds * 1000, refresh);
  return {
    get current() {
      return loaded.api;
    },
    close: () => closing.abort(),
  };
}
