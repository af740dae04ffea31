import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { JWTVerifyGetKey } from 'jose';
import type { JsonObject } from '@opgate/contracts';
import { SessionCookie, sha256, type LoginSettings } from '@opgate/platform';
import { requestTokens, type Login } from '@opgate/tenancy';
import {
  discover,
  fetchJson,
  keysAt,
  loadedOnce,
  verifiedClaims,
  type IssuerMetadata,
} from '../vendor-issuer';
import type { AuthParts } from '../parts';
import { SignInRefused } from './identity';
import { SIGN_IN } from './sign-in-page';

const TRIP_SECONDS = 1800;

/** What the browser carries to the vendor's login and back. */
export interface Trip {
  next: string;
  state: string;
  nonce: string;
  verifier: string;
}

interface Endpoints {
  authorizationUrl: string;
  tokenUrl: string;
  openId?: IssuerMetadata & { keys: JWTVerifyGetKey };
}

const random = (): string => randomBytes(32).toString('base64url');

/** Opgate as a client of the vendor's OAuth or OpenID login. */
export class VendorLogin {
  private readonly trips: SessionCookie<Trip>;
  private readonly endpoints: () => Promise<Endpoints>;

  constructor(
    private readonly parts: AuthParts,
    private readonly settings: LoginSettings,
  ) {
    const cookie = { name: 'opgate_login', seconds: TRIP_SECONDS, publicUrl: parts.publicUrl };
    this.trips = new SessionCookie(parts.context.secrets, cookie);
    this.endpoints = loadedOnce(() => endpointsOf(settings));
  }

  /** Answers the URL at which this browser signs in. */
  async begin(reply: FastifyReply, next: string): Promise<string> {
    const { authorizationUrl, openId } = await this.endpoints();
    const trip = { next, state: random(), nonce: random(), verifier: random() };
    const scopes = new Set([...(openId ? ['openid'] : []), ...(this.settings.scopes ?? [])]);
    const parameters = {
      response_type: 'code',
      client_id: this.settings.clientId,
      redirect_uri: this.callbackUrl(),
      state: trip.state,
      code_challenge: sha256(trip.verifier),
      code_challenge_method: 'S256',
      ...(scopes.size > 0 && { scope: [...scopes].join(' ') }),
      ...(openId && { nonce: trip.nonce }),
    };
    const url = new URL(authorizationUrl);
    for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
    this.trips.start(reply, trip);
    return url.href;
  }

  /** The trip that this callback ends, if this browser began it. */
  tripOf(request: FastifyRequest, reply: FastifyReply): Trip | undefined {
    const trip = this.trips.read(request)?.value;
    if (!trip || trip.state !== (request.query as JsonObject).state) return undefined;
    this.trips.end(reply);
    return trip;
  }

  async redeem(
    { code, error }: JsonObject,
    trip: Trip,
  ): Promise<{ login: Login; claims: JsonObject }> {
    if (typeof code !== 'string') throw refusedFor(error);
    const { tokenUrl, openId } = await this.endpoints();
    const answer = await requestTokens(this.settings, tokenUrl, {
      grant_type: 'authorization_code',
      code,
      redirect_uri: this.callbackUrl(),
      code_verifier: trip.verifier,
    });
    if ('failure' in answer) {
      if (answer.failure === 'refused') throw refusedFor(answer.reason);
      throw new Error(`The login gave no token (${answer.reason}).`);
    }
    const { login, fields } = answer;
    if (!openId) return { login, claims: fields };
    const expected = {
      issuer: openId.issuer,
      audience: this.settings.clientId,
      clockTolerance: 60,
    };
    const claims = await verifiedClaims(fields.id_token as string, openId.keys, expected);
    if (claims.nonce !== trip.nonce) throw new Error('The ID token belongs to another sign-in.');
    return { login, claims: { ...(await userInfo(openId, login, claims)), ...claims } };
  }

  private callbackUrl(): string {
    return this.parts.publicUrl() + SIGN_IN.callback;
  }
}

/** Only a code is repeated: anyone can write text into a callback's address. */
function refusedFor(reason: unknown): SignInRefused {
  const isCode = typeof reason === 'string' && /^(\d{3} )?[a-z_]{1,40}$/.test(reason);
  return new SignInRefused(`Sign-in was cancelled or refused${isCode ? ` (${reason})` : ''}.`);
}

async function endpointsOf(settings: LoginSettings): Promise<Endpoints> {
  const found = settings.issuer ? await discover(settings.issuer) : undefined;
  const { authorizationUrl = found?.authorization_endpoint, tokenUrl = found?.token_endpoint } =
    settings;
  if (!authorizationUrl || !tokenUrl) throw new Error('The issuer publishes no endpoints.');
  return {
    authorizationUrl,
    tokenUrl,
    openId: found && { ...found, keys: keysAt(found.jwks_uri) },
  };
}

/** Many providers give their own claims only here; many refuse a token that is meant for the API. */
async function userInfo(
  { userinfo_endpoint: url }: IssuerMetadata,
  { token }: Login,
  { sub }: JsonObject,
): Promise<JsonObject> {
  if (!url) return {};
  const info = await fetchJson(url, { authorization: `Bearer ${token}` }).catch(() => undefined);
  return info && info.sub === sub ? info : {};
}
