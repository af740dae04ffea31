import type { JsonObject } from '@opgate/contracts';
import { presentGrant, type LoginSettings, type TokenResponse } from '@opgate/platform';
import type { Login } from './login';

export const TOKEN_REQUEST_MS = 10_000;

/** Errors that say nothing against the person's grant. */
const NOT_THE_GRANT = /^(invalid_client|unauthorized_client|server_error|temporarily_unavailable)$/;

export type TokenAnswer =
  | { login: Login; fields: JsonObject }
  /** `refused` means that the code or refresh token is no good, and never will be. */
  | { failure: 'refused' | 'unavailable'; reason: string };

/** Redeems a code or a refresh token at the vendor's token endpoint. Never rejects. */
export async function requestTokens(
  client: LoginSettings,
  url: string,
  grant: Record<string, string>,
): Promise<TokenAnswer> {
  const obtainedAt = Date.now();
  const signal = AbortSignal.timeout(TOKEN_REQUEST_MS);
  const answer = await presentGrant(client, grant, async (headers, body) => {
    const response = await fetch(url, { method: 'POST', headers, body, redirect: 'error', signal });
    return { status: response.status, text: await response.text() };
  }).catch(() => undefined);
  if (!answer) return { failure: 'unavailable', reason: 'no answer' };
  const { accessToken: token, lifetimeMs } = answer;
  if (!token) return failureOf(answer);
  const { access_token, refresh_token: rotated, expires_in, ...fields } = answer.fields;
  const refreshToken = typeof rotated === 'string' && rotated ? rotated : grant.refresh_token;
  const login = {
    token,
    obtainedAt,
    expiresAt: lifetimeMs && obtainedAt + lifetimeMs,
    refresh: refreshToken ? { token: refreshToken, url } : undefined,
  };
  return { login, fields };
}

function failureOf({ status, errorCode, isOutage }: TokenResponse): TokenAnswer {
  const isRefused = errorCode !== '' && !NOT_THE_GRANT.test(errorCode) && !isOutage;
  return {
    failure: isRefused ? 'refused' : 'unavailable',
    reason: `${status} ${errorCode}`.trim(),
  };
}
