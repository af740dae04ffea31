import { SetupError } from '@opgate/contracts';
import { adminToken, chosenAdminToken, Secrets } from '@opgate/platform';
import { readKeptSecret } from '../data-dir';
import type { DataOptions } from '../options';

export interface Remote extends DataOptions {
  url: string;
}

export async function tokenFor({ dataDir }: DataOptions): Promise<string> {
  const chosen = chosenAdminToken();
  if (chosen) return chosen;
  const secret =
    process.env.OPGATE_SECRET || (await readKeptSecret(dataDir, 'secret').catch(() => undefined));
  if (secret) return adminToken(new Secrets(secret));
  throw new SetupError("Set OPGATE_ADMIN_TOKEN or OPGATE_SECRET, or pass the server's --data-dir.");
}

/** Calls the admin API, and throws its message if it refuses. */
export async function callAdmin(
  remote: Remote,
  method: string,
  path: string,
  body?: object,
): Promise<Response> {
  const headers = {
    authorization: `Bearer ${await tokenFor(remote)}`,
    ...(body && { 'content-type': 'application/json' }),
  };
  const url = `${remote.url.replace(/(\/mcp)?\/*$/, '')}/admin/v1${path}`;
  // Following a 301 would turn a POST into a GET, whose success would pass for the change's.
  const request = { method, headers, body: JSON.stringify(body), redirect: 'manual' } as const;
  const response = await fetch(url, request).catch((error: Error) => {
    const { message } = error.cause instanceof Error ? error.cause : error;
    throw new SetupError(
      `No Opgate answers at ${remote.url}. Start it, or pass --url. (${message})`,
    );
  });
  if (response.ok) return response;
  const moved = response.headers.get('location');
  if (moved)
    throw new SetupError(`${remote.url} redirects to ${moved}. Pass the gateway's own --url.`);
  const { message } = (await response.json().catch(() => ({}))) as { message?: string };
  throw new SetupError(message ?? `${remote.url} answered ${response.status}.`);
}
