import {
  InMemoryTransport,
  isJSONRPCRequest,
  isJSONRPCResponse,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type JSONRPCMessage,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { isJsonObject, type Caller, type Json, type JsonObject } from '@opgate/contracts';
import { answerDirectly, rpcError } from './direct-answer';
import { asDirectRequest, isRequestId, type DirectRequest } from './direct-request';
import { opensUrls } from './elicitation';
import { createSdkServer, type McpParts } from './sdk-server';

/** A JSON-RPC response as text, or nothing for a notification or a cancelled request. */
export type Reply = string | undefined;

/** Answers the messages of one connection, directly or through the SDK. */
export class StdioSession {
  private readonly sdk: InMemoryTransport;
  private readonly openHere = new Map<unknown, { isCancelled: boolean }>();
  /** How to end each request that the SDK is answering, by its id. */
  private readonly openInSdk = new Map<unknown, (reply: Reply) => void>();
  /** To ask a client with a handshake to open an approval page takes the SDK's session. */
  private needsSdk = false;

  /** `send` takes what the server says unasked. */
  constructor(
    private readonly parts: McpParts,
    private readonly caller: () => Promise<Caller>,
    send: (message: string) => void,
  ) {
    const [ours, transport] = InMemoryTransport.createLinkedPair();
    serveStdio(() => createSdkServer(parts, caller), { transport });
    this.sdk = ours;
    ours.onmessage = (message): void => {
      const end = isJSONRPCResponse(message) ? this.take(message.id) : undefined;
      (end ?? send)(JSON.stringify(message));
    };
  }

  /** Never rejects. */
  async answer(message: Json): Promise<Reply> {
    if (!isJsonObject(message)) return invalid(null);
    const id = 'method' in message && isRequestId(message.id) ? message.id : null;
    const params = isJsonObject(message.params) ? message.params : {};
    if (message.method === 'notifications/cancelled') return this.cancel(params.requestId, message);
    this.needsSdk ||= opensUrls(params.capabilities);
    try {
      const direct = !this.needsSdk && asDirectRequest(message);
      return await (direct ? this.answerHere(direct) : this.askSdk(message, id));
    } catch (error) {
      return rpcError(ProtocolErrorCode.InternalError, (error as Error).message, id);
    }
  }

  private async answerHere(request: DirectRequest): Promise<Reply> {
    const state = { isCancelled: false };
    this.openHere.set(request.id, state);
    try {
      const reply = await answerDirectly(this.parts, await this.caller(), request);
      return state.isCancelled ? undefined : reply;
    } finally {
      this.openHere.delete(request.id);
    }
  }

  private askSdk(raw: JsonObject, id: Json): Promise<Reply> | Reply {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(raw);
    } catch {
      const isNotification = typeof raw.method === 'string' && !('id' in raw);
      return isNotification ? undefined : invalid(id);
    }
    return new Promise((resolve) => {
      if (isJSONRPCRequest(message)) this.openInSdk.set(id, resolve);
      else resolve(undefined);
      void this.sdk.send(message);
    });
  }

  /** The call itself runs on, so that the ledger learns what became of a write. */
  private cancel(id: unknown, notification: JsonObject): Promise<Reply> | Reply {
    const state = this.openHere.get(id);
    if (state) state.isCancelled = true;
    const end = this.take(id);
    end?.(undefined);
    // If the SDK saw this before any request, it would take the client for one with a handshake.
    return end && this.askSdk(notification, null);
  }

  private take(id: unknown): ((reply: Reply) => void) | undefined {
    const end = this.openInSdk.get(id);
    this.openInSdk.delete(id);
    return end;
  }
}

function invalid(id: Json): string {
  return rpcError(ProtocolErrorCode.InvalidRequest, 'This is not a JSON-RPC message.', id);
}
