import { ROOT_CONTEXT } from '@opentelemetry/api';
import {
  isJsonObject,
  type Json,
  type JsonObject,
  type Refusal,
  type Store,
} from '@opgate/contracts';
import { compileExpression, newRequestId, type IdentitySettings } from '@opgate/platform';
import { pinsStore } from '@opgate/tenancy';
import type { AuthParts } from '../parts';
import { isId } from '../vendor-jwts';
import type { Person } from './sessions';

const MAX_STORE_ID_LENGTH = 100;

/** Sign-in failed for a reason that the person can act on. */
export class SignInRefused extends Error {}

/** Who holds this credential, by the API's word or the login's claims. Never by a form's. */
export async function identify(
  parts: AuthParts,
  token: string,
  claims: JsonObject,
): Promise<Person> {
  const identity = parts.context.config.auth.identity as IdentitySettings;
  const { operation, stores, subject = '`null`', name } = identity;
  const select = `{stores: (${stores}), subject: (${subject}), name: (${name})}`;
  const found = operation
    ? await askApi(parts, token, operation, select)
    : compileExpression(select)(claims);
  const facts = isJsonObject(found) ? found : {};
  const id = identity.subject ? facts.subject : claims.sub;
  if (!isId(id)) throw new Error('auth.identity.subject found no id for a person who signed in.');
  return {
    subject: String(id),
    name: typeof facts.name === 'string' ? facts.name : undefined,
    stores: await usableStores(parts, [facts.stores].flat().flatMap(storeOf)),
  };
}

async function askApi(
  { tenancy, executor, publicUrl }: AuthParts,
  token: string,
  operation: string,
  select: string,
): Promise<Json> {
  const call = { requestId: newRequestId(), tool: 'execute_read', publicUrl: publicUrl() };
  const { json } = await tenancy.trials.run(token, (caller) =>
    executor.execute(
      { ...call, caller, arguments: { operation_id: operation, select } },
      ROOT_CONTEXT,
    ),
  );
  const { data = null, error } = JSON.parse(json) as { data?: Json; error?: Refusal };
  if (!error) return data;
  // Some APIs answer 400 to a key that is not of their form.
  if (error.code === 'upstream_rejected' || error.upstream_status === 400)
    throw new SignInRefused('The API did not accept that key or sign-in.');
  throw new Error(`auth.identity.operation failed with ${error.code}: ${error.detail}`);
}

function storeOf(entry: Json | undefined): Store[] {
  const { id, name } = isJsonObject(entry) ? entry : { id: entry, name: undefined };
  if (!isId(id) || String(id).length > MAX_STORE_ID_LENGTH) return [];
  return [{ id, name: typeof name === 'string' && name !== '' ? name : String(id) }];
}

async function usableStores({ context, tenancy }: AuthParts, listed: Store[]): Promise<Store[]> {
  const { auth, allowSharedCredentials } = context.config;
  const isShared = listed.length > 1 && !auth.useTenantCredential;
  if (isShared && !pinsStore(auth) && !allowSharedCredentials) {
    throw new Error(
      "A person's credential reaches several stores, and nothing keeps a connection to the one they pick. Set auth.bind, or put {store} in auth.headers.",
    );
  }
  const tenants = await Promise.all(listed.map(({ id }) => tenancy.tenants.find(id)));
  const stores = listed.flatMap(
    (store, at) => tenants[at]?.store ?? (auth.useTenantCredential ? [] : store),
  );
  if (stores.length === 0) throw new SignInRefused('This account has no store to connect.');
  return stores;
}
