import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@opentelemetry/api';
import {
  EXECUTOR_CLASSES,
  ToolError,
  toolError,
  type ApiSource,
  type Executor,
  type OnWritten,
  type ToolCall,
  type ToolResult,
} from '@opgate/contracts';
import { answerCall, type ServiceContext } from '@opgate/platform';
import { StorageUnavailable, type Storage } from '@opgate/storage';
import { Approvals, type Tenancy } from '@opgate/tenancy';
import { executeCurated } from './curated/execute-curated';
import { execute } from './execute';
import type { Parts } from './invocation';
import { Ledger } from './ledger';
import { Results } from './results';
import { Upstream } from './upstream';

const CLOSING_POLL_MS = 20;

export interface ExecutorSources {
  source: ApiSource;
  tenancy: Tenancy;
  storage: Storage;
}

/** The only part of Opgate that calls the API. */
export class LocalExecutor implements Executor {
  private readonly parts: Parts;
  /** A count, because a set of promises keeps their results alive long after they left it. */
  private inFlight = 0;

  constructor(
    private readonly context: ServiceContext,
    private readonly sources: ExecutorSources,
  ) {
    this.parts = {
      ledger: new Ledger(context, sources.storage),
      upstream: new Upstream(context),
      results: new Results(context, sources.storage),
      approvals: new Approvals(context, sources.storage),
      tenancy: sources.tenancy,
    };
  }

  execute(call: ToolCall, parent: Context, onWritten?: OnWritten): Promise<ToolResult> {
    return answerCall(this.context, 'execute', call, parent, async (facts, trace) => {
      this.inFlight++;
      try {
        const api = this.sources.source.current;
        if (!api) throw toolError('unavailable', 'The catalogue has not published the API yet.');
        const tenant = await this.sources.tenancy.tenantOf(call.caller);
        if (!tenant) throw toolError('unavailable', 'The executor does not know this connection.');
        const run = EXECUTOR_CLASSES.has(call.tool) ? execute : executeCurated;
        return await run(this.parts, { api, call, tenant, facts, trace, onWritten });
      } catch (cause) {
        if (!(cause instanceof StorageUnavailable)) throw cause;
        throw new ToolError(
          { code: 'unavailable', detail: 'Storage is not answering.' },
          { cause },
        );
      } finally {
        this.inFlight--;
      }
    });
  }

  /** Waits for every call, also those whose caller has gone: their writes must be settled. */
  async close(): Promise<void> {
    while (this.inFlight > 0) await sleep(CLOSING_POLL_MS);
    await this.parts.ledger.close();
    await this.parts.upstream.close();
  }
}
