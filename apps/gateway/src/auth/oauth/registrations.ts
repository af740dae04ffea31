import { errors, type ClientMetadata } from 'oidc-provider';
import type { Json, JsonObject } from '@opgate/contracts';
import type { Secrets } from '@opgate/platform';
import { usableMetadata } from './client-metadata';

/** Ends in the format's version. */
const SEALED_FOR = 'oauth registration 1';
/** The id goes into URLs, and into the record of each token. */
const MAX_ID_LENGTH = 2000;
/** In this order and without their names, which keeps a usual id under 255 characters. */
const FIELDS = ['client_name', 'redirect_uris', 'token_endpoint_auth_method', 'client_secret'];

/**
 * A registered client's id is the registration itself, encrypted. So a stranger stores nothing,
 * and an id that a client has saved but not yet used never lapses.
 */
export function clientIdFor(secrets: Secrets, metadata: JsonObject): string {
  const sealed = secrets.seal(JSON.stringify(FIELDS.map((name) => metadata[name])), SEALED_FOR);
  const id = inUrlForm(sealed);
  if (id.length <= MAX_ID_LENGTH) return id;
  throw new errors.InvalidClientMetadata('the name and redirect URIs are too long together');
}

/** Undefined unless `clientIdFor` made this id. */
export function registrationIn(secrets: Secrets, id: string): ClientMetadata | undefined {
  // Base64 has many spellings of the same bytes, and a client has one id.
  const text = inUrlForm(id) === id && secrets.open(id, SEALED_FOR);
  if (!text) return undefined;
  const values = JSON.parse(text) as Json[];
  const given = Object.fromEntries(FIELDS.map((name, at) => [name, values[at] ?? null]));
  return { ...usableMetadata(given), client_id: id, client_secret: given.client_secret as string };
}

function inUrlForm(base64: string): string {
  return Buffer.from(base64, 'base64').toString('base64url');
}
