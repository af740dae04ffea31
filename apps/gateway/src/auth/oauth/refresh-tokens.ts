import { randomBytes } from 'node:crypto';
import { Provider, type Adapter, type AdapterPayload } from 'oidc-provider';
import { sha256 } from '@opgate/platform';
import { ExpiringRecords } from '@opgate/tenancy';
import type { AuthParts } from '../parts';
import { oauthKeyOf } from './oauth-records';

/** Clients that refresh from several places at once send the same token more than once. */
const GRACE_MS = 10_000;
/** Each of those refreshes gets a token of its own, and most are never used. */
const MOST_UNUSED = 100;

/** The refresh tokens of one connection. */
interface Family {
  payload: AdapterPayload;
  expiresAt: number;
  /** Those that still work. */
  tokens: Token[];
}

interface Token {
  hash: string;
  /** In epoch seconds, as the provider has it. */
  exp?: number;
  usedAt?: number;
}

const randomPart = (): string => randomBytes(32).toString('base64url');
const familyOf = (token: string): string => token.split('.', 1)[0] as string;
const keyOf = (token: string): string => oauthKeyOf('RefreshToken', familyOf(token));
const works = ({ usedAt = Infinity }: Token): boolean => Date.now() < usedAt + GRACE_MS;

/**
 * A token starts with its family's secret. So one that has that start and is not listed has been
 * used before, and no used token need be stored to tell.
 */
export function newRefreshToken(): string {
  const rotated = Provider.ctx?.oidc.entities.RotatedRefreshToken;
  return `${rotated ? familyOf(rotated.jti) : randomPart()}.${randomPart()}`;
}

/** Keeps one record of bounded size for each connection, however often it refreshes. */
export function refreshTokens({
  context,
  storage,
  tenancy,
}: AuthParts): Pick<Adapter, 'upsert' | 'find' | 'consume' | 'destroy'> {
  const families = new ExpiringRecords<Family>(storage, context.secrets);
  return {
    async upsert(id, { jti, exp, ...payload }, seconds = 0) {
      await tenancy.connections.keep(payload.grantId as string, seconds * 1000);
      await families.change(keyOf(id), (family) => ({
        payload,
        expiresAt: Date.now() + seconds * 1000,
        tokens: pruned([...(family?.tokens ?? []), { hash: sha256(id), exp }]),
      }));
    },
    async find(id) {
      const family = await families.get(keyOf(id));
      if (!family) return undefined;
      const token = tokenIn(family, id);
      return { ...family.payload, jti: id, exp: token?.exp, consumed: !token || !works(token) };
    },
    async consume(id) {
      await families.change(keyOf(id), (family) => {
        const token = family && tokenIn(family, id);
        if (!token || token.usedAt) return undefined;
        token.usedAt = Date.now();
        return family;
      });
    },
    destroy: (id) => families.delete(keyOf(id)),
  };
}

function tokenIn({ tokens }: Family, id: string): Token | undefined {
  const wanted = sha256(id);
  return tokens.find(({ hash }) => hash === wanted);
}

function pruned(tokens: Token[]): Token[] {
  const used = tokens.filter((token) => token.usedAt && works(token));
  return [...used, ...tokens.filter(({ usedAt }) => !usedAt).slice(-MOST_UNUSED)];
}
