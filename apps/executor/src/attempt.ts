import type { Attachment, Json, JsonObject, Refusal } from '@opgate/contracts';

/** A successful answer of the API, decoded and whole: `select` and cutting come later. */
export interface Answer {
  status: number;
  /** Only the useful ones, in lower case. */
  headers: Record<string, string>;
  data: Json;
  /** `data` in the API's own text, if that is compact. Passing it on spares writing it again. */
  json?: string;
  /** The size of the body that the data was read from. */
  bytes?: number;
  attachment?: Attachment;
  /** The parameters that fetch the next page. */
  nextPage?: JsonObject;
  warning?: string;
}

export function dataText({ data, json }: Pick<Answer, 'data' | 'json'>): string {
  return json ?? JSON.stringify(data);
}

/** What the caller is told. Plain JSON, so that the ledger can keep it. */
export type Verdict = { answer: Answer } | { refusal: Refusal };

/** One try at the API. */
export interface Attempt {
  /** The answer's HTTP status; or provably never sent; or sent with no answer. */
  delivery: number | 'not_sent' | 'lost';
  verdict: Verdict;
}
