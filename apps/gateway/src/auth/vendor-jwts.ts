import { errors, type JWTVerifyGetKey } from 'jose';
import { EVERY_SCOPE, isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { sha256, type JwtSettings, type Logger } from '@opgate/platform';
import { JWT_CONNECTION } from '@opgate/tenancy';
import type { CheckedToken } from './bearer';
import { discover, keysAt, loadedOnce, verifiedClaims } from './vendor-issuer';

/** Failures that are the issuer's and not the token's, so that signing in again would not help. */
const ISSUER_FAULTS = new Set(['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID']);
/** For a token whose issuer's clock runs ahead. Expiry gets no such allowance. */
const CLOCK_TOLERANCE_SECONDS = 30;

/** Checks access tokens that the vendor's identity provider issued. */
export class VendorJwts {
  private readonly keys: () => Promise<JWTVerifyGetKey>;

  constructor(
    private readonly settings: JwtSettings,
    private readonly log: Logger,
  ) {
    const { jwksUrl, issuer } = settings;
    this.keys = loadedOnce(async () => keysAt(jwksUrl ?? (await discover(issuer)).jwks_uri));
  }

  /** Undefined for a bad token. Rejects if the issuer's keys cannot be had. */
  async check(token: string): Promise<CheckedToken | undefined> {
    const claims = await this.claimsOf(token);
    if (!claims) return undefined;
    const names = this.settings.claims;
    const [tenantId, person] = [claimAt(claims, names.tenant), claimAt(claims, names.subject)];
    if (!isId(tenantId) || !isId(person)) {
      this.log.warn({ claims: names }, 'a valid JWT names no tenant or no subject');
      return undefined;
    }
    const [subject, scopes] = [String(person), scopesIn(claimAt(claims, names.scopes))];
    const client = claims.client_id ?? claims.azp;
    const id =
      JWT_CONNECTION + sha256(JSON.stringify([String(tenantId), subject, client])).slice(0, 22);
    return { connection: { id, tenantId, subject, scopes }, expiresAt: Number(claims.exp) * 1000 };
  }

  private async claimsOf(token: string): Promise<JsonObject | undefined> {
    const { issuer, audience } = this.settings;
    const unslashed = audience.replace(/\/$/, '');
    try {
      const expected = {
        issuer,
        audience: [unslashed, `${unslashed}/`],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      };
      return await verifiedClaims(token, await this.keys(), expected);
    } catch (error) {
      if (!(error instanceof errors.JOSEError) || ISSUER_FAULTS.has(error.code)) throw error;
      this.log.debug({ reason: error.message }, 'a JWT was refused');
      return undefined;
    }
  }
}

export function isId(value: unknown): value is string | number {
  return (typeof value === 'string' && value !== '') || Number.isSafeInteger(value);
}

/** A whole name comes first, because claims are often named by URL. */
function claimAt(claims: Json | undefined, name: string): Json | undefined {
  if (!isJsonObject(claims)) return undefined;
  if (Object.hasOwn(claims, name)) return claims[name];
  const [first = '', ...rest] = name.split('.');
  return rest.length > 0 ? claimAt(claims[first], rest.join('.')) : undefined;
}

function scopesIn(claim: Json | undefined): string[] {
  return [claim]
    .flat()
    .flatMap((scopes) => (typeof scopes === 'string' ? scopes.split(' ') : []))
    .filter((scope) => scope !== '' && scope !== EVERY_SCOPE);
}
