import { setImmediate as nextTurn } from 'node:timers/promises';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { parseJson, type Caller, type Json } from '@opgate/contracts';
import { MAX_REQUEST_BYTES } from '@opgate/platform';
import { rpcError, TOO_LARGE } from './direct-answer';
import { readLines } from './lines';
import type { McpParts } from './sdk-server';
import { StdioSession, type Reply } from './stdio-session';

/** As the SDK allows over HTTP. */
const MAX_BATCH = 100;

/** Serves one connection on standard input and output, and resolves when the input ends. */
export async function serveOnStdio(parts: McpParts, caller: () => Promise<Caller>): Promise<void> {
  // A client that has stopped reading must not end the process under a write.
  process.stdout.on('error', () => undefined);
  const session = new StdioSession(parts, caller, print);
  await readLines(process.stdin, MAX_REQUEST_BYTES, (line) => {
    void answerLine(session, line).then(print);
  });
  await nextTurn();
}

async function answerLine(session: StdioSession, line: string | undefined): Promise<Reply> {
  if (line === undefined) return rpcError(ProtocolErrorCode.InvalidRequest, TOO_LARGE);
  if (line.trim() === '') return undefined;
  let message: Json;
  try {
    message = parseJson(line);
  } catch {
    return rpcError(ProtocolErrorCode.ParseError, 'The line is not valid JSON.');
  }
  return Array.isArray(message) ? answerBatch(session, message) : session.answer(message);
}

/** Revision 2025-03-26 requires batches, which the SDK takes only over HTTP. */
async function answerBatch(session: StdioSession, messages: Json[]): Promise<Reply> {
  if (messages.length === 0 || messages.length > MAX_BATCH)
    return rpcError(ProtocolErrorCode.InvalidRequest, `A batch holds 1 to ${MAX_BATCH} messages.`);
  const replies = await Promise.all(messages.map((message) => session.answer(message)));
  const responses = replies.filter((reply) => reply !== undefined);
  return responses.length > 0 ? `[${responses.join(',')}]` : undefined;
}

function print(line: Reply): void {
  if (line !== undefined) process.stdout.write(`${line}\n`);
}
