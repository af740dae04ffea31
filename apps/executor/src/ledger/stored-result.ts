import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { ERROR_TEXTS, isJsonObject, type Json, type Refusal } from '@opgate/contracts';
import type { Secrets } from '@opgate/platform';
import { dataText, type Answer, type Attempt, type Verdict } from '../attempt';
import type { Claim, CompletedRecord } from './record';

/** Results stay for days, in Redis's memory. Past this many characters only an outline is kept. */
const MAX_RESULT_LENGTH = 256 * 1024;
const MAX_OUTLINE_FIELDS = 100;
const MAX_OUTLINE_TEXT = 256;
/** The quickest of Node's compressors, which still leaves a typical answer a sixth of its size. */
const QUICK = {
  chunkSize: 2048,
  params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 },
};

export function completedRecord(
  claim: Claim,
  { delivery, verdict }: Attempt,
  key: string,
  secrets: Secrets,
): CompletedRecord {
  const kept = keptText(verdict);
  return Object.assign({}, claim, {
    state: 'completed' as const,
    status: Number(delivery),
    refusalCode: 'refusal' in verdict ? verdict.refusal.code : undefined,
    result: kept && secrets.seal(brotliCompressSync(kept, QUICK), key),
  });
}

/** The verdict, or as much of it as is worth keeping. */
function keptText(verdict: Verdict): string | undefined {
  const whole = textWithinLimit(verdict);
  if (whole || 'refusal' in verdict) return whole;
  const { status, headers, data } = verdict.answer;
  const warning =
    'The write succeeded. Its answer was too large to keep whole, so only its short top-level fields are shown.';
  return textWithinLimit({ answer: { status, headers, data: outlineOf(data), warning } });
}

function textWithinLimit(verdict: Verdict): string | undefined {
  try {
    const text = 'answer' in verdict ? answerText(verdict.answer) : JSON.stringify(verdict);
    return text.length <= MAX_RESULT_LENGTH ? text : undefined;
  } catch {
    // Nested too deeply to write, which must not keep the write from being settled.
    return undefined;
  }
}

function answerText(answer: Answer): string {
  const { status, headers, attachment, warning } = answer;
  const rest = JSON.stringify({ status, headers, attachment, warning });
  return `{"answer":${rest.slice(0, -1)},"data":${dataText(answer)}}}`;
}

/** Short top-level values, which as a rule include the new item's id. */
function outlineOf(data: Json): Json {
  if (!isJsonObject(data)) return null;
  const short = Object.entries(data).filter(
    ([name, value]) =>
      typeof value !== 'object' && name.length + String(value).length <= MAX_OUTLINE_TEXT,
  );
  return Object.fromEntries(short.slice(0, MAX_OUTLINE_FIELDS));
}

/** What a repeat of a completed write is told. */
export function replayOf(record: CompletedRecord, key: string, secrets: Secrets): Verdict {
  const opened = record.result && secrets.openBytes(record.result, key);
  const verdict = opened
    ? (JSON.parse(brotliDecompressSync(opened).toString()) as Verdict)
    : bareOutcome(record);
  return 'answer' in verdict ? verdict : { refusal: replayedRefusal(verdict.refusal) };
}

function bareOutcome({ status, refusalCode, resolvedAt }: CompletedRecord): Verdict {
  if (refusalCode) {
    const detail = 'The API refused this write. Its message is no longer available.';
    return { refusal: { code: refusalCode, detail, upstream_status: status } };
  }
  const warning = resolvedAt
    ? "An operator confirmed that this write was applied. The API's answer never arrived."
    : 'The write succeeded. Its answer is no longer available.';
  return { answer: { status, headers: {}, data: null, warning } };
}

function replayedRefusal(refusal: Refusal): Refusal {
  const advice = refusal.recovery ?? ERROR_TEXTS[refusal.code].recovery;
  const recovery = `${advice} This is the stored answer to an earlier call: use a new idempotency_key to try again.`;
  return { ...refusal, recovery, replayed: true };
}
