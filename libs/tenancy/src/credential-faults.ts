import type { SecurityScheme } from '@opgate/contracts';
import type { Config } from '@opgate/platform';
import type { Tenant } from './tenant';

type Given = Tenant['credentials'][string];

/** A sentence for each credential that the API has no place for, and that would not be sent. */
export function credentialFaults(
  { securitySchemes }: { securitySchemes: Record<string, SecurityScheme> },
  { credentialParameters = [] }: Config['api'],
  credentials: Tenant['credentials'],
): string[] {
  const schemes = new Map(Object.entries(securitySchemes));
  const known = [...new Set([...schemes.keys(), ...credentialParameters.map(({ name }) => name)])];
  const unknown =
    known.length > 0
      ? `names no security scheme or credential parameter; use one of: ${known.join(', ')}`
      : 'the document declares no security scheme; put the credential in headers';
  return Object.entries(credentials).flatMap(([name, given]) => {
    const fault = known.includes(name) ? mismatch(schemes.get(name), given) : unknown;
    return fault ? [`credentials.${name}: ${fault}.`] : [];
  });
}

function mismatch(scheme: SecurityScheme | undefined, given: Given): string | undefined {
  const isText = typeof given === 'string';
  if (scheme?.type === 'basic') {
    return !isText && 'username' in given ? undefined : 'must be { username, password }';
  }
  if (isText) return undefined;
  if (scheme?.type !== 'oauth2' && scheme?.type !== 'bearer') return 'must be a string';
  if (!('clientId' in given)) return 'must be a token, or { clientId, clientSecret }';
  const hasUrl = given.tokenUrl ?? (scheme.type === 'oauth2' && scheme.clientCredentialsUrl);
  return hasUrl
    ? undefined
    : 'needs a tokenUrl, since the document has no client credentials flow for this base URL';
}
