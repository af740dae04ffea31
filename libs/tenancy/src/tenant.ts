import type { Store, TenantId } from '@opgate/contracts';
import { sha256, type TenantConfig } from '@opgate/platform';

/** What identifies a tenant, or one connection, to the API. */
export type UpstreamCredential = Pick<TenantConfig, 'headers' | 'credentials'>;

/** One customer account of the API. */
export interface Tenant extends UpstreamCredential, Pick<TenantConfig, 'bind' | 'limits'> {
  store: Store;
}

/** A change that would break a rule of tenancy. Its message says which, and is safe to show. */
export class TenancyConflict extends Error {}

export function isCredentialHeader(name: string): boolean {
  return /auth|token|key|secret|cookie|session|signature|credential|jwt|password|\bpass/i.test(
    name,
  );
}

/**
 * The same for two tenants that the API cannot tell apart by credential. Headers that only select
 * a store or a version do not count, unless they are all there is. It is unsalted, so it stays in
 * memory.
 */
export function credentialFingerprint({
  headers,
  credentials,
}: UpstreamCredential): string | undefined {
  const entries = Object.entries(headers);
  const secrets = [
    ...entries.filter(([name]) => isCredentialHeader(name)).map(([, value]) => value),
    ...Object.values(credentials),
  ];
  const values = (secrets.length > 0 ? secrets : Object.values(headers)).map((value) =>
    typeof value === 'string' ? value.replace(/^(bearer|token)\s+/i, '') : JSON.stringify(value),
  );
  return values.length > 0 ? sha256(values.sort().join('\n')) : undefined;
}

export function sharedCredentialMessage(first: TenantId, second: TenantId): string {
  return `${first} and ${second} share an upstream credential, so each could reach the other's data. Give each its own, or set allowSharedCredentials: true.`;
}
