import type { Secrets } from '@opgate/platform';
import { StorageUnavailable } from '@opgate/storage';

const FORMAT = 1;

/** Encrypts a record so that it opens only under its own key. */
export function sealRecord(secrets: Secrets, key: string, record: object): string {
  return JSON.stringify({ format: FORMAT, sealed: secrets.seal(JSON.stringify(record), key) });
}

/** Undefined if it was sealed under a secret that this process lacks. */
export function openRecord<T>(secrets: Secrets, key: string, text: string): T | undefined {
  const { format, sealed } = JSON.parse(text) as { format: number; sealed: string };
  if (format !== FORMAT) throw new StorageUnavailable(`${key} was stored by a newer Opgate.`);
  const opened = secrets.open(sealed, key);
  return opened === undefined ? undefined : (JSON.parse(opened) as T);
}
