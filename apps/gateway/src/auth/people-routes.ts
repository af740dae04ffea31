import type { FastifyInstance } from 'fastify';
import type { Bearer } from './bearer';
import { serveConnections } from './consent/connections-routes';
import { serveConsent } from './consent/consent-routes';
import type { AuthorizationServer } from './oauth/authorization-server';
import { serveBrowsers } from './oauth/browser-routes';
import { serveClients } from './oauth/client-routes';
import type { AuthParts } from './parts';
import { serveSignIn } from './sign-in/person-routes';
import type { Sessions } from './sign-in/sessions';

interface PeopleRoutes {
  /** Adds what clients call. */
  endpoints(app: FastifyInstance): void;
  /** Adds what browsers visit. */
  pages(app: FastifyInstance): void;
}

/** Everything that exists only where people can sign in. */
export function peopleRoutes(parts: AuthParts, sessions: Sessions, bearer: Bearer): PeopleRoutes {
  // On first use: `oidc-provider` is slow to load and warns on Node 20, and its issuer is known
  // only once the gateway listens.
  let made: Promise<AuthorizationServer> | undefined;
  const server = (): Promise<AuthorizationServer> =>
    (made ??= import('./oauth/authorization-server').then(
      ({ AuthorizationServer }) => new AuthorizationServer(parts),
    ));
  return {
    endpoints: (app) => serveClients(app, parts, server),
    pages(app) {
      serveBrowsers(app, parts, server);
      serveSignIn(app, parts, sessions, bearer);
      serveConsent(app, parts, sessions, server);
      serveConnections(app, parts, sessions);
    },
  };
}
