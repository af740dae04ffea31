import { errors, Provider, type Adapter, type AdapterPayload } from 'oidc-provider';
import { revokeGrant } from '../grants';
import type { AuthParts } from '../parts';
import { mcpUrlOf } from '../resource';
import { ClientDocuments } from './client-documents';
import type { OAuthRecords } from './oauth-records';
import { PROVIDER_SCOPE } from './protocol';
import { refreshTokens } from './refresh-tokens';
import { registrationIn } from './registrations';

const nothing = (): Promise<undefined> => Promise.resolve(undefined);
const KEEPS_NOTHING: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  // Tokens need no sweeping: none works once its connection is gone.
  revokeByGrantId: nothing,
};

/** The provider's storage, by model. */
export function adaptersFor(parts: AuthParts, records: OAuthRecords): (model: string) => Adapter {
  const special: Record<string, Adapter> = {
    // With no session to resume, every authorization shows the consent page.
    Session: KEEPS_NOTHING,
    Grant: grants(parts),
    Client: clients(parts, records),
    RefreshToken: { ...KEEPS_NOTHING, ...refreshTokens(parts) },
  };
  return (model) => special[model] ?? stored(records, model);
}

function stored(records: OAuthRecords, model: string): Adapter {
  return {
    ...KEEPS_NOTHING,
    upsert: (id, payload, seconds = 0) => records.put(model, id, payload, seconds),
    destroy: (id) => records.delete(model, id),
    async find(id) {
      const { payload, consumedAt } = (await records.get(model, id)) ?? {};
      return payload && { ...payload, jti: id, consumed: consumedAt !== undefined };
    },
    async consume(id) {
      const isFirst = await records.consume(model, id);
      if (!isFirst) throw new errors.InvalidGrant('already consumed');
    },
  };
}

/** A grant is a connection, so revoking one by any route ends all of its tokens. */
function grants(parts: AuthParts): Adapter {
  return {
    ...KEEPS_NOTHING,
    async find(id): Promise<AdapterPayload | undefined> {
      const clientId = (await parts.tenancy.connections.load(id))?.clientId;
      const resources = { [mcpUrlOf(parts.publicUrl())]: PROVIDER_SCOPE };
      return clientId ? { kind: 'Grant', jti: id, accountId: id, clientId, resources } : undefined;
    },
    destroy: (id) => revokeGrant(parts, id),
  };
}

/**
 * A client's id leads to its metadata. A copy is stored only from consent on: it outlasts a change
 * of the secret, and spares the endpoints with no rate limit from fetching a document.
 */
function clients({ context }: AuthParts, records: OAuthRecords): Adapter {
  const documents = new ClientDocuments();
  return {
    ...KEEPS_NOTHING,
    async find(id) {
      const mayFetch = !/^(token|revocation)$/.test(Provider.ctx?.oidc.route ?? '');
      if (!mayFetch || !id.startsWith('https://'))
        return registrationIn(context.secrets, id) ?? (await records.get('Client', id))?.payload;
      return documents.find(id).catch((error: Error) => {
        throw new errors.InvalidClient(error.message);
      });
    },
  };
}
