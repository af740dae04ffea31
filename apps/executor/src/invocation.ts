import type { Context } from '@opentelemetry/api';
import type {
  ArgumentFault,
  CallFacts,
  CompiledApi,
  HttpRequest,
  Json,
  OnWritten,
  Operation,
  ToolCall,
} from '@opgate/contracts';
import type { CheckedArguments } from '@opgate/openapi';
import type { Approvals, Tenancy, Tenant } from '@opgate/tenancy';
import type { Answer, Attempt } from './attempt';
import type { Ledger } from './ledger';
import type { Results, Select } from './results';
import type { Upstream } from './upstream';

export interface Parts {
  ledger: Ledger;
  upstream: Upstream;
  results: Results;
  approvals: Approvals;
  tenancy: Tenancy;
}

/** One tool call in progress. */
export interface Run {
  api: CompiledApi;
  call: ToolCall;
  tenant: Tenant;
  /** Filled in as the call goes. */
  facts: CallFacts;
  trace: Context;
  onWritten: OnWritten | undefined;
}

/** One operation to run, whether an execute tool or a curated tool asked for it. */
export interface Invocation {
  operation: Operation;
  parameters?: Json;
  body?: Json;
  select?: Json;
  /** Found in the tool's own arguments, and reported together with the operation's. */
  faults: ArgumentFault[];
}

/** An invocation whose arguments are valid. */
export interface Checked {
  operation: Operation;
  arguments: CheckedArguments;
  request: HttpRequest;
  select?: Select;
  /** Has the last word on whether the request is sent, after the ledger's claim. */
  guard?: (send: () => Promise<Attempt>) => Promise<Attempt>;
}

export interface Outcome {
  answer: Answer;
  select?: Select;
  wrote: boolean;
  replayed: boolean;
  dryRun: boolean;
}
