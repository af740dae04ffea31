import { LRUCache } from 'lru-cache';
import { toolError, type ToolError } from '@opgate/contracts';
import { presentGrant, type TokenResponse } from '@opgate/platform';
import { COMMON_HEADERS } from '../outgoing';
import type { Sender } from '../sender';

const DEFAULT_LIFETIME_MS = 3_600_000;
/** A token is renewed this far into its life, so that none expires on its way to the API. */
const USED_SHARE = 0.9;

export interface Client {
  tokenUrl: URL;
  clientId: string;
  clientSecret: string;
  scopes: string[];
}

interface Token {
  value: Promise<string>;
  /** Set once the token has arrived. */
  issued?: string;
  renewAt: number;
}

/** Access tokens by the client credentials grant. Calls that need the same one share its request. */
export class AccessTokens {
  private readonly tokens = new LRUCache<string, Token>({ max: 10_000 });

  constructor(private readonly sender: Sender) {}

  tokenFor(client: Client, deadline: number): Promise<string> {
    const key = JSON.stringify(client);
    const known = this.tokens.get(key);
    if (known && Date.now() < known.renewAt) return known.value;
    const token: Token = {
      renewAt: Infinity,
      value: this.request(client, deadline).then(
        ({ issued, lifetimeMs }) => {
          token.issued = issued;
          token.renewAt = Date.now() + lifetimeMs * USED_SHARE;
          return issued;
        },
        (error: unknown) => {
          token.renewAt = 0;
          throw error;
        },
      ),
    };
    this.tokens.set(key, token);
    return token.value;
  }

  /** Drops a token that the API refused, unless another call has already replaced it. */
  forget(client: Client, refused: string): void {
    const token = this.tokens.get(JSON.stringify(client));
    if (token?.issued === refused) token.renewAt = 0;
  }

  private async request(
    client: Client,
    deadline: number,
  ): Promise<{ issued: string; lifetimeMs: number }> {
    const { tokenUrl, scopes } = client;
    const grant = {
      grant_type: 'client_credentials',
      ...(scopes.length > 0 && { scope: scopes.join(' ') }),
    };
    const response = await presentGrant(client, grant, async (headers, body) => {
      const request = {
        origin: tokenUrl.origin,
        path: tokenUrl.pathname + tokenUrl.search,
        method: 'POST',
        headers: { 'user-agent': COMMON_HEADERS['user-agent'], ...headers },
        body,
      };
      const answer = await this.sender.once(request, deadline);
      if (answer.state !== 'answered') return undefined;
      return { status: answer.status, text: answer.body.toString() };
    });
    if (!response?.accessToken) throw noToken(response);
    return { issued: response.accessToken, lifetimeMs: response.lifetimeMs ?? DEFAULT_LIFETIME_MS };
  }
}

function noToken(response: TokenResponse | undefined): ToolError {
  if (!response || response.isOutage) {
    return toolError('upstream_unavailable', "The API's token endpoint is not answering.");
  }
  // A model reads this, so only codes like the standard's are repeated.
  const code = /^(invalid|un)/.test(response.errorCode) ? response.errorCode : '';
  return toolError(
    'upstream_rejected',
    `The API's token endpoint issued no token (${`${response.status} ${code}`.trim()}).`,
    { recovery: "Nothing was sent. Ask the operator to check this store's client credentials." },
  );
}
