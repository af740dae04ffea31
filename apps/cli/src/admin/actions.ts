import { createReadStream } from 'node:fs';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { SetupError } from '@opgate/contracts';
import { callAdmin, tokenFor, type Remote } from './client';

export type { Remote };

export interface TenantOptions extends Remote {
  name?: string;
  header?: [string, string][];
  bind?: [string, string][];
  file?: string;
}

export interface ConnectionOptions extends Remote {
  scopes: string[];
  subject?: string;
  label?: string;
}

export interface AuditOptions extends Remote {
  requestId?: string;
}

const tenantPath = (id: string): string => `/tenants/${encodeURIComponent(id)}`;
const print = (value: unknown): void => console.log(JSON.stringify(value, null, 2));
/** `12` is the number, as it would be in the configuration file. */
const typed = (text: string): string | number =>
  /^[1-9]\d{0,14}$/.test(text) ? Number(text) : text;

async function show(...call: Parameters<typeof callAdmin>): Promise<void> {
  print(await (await callAdmin(...call)).json());
}

export async function listTenants(remote: Remote): Promise<void> {
  const all: unknown[] = [];
  for (let after: string | undefined = ''; after !== undefined;) {
    const response = await callAdmin(
      remote,
      'GET',
      `/tenants?limit=1000&after=${encodeURIComponent(after)}`,
    );
    const page = (await response.json()) as { tenants: unknown[]; next?: string };
    all.push(...page.tenants);
    after = page.next;
  }
  print({ tenants: all });
}

export async function createTenant(id: string, options: TenantOptions): Promise<void> {
  await show(options, 'POST', '/tenants', {
    name: id,
    ...(await fieldsOf(options)),
    id: typed(id),
  });
}

export async function updateTenant(id: string, options: TenantOptions): Promise<void> {
  await show(options, 'PATCH', tenantPath(id), await fieldsOf(options));
}

export async function deleteTenant(id: string, remote: Remote): Promise<void> {
  await callAdmin(remote, 'DELETE', tenantPath(id));
  print({ deleted: typed(id) });
}

export function listConnections(tenant: string, remote: Remote): Promise<void> {
  return show(remote, 'GET', `${tenantPath(tenant)}/connections`);
}

export function createConnection(tenant: string, options: ConnectionOptions): Promise<void> {
  const { scopes, subject, label } = options;
  return show(options, 'POST', `${tenantPath(tenant)}/connections`, { scopes, subject, label });
}

export async function revokeConnection(id: string, remote: Remote): Promise<void> {
  await callAdmin(remote, 'DELETE', `/connections/${encodeURIComponent(id)}`);
  print({ revoked: id });
}

export async function exportAudit({
  url,
  dataDir,
  requestId,
  ...filter
}: AuditOptions): Promise<void> {
  const query = new URLSearchParams({ ...filter, ...(requestId && { request_id: requestId }) });
  const { body } = await callAdmin({ url, dataDir }, 'GET', `/audit/export?${query.toString()}`);
  await pipeline(body ?? [], process.stdout).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` has had enough.
    if (error.code !== 'EPIPE') throw new SetupError(`The export is incomplete: ${error.message}.`);
  });
}

export async function printToken(remote: Remote): Promise<void> {
  console.log(await tokenFor(remote));
}

export function reseal(remote: Remote): Promise<void> {
  return show(remote, 'POST', '/reseal');
}

async function fieldsOf({ name, header, bind, file }: TenantOptions): Promise<object> {
  return {
    ...(file && (await readFields(file))),
    ...(name && { name }),
    ...(header && { headers: Object.fromEntries(header) }),
    ...(bind && { bind: Object.fromEntries(bind.map(([key, value]) => [key, typed(value)])) }),
  };
}

async function readFields(file: string): Promise<object> {
  try {
    return (await json(file === '-' ? process.stdin : createReadStream(file))) as object;
  } catch (error) {
    // A parser's message quotes the text, which holds a credential.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : (error as Error).message;
    throw new SetupError(`Cannot read ${file}: ${cause}.`);
  }
}
