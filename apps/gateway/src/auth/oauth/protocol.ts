export const ROUTES = {
  authorization: '/oauth/authorize',
  token: '/oauth/token',
  registration: '/oauth/register',
  revocation: '/oauth/revoke',
};
export const CONSENT_PATH = '/consent';

export const GRANT_TYPES = ['authorization_code', 'refresh_token'];
export const CLIENT_AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'] as const;

/**
 * The only scope that the provider sees. The API's scopes change with its document and are the
 * person's to choose, so they live on the connection.
 */
export const PROVIDER_SCOPE = 'mcp';
/** Carries the client's own `scope` past the provider, to the consent page. */
export const REQUESTED_SCOPE = 'requested_scope';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** In seconds. */
export const LIFETIMES = {
  AccessToken: HOUR,
  AuthorizationCode: MINUTE,
  Interaction: 30 * MINUTE,
  RefreshToken: 30 * DAY,
};
/** How long a client's metadata is stored, from each consent and token. */
export const KEPT_CLIENT_SECONDS = 365 * DAY;
