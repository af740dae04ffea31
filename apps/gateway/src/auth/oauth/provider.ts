import { createPrivateKey } from 'node:crypto';
import { errors, Provider, type Configuration, type JWK } from 'oidc-provider';
import type { JsonObject } from '@opgate/contracts';
import type { Secrets } from '@opgate/platform';
import type { AuthParts } from '../parts';
import { mcpUrlOf } from '../resource';
import { adaptersFor } from './adapters';
import type { OAuthRecords } from './oauth-records';
import {
  CLIENT_AUTH_METHODS,
  CONSENT_PATH,
  LIFETIMES,
  PROVIDER_SCOPE,
  REQUESTED_SCOPE,
  ROUTES,
} from './protocol';
import { newRefreshToken } from './refresh-tokens';
import { clientIdFor } from './registrations';

/** What precedes an Ed25519 seed in PKCS #8. */
const ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
/** The defaults, such as `_session`, could replace a cookie of the vendor's on the same host. */
const COOKIE_NAMES = {
  session: 'opgate_oauth',
  interaction: 'opgate_consent',
  resume: 'opgate_resume',
};
const [ON, OFF] = [{ enabled: true }, { enabled: false }];

/** The same on every replica: its keys derive from the secret, and its state is in storage. */
export function createProvider(parts: AuthParts, records: OAuthRecords): Provider {
  const { context, publicUrl } = parts;
  const provider = new Provider(publicUrl(), {
    adapter: adaptersFor(parts, records),
    routes: ROUTES,
    ttl: { ...LIFETIMES, Session: LIFETIMES.Interaction },
    jwks: { keys: [signingKey(context.secrets)] },
    cookies: { names: COOKIE_NAMES, keys: context.secrets.keysFor('oauth cookies') },
    clientDefaults: { id_token_signed_response_alg: 'Ed25519' },
    clientAuthMethods: [...CLIENT_AUTH_METHODS],
    responseTypes: ['code'],
    extraParams: [REQUESTED_SCOPE],
    features: featuresFor(mcpUrlOf(publicUrl()), context.secrets),
    pkce: { required: () => true },
    interactions: { url: (_, { uid }) => `${publicUrl()}${CONSENT_PATH}/${uid}` },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: () => true,
    rotateRefreshToken: ({ oidc }) => mayRotate(parts, oidc.entities.Grant?.jti),
    expiresWithSession: () => false,
    revokeGrantPolicy: () => true,
    renderError: (response, error) => void (response.body = error),
  });
  provider.proxy = true;
  // No setting chooses a token's text.
  Object.assign(provider.RefreshToken.prototype, { generateTokenId: newRefreshToken });
  provider.on('server_error', (_, err) => context.log.error({ err }, 'an OAuth request failed'));
  return provider;
}

/** Each refresh stores an access token for an hour. */
async function mayRotate({ context, fairUse }: AuthParts, connectionId?: string): Promise<true> {
  const { attemptsPerMinute } = context.config.auth;
  const wait = await fairUse.rates.take(`attempts:refresh:${connectionId}`, attemptsPerMinute);
  if (!wait) return true;
  const refusal = new errors.TemporarilyUnavailable(`too many refreshes; wait ${wait} seconds`);
  throw Object.assign(refusal, { status: 429, statusCode: 429 });
}

function featuresFor(mcpUrl: string, secrets: Secrets): Configuration['features'] {
  return {
    devInteractions: OFF,
    dPoP: OFF,
    pushedAuthorizationRequests: OFF,
    rpInitiatedLogout: OFF,
    userinfo: OFF,
    registration: {
      ...ON,
      issueRegistrationAccessToken: false,
      idFactory: ({ oidc }) => clientIdFor(secrets, oidc.body as JsonObject),
      secretFactory: ({ oidc }) => oidc.body?.client_secret as string,
    },
    revocation: { ...ON, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
    resourceIndicators: {
      ...ON,
      defaultResource: () => mcpUrl,
      useGrantedResource: () => true,
      getResourceServerInfo(_, resource) {
        if (resource !== mcpUrl) throw new errors.InvalidTarget(`the only resource is ${mcpUrl}`);
        return { scope: PROVIDER_SCOPE, audience: mcpUrl, accessTokenFormat: 'opaque' };
      },
    },
  };
}

/** The provider insists on a key, though Opgate issues no signed token. */
function signingKey(secrets: Secrets): JWK {
  const key = Buffer.concat([ED25519_PREFIX, secrets.keysFor('oauth signing')[0]]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'jwk' });
}
