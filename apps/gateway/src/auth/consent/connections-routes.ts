import type { FastifyInstance } from 'fastify';
import type { ApiSummary } from '@opgate/contracts';
import { formOf, html, type Html } from '@opgate/platform';
import type { Connection } from '@opgate/tenancy';
import { revokeGrant } from '../grants';
import { pathTo, sendCard, timeOf } from '../pages';
import type { AuthParts } from '../parts';
import { ownStore, type Person, type Sessions } from '../sign-in/sessions';
import { CONNECTIONS_PATH, sendSignIn, signedInFooter } from '../sign-in/sign-in-page';
import { scopeWords } from './scope-words';

/** The page on which people see and revoke what they allowed. */
export function serveConnections(app: FastifyInstance, parts: AuthParts, sessions: Sessions): void {
  const { tenancy, catalogue } = parts;
  // An id may be unique only within a store, so the subject alone is not enough.
  const connectionsOf = async (person: Person): Promise<Connection[]> =>
    (await tenancy.connections.ofSubject(person.subject)).filter(({ tenantId }) =>
      ownStore(person, tenantId),
    );

  app.get(CONNECTIONS_PATH, async (request, reply) => {
    const visitor = await sessions.visitorOf(request);
    if (!visitor?.person) return sendSignIn(parts, reply, CONNECTIONS_PATH);
    const { person, formField } = visitor;
    const api = await catalogue.summary();
    const cards = (await connectionsOf(person))
      .reverse()
      .map((connection) => connectionCard(parts, api, person, connection, formField));
    const content = html`<p class="muted">Apps that you have allowed to use ${api.title}.</p>
      ${cards.length > 0 ? cards : html`<p>You have no connections.</p>`}
      ${signedInFooter(parts, visitor, CONNECTIONS_PATH)}`;
    return sendCard(reply, { title: 'Your connections', content, isWide: true });
  });

  app.post(CONNECTIONS_PATH, async (request, reply) => {
    const person = (await sessions.visitorOf(request))?.person;
    if (!person) return sendSignIn(parts, reply.code(403), CONNECTIONS_PATH);
    const own = (await connectionsOf(person)).find(
      ({ id }) => id === formOf(request).get('revoke'),
    );
    if (own) await revokeGrant(parts, own.id);
    return reply.redirect(pathTo(parts, CONNECTIONS_PATH), 303);
  });
}

function connectionCard(
  { context }: AuthParts,
  api: ApiSummary,
  person: Person,
  { id, label, tenantId, scopes, createdAt }: Connection,
  formField: Html,
): Html {
  const store = ownStore(person, tenantId);
  return html`<section class="card">
    <h2>${label ?? 'A token'}</h2>
    <small>${store?.name}${createdAt && `, since ${timeOf(createdAt)}`}</small>
    <ul>
      ${scopes.map((scope) => html`<li>${scopeWords(scope, api, context.config.auth)}</li>`)}
    </ul>
    <form method="post">
      ${formField}<button class="red" name="revoke" value="${id}">Revoke</button>
    </form>
  </section>`;
}
