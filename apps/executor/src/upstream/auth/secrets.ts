import type { CompiledApi } from '@opgate/contracts';
import { isCredentialHeader, type Tenant } from '@opgate/tenancy';

export function basicToken(username: string, password: string): string {
  return Buffer.from(`${username}:${password}`).toString('base64');
}

/** Every form in which the API could repeat one of the tenant's credentials. */
export function secretsOf({ headers, credentials }: Tenant, api: CompiledApi): string[] {
  const declared = Object.values(api.securitySchemes).flatMap((scheme) =>
    scheme.type === 'apiKey' ? scheme.name.toLowerCase() : [],
  );
  const inHeaders = Object.entries(headers)
    .filter(([name]) => mayHoldSecret(name) || declared.includes(name.toLowerCase()))
    .flatMap(([name, value]) => (/^cookie$/i.test(name) ? cookieValues(value) : tokensIn(value)));
  const given = Object.values(credentials).flatMap((credential) => {
    if (typeof credential === 'string') return tokensIn(credential);
    if ('clientSecret' in credential) return [credential.clientSecret];
    return basicSecrets(basicToken(credential.username, credential.password));
  });
  return [...new Set([...inHeaders, ...given])];
}

/** Wider than the rule that tells tenants apart: to redact too much does no harm. */
function mayHoldSecret(name: string): boolean {
  return isCredentialHeader(name) || /pass/i.test(name);
}

function cookieValues(header: string): string[] {
  return header.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1).trim());
}

/** A header's value without the word, such as `Bearer`, that names its kind. */
function tokensIn(value: string): string[] {
  const token = value.replace(/^[\w-]+ +/, '');
  return /^basic /i.test(value) ? basicSecrets(token) : [token];
}

/** With a placeholder for a password (`key:`, `key:x`), the user name is the secret. */
function basicSecrets(token: string): string[] {
  const [username = '', ...rest] = Buffer.from(token, 'base64').toString().split(':');
  const password = rest.join(':');
  return [token, /^(.?|x-oauth-basic|api_token)$/.test(password) ? username : password];
}
