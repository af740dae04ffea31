import { setTimeout as sleep } from 'node:timers/promises';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply } from 'fastify';
import { parseJson } from '@opgate/contracts';
import type { Logger } from '../log';

export const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

/** Longer than common load balancers keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 75_000;
const QUIET_MS = 200;
const LONGEST_DRAIN_MS = 2000;

/** Marks a 503 that proves the service did nothing with the request. */
export const NOT_STARTED_HEADER = 'opgate-not-started';

const utf8 = new TextDecoder();

export class MalformedJson extends Error {
  readonly statusCode = 400;
}

export interface HttpServerOptions {
  log: Logger;
  isReady: () => boolean | Promise<boolean>;
  bodyLimit?: number;
}

/** The Fastify skeleton of every service: probes, exact JSON, and draining when it closes. */
export function createHttpServer({ log, isReady, bodyLimit }: HttpServerOptions): FastifyInstance {
  const app = Fastify({
    bodyLimit: bodyLimit ?? MAX_REQUEST_BYTES,
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: 120_000,
    return503OnClosing: false,
    forceCloseConnections: false,
    // Forwarded arguments must arrive unchanged.
    ajv: { customOptions: { coerceTypes: false, removeAdditional: false, allowUnionTypes: true } },
  });

  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) => {
    try {
      done(null, parseJson(utf8.decode(body as Buffer)));
    } catch {
      done(new MalformedJson('The request body is not valid JSON.'));
    }
  });

  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const status = error.statusCode ?? 500;
    if (status >= 500) log.error({ err: error }, 'request failed');
    return reply.code(status).send({ message: status < 500 ? error.message : 'Internal error' });
  });

  app.get('/healthz', () => ({ status: 'ok' }));
  app.get('/readyz', async (_request, reply) =>
    (await isReady()) ? { status: 'ready' } : reply.code(503).send({ status: 'not ready' }),
  );

  drainOnClose(app);
  return app;
}

/** Tells the caller that nothing was done, so that it may try again elsewhere. */
export function turnAway(reply: FastifyReply, message: string): FastifyReply {
  const headers = { connection: 'close', 'retry-after': '1', [NOT_STARTED_HEADER]: 'true' };
  return reply.code(503).headers(headers).send({ message });
}

function drainOnClose(app: FastifyInstance): void {
  let stopping = false;
  let isQuiet = false;
  app.addHook('onRequest', (_request, reply, done) => {
    if (!stopping) return done();
    isQuiet = false;
    void turnAway(reply, 'This replica is stopping.');
  });
  app.addHook('preClose', async () => {
    if (!app.server.listening) return;
    stopping = true;
    // Closing resets whatever is on its way in, so first wait for callers to go elsewhere.
    for (let waited = 0; !isQuiet && waited < LONGEST_DRAIN_MS; waited += QUIET_MS) {
      isQuiet = true;
      await sleep(QUIET_MS);
    }
    // A connection that falls idle after its last call would otherwise hold the process open.
    const closing = setInterval(() => app.server.closeIdleConnections(), QUIET_MS).unref();
    app.server.once('close', () => clearInterval(closing));
  });
}
