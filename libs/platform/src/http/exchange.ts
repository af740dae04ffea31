import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';

export interface ExchangeLimits {
  /** For the whole exchange: queueing, connecting, sending and reading. */
  timeoutMs: number;
  maxBodyBytes: number;
  /** What the bodies that are arriving at one time may hold together, and have left. */
  room?: { bytes: number };
}

/** A body this small is never refused for want of room. */
const SMALL_BODY_BYTES = 1024 * 1024;

export interface ExchangeFailure {
  reason: 'timeout' | 'too_large' | 'no_room' | 'network';
  error: Error;
}

/** How far one HTTP request got. `not_sent` is a proof: not a byte of it left this process. */
export type Exchange =
  | { state: 'not_sent' | 'lost'; failure: ExchangeFailure }
  | {
      state: 'answered';
      status: number;
      headers: IncomingHttpHeaders;
      body: Buffer;
      /** Set if the body did not arrive whole. None of it is then kept. */
      failure?: ExchangeFailure;
    };

/** Sends one request, once, following no redirect. Never rejects. */
export function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  { timeoutMs, maxBodyBytes, room = { bytes: Infinity } }: ExchangeLimits,
): Promise<Exchange> {
  return new Promise((resolve) => {
    const deadline = Date.now() + timeoutMs;
    let sending: Dispatcher.DispatchController | undefined;
    let head: { status: number; headers: IncomingHttpHeaders } | undefined;
    let stopped: Error | undefined;
    const chunks: Buffer[] = [];
    let size = 0;

    const release = (): void => {
      clearTimeout(timer);
      room.bytes += size;
      size = 0;
    };
    const fail = (reason: ExchangeFailure['reason'], error: Error): void => {
      if (stopped) return;
      stopped = error;
      release();
      const failure = { reason, error };
      if (head) resolve({ state: 'answered', ...head, body: Buffer.alloc(0), failure });
      else resolve({ state: sending ? 'lost' : 'not_sent', failure });
      sending?.abort(error);
    };
    const overflow = (): void => fail('too_large', new Error('the answer is too large'));
    const timeOut = (): void => fail('timeout', new Error('timed out'));
    const timer = setTimeout(timeOut, Math.max(timeoutMs, 0));
    if (timeoutMs <= 0) return timeOut();

    dispatcher.dispatch(
      { headersTimeout: 0, bodyTimeout: 0, ...request },
      {
        // Called with a connected socket, just before the first byte is written.
        onRequestStart(controller) {
          // A process that was paused can get here before its overdue timer fires.
          if (Date.now() >= deadline) timeOut();
          // undici resends only pipelined requests, which we make none of. This holds if it changes.
          if (sending) fail('network', new Error('the connection was replaced'));
          if (stopped) controller.abort(stopped);
          else sending = controller;
        },
        onResponseStart(_controller, status, headers) {
          if (status < 200) return;
          head = { status, headers };
          // These have no body. undici would take their Content-Length for one that broke off.
          if (status === 204 || status === 304 || request.method === 'HEAD')
            resolve({ state: 'answered', status, headers, body: Buffer.alloc(0) });
          else if (Number(headers['content-length']) > maxBodyBytes) overflow();
        },
        onResponseData(_controller, chunk) {
          if (stopped) return;
          size += chunk.length;
          room.bytes -= chunk.length;
          if (size > maxBodyBytes) overflow();
          else if (room.bytes < 0 && size > SMALL_BODY_BYTES) fail('no_room', new Error('no room'));
          else chunks.push(chunk);
        },
        onResponseEnd() {
          const body = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks, size);
          if (head)
            resolve({ state: 'answered', status: head.status, headers: head.headers, body });
          else fail('network', new Error('the answer had no status'));
          release();
        },
        onResponseError: (_controller, error) => fail('network', error),
      },
    );
  });
}
