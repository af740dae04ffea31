import { isAllowedHost, SetupError, type CompiledApi } from '@opgate/contracts';

/** Where a version of the document sends credentials. Its successor may not send them elsewhere. */
export interface Destinations {
  apiOrigin?: string;
  /** By security scheme. One that has left the document stays, so that it may come back. */
  tokenOrigins?: Record<string, string>;
}

/** Throws a `SetupError` if credentials would go where neither `previous` nor the operator sent them. */
export function checkedDestinations(
  { baseUrl, securitySchemes }: CompiledApi,
  previous: Destinations | undefined,
  allowedHosts: string[] | undefined,
): Destinations {
  const apiOrigin = URL.parse(baseUrl ?? '')?.origin;
  if (previous && previous.apiOrigin !== apiOrigin) {
    throw new SetupError(
      `The document moved the API from ${previous.apiOrigin} to ${apiOrigin}. To send credentials there, set api.baseUrl.`,
    );
  }
  const tokenOrigins = new Map(Object.entries(previous?.tokenOrigins ?? {}));
  for (const [name, scheme] of Object.entries(securitySchemes)) {
    if (scheme.type !== 'oauth2' || !scheme.clientCredentialsUrl) continue;
    const url = new URL(scheme.clientCredentialsUrl);
    const isKnown = [apiOrigin, tokenOrigins.get(name)].includes(url.origin);
    if (previous && !isKnown && !isAllowedHost(url, allowedHosts)) {
      throw new SetupError(
        `The document moved the token endpoint of ${name} to ${url.origin}. To send client secrets there, add ${url.host} to api.allowedHosts.`,
      );
    }
    tokenOrigins.set(name, url.origin);
  }
  return { apiOrigin, tokenOrigins: Object.fromEntries(tokenOrigins) };
}
