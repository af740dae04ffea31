import type { FastifyInstance } from 'fastify';
import { serveApprovals } from '../approvals/approval-routes';
import { siteGuard } from '../site-guard';
import type { Bearer } from './bearer';
import { serveMetadata } from './metadata';
import { servePages } from './pages';
import { hasSignIn, type AuthParts } from './parts';
import { serveSessions } from './sign-in/session-routes';
import type { Sessions } from './sign-in/sessions';

/** Discovery, OAuth, and the pages on which people sign in, consent and approve. */
export async function registerAuth(
  app: FastifyInstance,
  parts: AuthParts,
  sessions: Sessions,
  bearer: Bearer,
): Promise<void> {
  const { auth, server } = parts.context.config;
  const people = hasSignIn(auth)
    ? (await import('./people-routes')).peopleRoutes(parts, sessions, bearer)
    : undefined;

  await app.register((pages, _options, done) => {
    pages.addHook('onRequest', siteGuard(server));
    servePages(pages, parts);
    serveSessions(pages, parts, sessions);
    serveApprovals(pages, parts, sessions);
    people?.pages(pages);
    done();
  });
  if (!people && !auth.jwt) return;
  await app.register((open, _options, done) => {
    allowEveryOrigin(open);
    serveMetadata(open, parts);
    people?.endpoints(open);
    done();
  });
}

/** For routes that read no cookie, so that a page gains nothing by calling them from a browser. */
function allowEveryOrigin(app: FastifyInstance): void {
  app.addHook('onRequest', (_request, reply, done) => {
    reply.header('access-control-allow-origin', '*');
    done();
  });
  for (const path of ['/.well-known/*', '/oauth/*']) {
    app.options(path, ({ headers }, reply) =>
      reply
        .code(204)
        .header('access-control-allow-methods', 'GET, POST')
        .header('access-control-allow-headers', headers['access-control-request-headers'] ?? '')
        .send(),
    );
  }
}
