import { isAllowedHost } from '@opgate/contracts';
import type { Exchange } from '@opgate/platform';
import { firstValue } from './answer/headers';
import { COMMON_HEADERS, withQuery, type Outgoing } from './outgoing';

export const MAX_REDIRECTS = 5;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export interface RedirectRules {
  /** The API's own origin. */
  origin: string;
  /** The credentials that travel in the query, as encoded `name=value` pairs. */
  credentialPairs: string[];
  allowedHosts: string[];
}

/**
 * The request that follows a read's redirect. Another origin is asked only if the operator allowed
 * its host, since an answer could otherwise steer Opgate into its own network, and is sent nothing
 * of the first request.
 */
export function redirected(
  sent: Outgoing,
  exchange: Exchange,
  rules: RedirectRules,
): Outgoing | undefined {
  if (exchange.state !== 'answered' || !REDIRECT_STATUSES.has(exchange.status)) return undefined;
  const location = firstValue(exchange.headers.location);
  const from = sent.origin + sent.path;
  if (!location || !URL.canParse(location, from)) return undefined;
  const url = new URL(location, from);
  const path = url.pathname + url.search;
  const keepsMethod = exchange.status >= 307 || sent.method === 'HEAD';
  const method = keepsMethod ? sent.method : 'GET';

  if (url.origin === rules.origin && sent.origin === rules.origin) {
    const present = new Set(url.search.slice(1).split('&').map(nameOf));
    const missing = rules.credentialPairs.filter((pair) => !present.has(nameOf(pair)));
    const next = { ...sent, path: withQuery(path, missing.join('&')) };
    if (keepsMethod) return next;
    const { 'content-type': _type, 'content-length': _length, ...headers } = sent.headers;
    return { ...next, method, headers, body: undefined };
  }
  const isAllowed = isAllowedHost(url, rules.allowedHosts);
  const isSecure = url.protocol === 'https:' || url.protocol === new URL(from).protocol;
  if (!isAllowed || !isSecure || (method !== 'GET' && method !== 'HEAD')) return undefined;
  return { origin: url.origin, path, method, headers: COMMON_HEADERS };
}

function nameOf(pair: string): string | undefined {
  return pair.split('=', 1)[0];
}
