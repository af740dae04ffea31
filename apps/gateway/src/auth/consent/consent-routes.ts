import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ADVANCED_SCOPE } from '@opgate/contracts';
import { formOf } from '@opgate/platform';
import { createGrant } from '../grants';
import type { ServerSource } from '../oauth/authorization-server';
import { destinationOf } from '../oauth/destination';
import { CONSENT_PATH } from '../oauth/protocol';
import { PageError, pathTo, sendCard } from '../pages';
import type { AuthParts } from '../parts';
import { ownStore, type Sessions } from '../sign-in/sessions';
import { nextPage, sendSignIn, signedInFooter } from '../sign-in/sign-in-page';
import {
  clientNotice,
  consentCard,
  returningCard,
  type Choices,
  type ConsentForm,
} from './consent-page';
import { offeredScopes } from './scope-words';

type ConsentRequest = FastifyRequest<{ Params: { uid: string } }>;

/** The page on which a person picks a store and scopes for a client. */
export function serveConsent(
  app: FastifyInstance,
  parts: AuthParts,
  sessions: Sessions,
  server: ServerSource,
): void {
  const handler = async (request: ConsentRequest, reply: FastifyReply): Promise<FastifyReply> => {
    const oauth = await server();
    const authorization = await oauth.pending(request, reply);
    if (!authorization)
      throw new PageError(400, 'This request has expired', 'Start again in the app.');
    const goBack = (url: string): FastifyReply =>
      sendCard(reply, returningCard(authorization, url));
    if (authorization.decidedUrl) return goBack(authorization.decidedUrl);

    const path = nextPage(`${CONSENT_PATH}/${request.params.uid}`);
    const isPosted = request.method === 'POST';
    const visitor = await sessions.visitorOf(request);
    if (!visitor?.person || visitor.consent?.path !== path)
      return sendSignIn(parts, reply.code(isPosted ? 403 : 200), path, clientNotice(authorization));
    const { stores, subject } = visitor.person;
    const form: ConsentForm = {
      api: await parts.catalogue.summary(),
      authorization,
      stores,
      formField: visitor.formField,
      footer: signedInFooter(parts, visitor, path),
    };
    if (!isPosted) return sendCard(reply, consentCard(parts, form, suggestedChoices(form)));

    const posted = formOf(request);
    if (posted.get('decision') !== 'allow') {
      await sessions.spendConsent(visitor);
      return goBack(await oauth.finish(request, reply));
    }
    const { store, scopes } = postedChoices(form, posted);
    if (!store || scopes.length === 0) {
      const fault = store ? 'Tick at least one permission.' : 'Pick one of your stores.';
      return sendCard(reply.code(400), consentCard(parts, form, { store, scopes }, fault));
    }
    if (!(await sessions.spendConsent(visitor))) return reply.redirect(pathTo(parts, path), 303);
    const { clientId, clientName, redirectUri } = authorization;
    const label = `${clientName} (${destinationOf(redirectUri)})`;
    const { login } = visitor.consent;
    const { id } = await createGrant(parts, store, { subject, scopes, label, clientId, login });
    return goBack(await oauth.finish(request, reply, { clientId, connectionId: id }));
  };
  app.route({ method: ['GET', 'POST'], url: `${CONSENT_PATH}/:uid`, handler });
}

/**
 * What the client asked for, or reading if it asked for nothing. With several stores, the person
 * must pick.
 */
function suggestedChoices({ api, authorization, stores }: ConsentForm): Choices {
  const { requestedScopes: requested } = authorization;
  const namesData = api.scopes.some((scope) => requested.includes(scope));
  const advanced = !namesData || requested.includes(ADVANCED_SCOPE) ? [ADVANCED_SCOPE] : [];
  const { reads, writes } = offeredScopes(api, requested);
  const unasked = requested.includes(ADVANCED_SCOPE) ? [] : reads;
  const data = namesData ? [...reads, ...writes] : unasked;
  return { store: stores.length === 1 ? stores[0] : undefined, scopes: [...advanced, ...data] };
}

/** The form can only choose among what was offered. */
function postedChoices(
  { api, authorization, stores }: ConsentForm,
  posted: URLSearchParams,
): Choices {
  const { reads, writes } = offeredScopes(api, authorization.requestedScopes);
  return {
    store: ownStore({ stores }, posted.get('store')),
    scopes: [ADVANCED_SCOPE, ...reads, ...writes].filter((scope) => posted.has('scope', scope)),
  };
}
