import { SetupError, type Json, type Refusal } from '@opgate/contracts';
import { departsFromSchema } from '@opgate/openapi';
import {
  compileExpression,
  type Exchange,
  type ExchangeFailure,
  type ServiceContext,
} from '@opgate/platform';
import type { Answer, Attempt, Verdict } from '../../attempt';
import type { Redactor } from '../auth/redactor';
import type { UpstreamMetrics } from '../metrics';
import { nextPage } from '../paging/next-page';
import type { UpstreamCall } from '../upstream-call';
import { readContent, type Content } from './content';
import { decompress } from './decompress';
import { firstValue, usefulHeaders } from './headers';
import { refusalOf, unansweredRefusal } from './refusal';

type Answered = Exchange & { state: 'answered' };
/** Why a body cannot be read. */
type Trouble = ExchangeFailure['reason'] | 'corrupt';

/** Decides what an exchange with the API means for the caller. */
export class Interpreter {
  private readonly isFailure?: (data: Json) => boolean;

  constructor(
    private readonly context: ServiceContext,
    private readonly metrics: UpstreamMetrics,
  ) {
    const { errorWhen } = context.config.api;
    if (errorWhen !== undefined) this.isFailure = compileTest(errorWhen);
  }

  /** Never throws: whatever the answer holds, the ledger must learn how far the request got. */
  interpret(
    call: UpstreamCall,
    exchange: Exchange,
    redactor: Redactor,
  ): Attempt | Promise<Attempt> {
    if (exchange.state !== 'answered') {
      return { delivery: exchange.state, verdict: { refusal: unansweredRefusal(exchange) } };
    }
    const judge = (body: Buffer | Trouble): Attempt => {
      try {
        return { delivery: exchange.status, verdict: this.verdict(call, exchange, body, redactor) };
      } catch (err) {
        this.context.log.error({ request_id: call.requestId, err }, 'an answer could not be read');
        return {
          delivery: exchange.status,
          verdict: this.verdict(call, exchange, 'corrupt', redactor),
        };
      }
    };
    const encoding = exchange.headers['content-encoding'];
    if (exchange.failure) return judge(exchange.failure.reason);
    if (!encoding || exchange.body.length === 0) return judge(exchange.body);
    const limit = Math.floor(this.context.config.api.maxAnswerMegabytes * 2 ** 20);
    return decompress(exchange.body, String(encoding), limit).then(judge);
  }

  private verdict(
    call: UpstreamCall,
    { status, headers }: Answered,
    body: Buffer | Trouble,
    redactor: Redactor,
  ): Verdict {
    const { operation, isWrite } = call;
    const isWhole = typeof body !== 'string';
    const content: Content = isWhole ? readContent(body, headers, call, redactor) : { data: null };
    const { isJson, attachment } = content;
    const isSuccess = status < 300 || (isWrite ? status === 303 : status < 400);
    if (!isSuccess || (isJson && this.isFailure?.(content.data))) {
      const data = attachment ? null : content.data;
      return { refusal: refusalOf({ status, headers, data }, operation, redactor) };
    }
    if (!isWhole && !isWrite) return { refusal: this.unreadable(body, status) };

    const answer: Answer = {
      status,
      headers: usefulHeaders(headers, operation, redactor),
      data: content.data,
      json: content.json,
      bytes: isWhole ? body.length : undefined,
      attachment,
      warning: content.warning,
    };
    if (!isWhole) {
      answer.warning = `The write succeeded, but data is missing. ${this.unreadable(body, status).detail}`;
    } else if (status >= 300 && !isWrite && firstValue(headers.location)) {
      answer.warning = 'The API redirects to headers.location, which Opgate did not follow.';
    }
    if (isJson && departsFromSchema(call.api, operation, answer.data)) {
      this.metrics.drift.add(1, { operation: operation.id });
    }
    if (!isWrite) answer.nextPage = nextPage(call, answer);
    return { answer };
  }

  private unreadable(trouble: Trouble, status: number): Refusal {
    if (trouble === 'no_room') {
      const detail = 'Too many large answers are being read at once.';
      return { code: 'rate_limited', detail, retry_after_seconds: 1 };
    }
    const detail = {
      too_large: `The API's answer is over the limit of ${this.context.config.api.maxAnswerMegabytes} MB.`,
      timeout: "The API's answer did not end within the time limit.",
      network: "The API's answer broke off.",
      corrupt: "The API's answer could not be decoded.",
    }[trouble];
    const code = trouble === 'too_large' ? 'too_large' : 'upstream_unavailable';
    return { code, detail, upstream_status: status };
  }
}

/** An expression that fails on an answer has not found a failure in it. */
function compileTest(expression: string): (data: Json) => boolean {
  try {
    compileExpression(expression);
    // Negating twice turns any result into JMESPath's own truth.
    const evaluate = compileExpression(`!!(${expression})`);
    return (data) => {
      try {
        return evaluate(data) === true;
      } catch {
        return false;
      }
    };
  } catch (error) {
    throw new SetupError(`api.errorWhen: is not valid JMESPath: ${(error as Error).message}`);
  }
}
