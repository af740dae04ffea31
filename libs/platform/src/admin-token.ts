import { SetupError } from '@opgate/contracts';
import { sha256, type Secrets } from './secrets';

const MIN_LENGTH = 32;

/** What operators sign in with: `OPGATE_ADMIN_TOKEN`, or else one that derives from the secret. */
export function adminToken(secrets: Secrets): string {
  return chosenAdminToken() ?? `opa_${secrets.keysFor('administration')[0].toString('base64url')}`;
}

export function chosenAdminToken(): string | undefined {
  // A value from a file ends in a line break, which no header or form could repeat.
  const chosen = process.env.OPGATE_ADMIN_TOKEN?.trim();
  if (!chosen) return undefined;
  if (chosen.length >= MIN_LENGTH && /^[ -~]+$/.test(chosen)) return chosen;
  throw new SetupError(`OPGATE_ADMIN_TOKEN must have ${MIN_LENGTH} or more characters, all ASCII.`);
}

export function isAdminToken(secrets: Secrets, token: string): boolean {
  // Comparing hashes tells a guesser nothing through timing.
  return sha256(token) === sha256(adminToken(secrets));
}
