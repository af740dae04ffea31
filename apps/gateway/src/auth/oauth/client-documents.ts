import { LRUCache } from 'lru-cache';
import type { ClientMetadata } from 'oidc-provider';
import type { Dispatcher } from 'undici';
import { isJsonObject, VERSION, type JsonObject } from '@opgate/contracts';
import { exchange } from '@opgate/platform';
import { usableMetadata } from './client-metadata';
import { publicOnlyAgent } from './public-only';

const LIMITS = { timeoutMs: 5000, maxBodyBytes: 16_384 };
const HEADERS = { accept: 'application/json', 'user-agent': `opgate/${VERSION}` };

/** Clients whose id is the URL of their own description. */
export class ClientDocuments {
  private readonly documents = new LRUCache<string, ClientMetadata>({
    max: 1000,
    // Brief enough to honour whatever cache headers a document comes with.
    ttl: 30_000,
    fetchMethod: (id) => this.load(id),
  });

  constructor(private readonly dispatcher: Dispatcher = publicOnlyAgent()) {}

  /** Rejects with a message that is safe to show. */
  find(id: string): Promise<ClientMetadata> {
    return this.documents.forceFetch(id);
  }

  private async load(id: string): Promise<ClientMetadata> {
    const url = URL.parse(id);
    if (url?.href !== id || url.pathname === '/' || url.username || url.password || url.hash)
      throw new Error('A client id URL must be in normal form, with a path and no fragment.');
    const document = await this.fetch(url);
    if (document.client_id !== id)
      throw new Error("The client's metadata document names another client_id.");
    const { token_endpoint_auth_method: method, token_endpoint_auth_methods_supported: methods } =
      document;
    if (![method ?? 'none', methods].flat().includes('none'))
      throw new Error("The client's metadata document must allow the auth method none.");
    return { ...usableMetadata(document), client_id: id, token_endpoint_auth_method: 'none' };
  }

  /** Every failure reads alike, so that nobody can map a network by them. */
  private async fetch({ origin, pathname, search }: URL): Promise<JsonObject> {
    const request = { origin, path: pathname + search, method: 'GET', headers: HEADERS };
    const answer = await exchange(this.dispatcher, request, LIMITS);
    try {
      const isWhole = answer.state === 'answered' && answer.status === 200;
      const document: unknown = isWhole && JSON.parse(answer.body.toString());
      if (isJsonObject(document)) return document;
    } catch {
      // Not JSON.
    }
    throw new Error(
      `The client's metadata document must be JSON of at most ${LIMITS.maxBodyBytes} bytes, at a public address, with no redirect.`,
    );
  }
}
