import type { ToolResult } from '@opgate/contracts';
import type { Exchange } from './exchange';

const text = { type: 'string' };
const texts = { type: 'array', items: text };
const record = (properties: object): object => ({
  type: 'object',
  required: Object.keys(properties),
  properties,
});

export const toolCallRouteSchema = {
  body: record({
    requestId: text,
    caller: record({
      connectionId: text,
      subject: text,
      store: record({ id: { type: ['string', 'number'] }, name: text }),
      scopes: texts,
      boundNames: texts,
      readOnly: { type: 'boolean' },
    }),
    tool: text,
    arguments: { type: 'object' },
    publicUrl: text,
  }),
  response: {
    200: {
      description: "Two lines: the error code, facts and attachments; then the tool's JSON result.",
      content: { 'application/x-ndjson': { schema: text } },
    },
  },
};

/** The result has a line to itself, so that the gateway can pass it on without parsing it. */
export function encodeResult({ json, errorCode, facts, attachments }: ToolResult): string {
  return `${JSON.stringify({ errorCode, facts, attachments })}\n${json}`;
}

export type AnsweredExchange = Extract<Exchange, { state: 'answered' }>;

export function decodeResult({ body }: AnsweredExchange): ToolResult {
  const end = body.indexOf('\n');
  const rest = JSON.parse(body.toString('utf8', 0, end)) as Omit<ToolResult, 'json'>;
  return { json: body.toString('utf8', end + 1), ...rest };
}
