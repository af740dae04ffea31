import {
  createRemoteJWKSet,
  errors,
  jwtVerify,
  type JWTVerifyGetKey,
  type JWTVerifyOptions,
} from 'jose';
import { isJsonObject, parseJson, type JsonObject } from '@opgate/contracts';

const TIMEOUT_MS = 5000;
const RETRY_MS = 2000;

/** With a shared-secret algorithm, anyone could sign with a published key. */
const ASYMMETRIC_ALGORITHMS = [
  ...['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => family + bits)),
  ...['EdDSA', 'Ed25519'],
];

export interface IssuerMetadata {
  issuer: string;
  authorization_endpoint?: string;
  token_endpoint?: string;
  userinfo_endpoint?: string;
  jwks_uri?: string;
}

/** Only for addresses that the operator chose. */
export async function fetchJson(url: string, headers?: object): Promise<JsonObject> {
  const response = await fetch(url, {
    headers: { accept: 'application/json', ...headers },
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const text = await response.text();
  const body = response.ok && parseJson(text);
  if (!isJsonObject(body)) throw new Error(`${url} answered ${response.status}, not an object.`);
  return body;
}

export async function discover(issuer: string): Promise<IssuerMetadata> {
  const root = issuer.replace(/\/$/, '');
  const { origin } = new URL(root);
  const metadata = await fetchJson(`${root}/.well-known/openid-configuration`).catch(() =>
    fetchJson(`${origin}/.well-known/oauth-authorization-server${root.slice(origin.length)}`),
  );
  if (metadata.issuer !== root && metadata.issuer !== `${root}/`)
    throw new Error(`${issuer} calls itself ${JSON.stringify(metadata.issuer)}.`);
  return metadata as unknown as IssuerMetadata;
}

export function keysAt(url: string | undefined): JWTVerifyGetKey {
  if (!url) throw new Error('The issuer publishes no jwks_uri.');
  return createRemoteJWKSet(new URL(url), { cooldownDuration: RETRY_MS });
}

/** Rejects with one of jose's errors unless the issuer signed the token, for this audience. */
export async function verifiedClaims(
  token: string,
  keys: JWTVerifyGetKey,
  expected: Required<Pick<JWTVerifyOptions, 'issuer' | 'audience' | 'clockTolerance'>>,
): Promise<JsonObject> {
  const options = {
    ...expected,
    algorithms: ASYMMETRIC_ALGORITHMS,
    requiredClaims: ['exp'],
  };
  const { payload } = await jwtVerify(token, keys, options).catch(async (error: unknown) => {
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) throw error;
    // A token with no `kid` fits several keys while its issuer rotates them. jose tries none.
    for await (const key of error) {
      const verified = await jwtVerify(token, key, options).catch(() => undefined);
      if (verified) return verified;
    }
    throw error;
  });
  return payload as JsonObject;
}

/** Loads on first use and keeps the result. A failure is kept briefly, to spare the issuer. */
export function loadedOnce<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      setTimeout(() => (loading = undefined), RETRY_MS).unref();
      throw error;
    }));
}
