import type { FastifyInstance, FastifyReply } from 'fastify';
import type { JsonObject } from '@opgate/contracts';
import { formOf, problem, sha256 } from '@opgate/platform';
import type { Login } from '@opgate/tenancy';
import type { Bearer } from '../bearer';
import { CONSENT_PATH } from '../oauth/protocol';
import { PageError, pathTo } from '../pages';
import type { AuthParts } from '../parts';
import { throttle } from '../throttle';
import { FailedSignIns } from './failed-sign-ins';
import { identify, SignInRefused } from './identity';
import type { Sessions } from './sessions';
import { nextPage, sendSignIn, SIGN_IN } from './sign-in-page';
import { VendorLogin } from './vendor-login';

interface Proof {
  login: Login;
  claims: JsonObject;
}

/** Sign-in by API key and through the vendor's login, as configured. */
export function serveSignIn(
  app: FastifyInstance,
  parts: AuthParts,
  sessions: Sessions,
  bearer: Bearer,
): void {
  const { auth } = parts.context.config;
  const signIn = async (
    reply: FastifyReply,
    next: string,
    failures: FailedSignIns,
    prove: () => Promise<Proof>,
  ): Promise<FastifyReply> => {
    try {
      const { login, claims } = await prove();
      const person = await identify(parts, login.token, claims);
      const consent = { path: next, login: auth.useTenantCredential ? undefined : login };
      await sessions.start(reply, next.startsWith(CONSENT_PATH) ? { person, consent } : { person });
      return await reply.redirect(pathTo(parts, next), 303);
    } catch (error) {
      if (!(error instanceof SignInRefused)) throw error;
      await failures.record(reply.request, error.message);
      return sendSignIn(parts, reply.code(403), next, problem(error.message));
    }
  };

  app.get<{ Querystring: JsonObject }>(SIGN_IN.page, ({ query }, reply) =>
    sendSignIn(parts, reply, nextPage(query.next)),
  );
  if (auth.apiKey !== false) {
    const keyFailures = new FailedSignIns(parts, 'api_key.sign_in');
    app.post(SIGN_IN.apiKey, { onRequest: throttle(parts, 'key') }, (request, reply) => {
      const form = formOf(request);
      return signIn(reply, nextPage(form.get('next')), keyFailures, () =>
        proofOfKey(bearer, form.get('api_key') ?? ''),
      );
    });
  }
  if (!auth.login) return;

  const vendor = new VendorLogin(parts, auth.login);
  app.get<{ Querystring: JsonObject }>(SIGN_IN.vendor, async (request, reply) =>
    reply.redirect(await vendor.begin(reply, nextPage(request.query.next)), 303),
  );
  const loginFailures = new FailedSignIns(parts, 'login.sign_in');
  const limit = { onRequest: throttle(parts, 'callback') };
  app.get<{ Querystring: JsonObject }>(SIGN_IN.callback, limit, (request, reply) => {
    const trip = vendor.tripOf(request, reply);
    if (!trip) throw new PageError(400, 'This sign-in has expired', 'Go back and start again.');
    return signIn(reply, trip.next, loginFailures, () => vendor.redeem(request.query, trip));
  });
}

/** Unless the API names a person, whoever holds the key is the subject. */
async function proofOfKey(bearer: Bearer, typed: string): Promise<Proof> {
  const token = typed.trim().replace(/^Bearer +/i, '');
  if (!/^[\x21-\x7e]{1,4096}$/.test(token)) throw new SignInRefused('That is not an API key.');
  // An API may well accept its own provider's JWT, and a model could then approve its own calls.
  if (await bearer.callerOf(token))
    throw new SignInRefused('That is an MCP token, not an API key.');
  const login = { token, obtainedAt: Date.now() };
  return { login, claims: { sub: `key_${sha256(token).slice(0, 22)}` } };
}
