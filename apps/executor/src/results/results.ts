import {
  isGranted,
  scopeLabel,
  toolError,
  type Operation,
  type ToolCall,
  type ToolResult,
} from '@opgate/contracts';
import type { ServiceContext } from '@opgate/platform';
import type { Storage } from '@opgate/storage';
import { dataText, type Answer } from '../attempt';
import { continuationAfter, Continuations } from './continuations';
import { joinWarnings, toResult, type Envelope } from './envelope';
import {
  base64Of,
  MAX_ATTACHMENT_LENGTH,
  MAX_RESULT_BYTES,
  partsOfData,
  partsOfFile,
  type Part,
} from './parts';
import type { Select } from './select';

export interface Presentation {
  call: ToolCall;
  operation: Pick<Operation, 'id' | 'scopeAlternatives' | 'verbClass'>;
  answer: Answer;
  select?: Select;
  replayed: boolean;
  dryRun: boolean;
  /** The answer is a write's, so trouble from here on is a warning and never an error. */
  wrote: boolean;
}

/** An answer this large is not worth writing whole just to learn that it does not fit. */
const SURELY_TOO_LARGE_BYTES = 10 * MAX_RESULT_BYTES;

const NOT_KEPT =
  'The rest could not be stored, so there is no continuation. Read it with select or in smaller pages.';

/** Turns the API's answers into results that an assistant can hold. */
export class Results {
  private readonly continuations: Continuations;

  constructor(context: ServiceContext, storage: Storage) {
    this.continuations = new Continuations(context, storage);
  }

  present(presentation: Presentation): ToolResult | Promise<ToolResult> {
    const { call, operation, answer, replayed, dryRun } = presentation;
    const shown = applySelect(presentation);
    const { data, warning } = shown;
    const envelope: Envelope = {
      operation_id: operation.id,
      status: answer.status,
      headers: answer.headers,
      replayed,
      dry_run: dryRun,
      next_page: answer.nextPage,
      warning,
    };
    const { attachment } = answer;
    if (attachment && base64Of(attachment).length > MAX_ATTACHMENT_LENGTH) {
      const parts = partsOfFile(JSON.stringify(data), base64Of(attachment), call.requestId);
      return this.presentFirst(presentation, envelope, parts);
    }
    if (attachment || presentation.select || (answer.bytes ?? 0) <= SURELY_TOO_LARGE_BYTES) {
      const result = toResult(call, envelope, { data: dataText(shown), attachment });
      if (fits(result.json)) return result;
    }
    const envelopeBytes = Buffer.byteLength(toResult(call, envelope, { data: '' }).json);
    return this.presentFirst(presentation, envelope, partsOfData(data, envelopeBytes));
  }

  /**
   * The next part of a cut result. The stored part names its own operation, so the call's
   * `operation_id` is not read: it may be a write's, or a curated tool's.
   */
  async resume(call: ToolCall, continuation: string): Promise<ToolResult> {
    const found = await this.continuations.find(call.caller, continuation);
    if (!found) {
      const detail = 'is unknown to this connection, or has expired';
      throw toolError('validation_failed', `/continuation: ${detail}`, {
        errors: [{ pointer: '/continuation', detail }],
        recovery: 'Repeat the first call (a write with its idempotency_key) for a new one.',
      });
    }
    const { operation, envelope, part, select } = found;
    if (!isGranted(call.caller, operation)) {
      throw toolError('insufficient_scope', 'This connection may no longer see that result.', {
        required_scope: scopeLabel(operation),
      });
    }
    if ((call.arguments.select ?? select) !== select) {
      const ignored = 'select was not applied: a continuation follows the first call.';
      part.warning = joinWarnings(part.warning, ignored);
    }
    return toResult(call, envelope, part, part.omitted && continuationAfter(continuation));
  }

  private async presentFirst(
    { call, operation: { scopeAlternatives, verbClass }, select }: Presentation,
    envelope: Envelope,
    parts: Part[],
  ): Promise<ToolResult> {
    const [first, ...rest] = parts as [Part, ...Part[]];
    if (rest.length === 0) return toResult(call, envelope, first);
    const operation = { scopeAlternatives, verbClass };
    const origin = { operation, envelope, select: select?.expression };
    const continuation = await this.continuations.keep(call.caller, origin, rest);
    if (!continuation) first.warning = joinWarnings(first.warning, NOT_KEPT);
    return toResult(call, envelope, first, continuation);
  }
}

/** A curated tool's own `select` is not the caller's to mend, so its failure is a warning too. */
function applySelect({
  call,
  answer,
  select,
  wrote,
}: Presentation): Pick<Answer, 'data' | 'json' | 'warning'> {
  if (!select) return answer;
  try {
    return { data: select.apply(answer.data), warning: answer.warning };
  } catch (error) {
    if (!wrote && call.arguments.select === select.expression) throw error;
    const outcome = wrote ? 'The write succeeded, but' : "The tool's own select failed, so";
    const failure = `${outcome} data is unfiltered. ${(error as Error).message}`;
    return { data: answer.data, warning: joinWarnings(answer.warning, failure) };
  }
}

/** A UTF-16 unit takes at most three bytes, so most results need no counting. */
function fits(json: string): boolean {
  return json.length * 3 <= MAX_RESULT_BYTES || Buffer.byteLength(json) <= MAX_RESULT_BYTES;
}
