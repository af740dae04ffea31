import type { TenantId } from '@opgate/contracts';
import type { Config } from '@opgate/platform';
import { tenantPrefix, type Storage } from '@opgate/storage';
import type { Configured } from './configured';
import type { Connections, IssuedConnection, NewConnection } from './connections';
import type { CredentialClaims } from './credential-claims';
import { eachKey } from './each-key';
import type { Records } from './records';
import {
  credentialFingerprint,
  sharedCredentialMessage,
  TenancyConflict,
  type Tenant,
} from './tenant';

const INDEX = 'tenants';
const keyOf = (id: TenantId): string => `${tenantPrefix(id)}record`;

/** Tenants made at run time, beside those of the configuration file. */
export class Tenants {
  constructor(
    private readonly config: Config,
    private readonly storage: Storage,
    private readonly records: Records,
    private readonly configured: Configured,
    private readonly connections: Connections,
    private readonly claims: CredentialClaims,
  ) {}

  isConfigured(id: TenantId): boolean {
    return this.configured.tenants.has(String(id));
  }

  async find(id: TenantId): Promise<Tenant | undefined> {
    return this.configured.tenants.get(String(id)) ?? this.records.cached(keyOf(id));
  }

  /** A page, ordered by id as text, and the `after` of the next one. */
  async list(limit: number, after = ''): Promise<{ tenants: Tenant[]; next?: string }> {
    const stored = await this.storage.read(INDEX, { after: after || undefined, limit: limit + 1 });
    const configured = [...this.configured.tenants.keys()].filter((id) => id > after);
    const ids = [...new Set([...configured, ...stored.map(({ id }) => id)])].sort();
    const page = await Promise.all(ids.slice(0, limit).map((id) => this.find(id)));
    const tenants = page.filter((tenant) => tenant !== undefined);
    return { tenants, next: ids.length > limit ? ids[limit - 1] : undefined };
  }

  /** False if the id is taken. */
  async create(tenant: Tenant): Promise<boolean> {
    const { id } = tenant.store;
    if (await this.find(id)) return false;
    await this.claimCredential(tenant);
    await this.storage.append(INDEX, { id: String(id), value: '' });
    if (await this.records.create(keyOf(id), tenant)) return true;
    await this.releaseCredential(tenant, await this.stored(id));
    return false;
  }

  async update(id: TenantId, change: (tenant: Tenant) => Tenant): Promise<Tenant | undefined> {
    const before = await this.stored(id);
    if (!before) return undefined;
    const wanted = change(before);
    if (!haveOneCredential(before, wanted)) await this.claimCredential(wanted);
    const after = await this.records.update(keyOf(id), change);
    await this.releaseCredential(before, after);
    return after;
  }

  /** Puts a stored tenant, and its hold on its credential, under the current secret. False if there is none. */
  async reseal(id: TenantId): Promise<boolean> {
    if (this.isConfigured(id)) return false;
    const tenant = await this.records.update<Tenant>(keyOf(id), (unchanged) => unchanged);
    const fingerprint = tenant && credentialFingerprint(tenant);
    if (fingerprint) await this.claims.reseal(fingerprint, String(id));
    return tenant !== undefined;
  }

  /** Undefined, and nothing is kept, unless the tenant exists. */
  async connect(grant: NewConnection): Promise<IssuedConnection | undefined> {
    const issued = await this.connections.create(grant);
    // Checked afterwards, so that either this sees a deletion or the deletion sees this.
    if (this.isConfigured(grant.tenantId) || (await this.stored(grant.tenantId))) return issued;
    await this.connections.revoke(issued.connection.id);
    return undefined;
  }

  /**
   * Deletes its connections, its credential and its data; also those of a tenant that has left the
   * configuration file, or whose deletion stopped half-way. False if there was nothing.
   */
  async delete(id: TenantId): Promise<boolean> {
    const tenant = await this.stored(id);
    // Before the record, so that none could pass to a new tenant with this id.
    const revoked = await this.revokeConnections(id);
    if (tenant) await this.releaseCredential(tenant);
    await this.records.delete(keyOf(id));
    await this.storage.remove(INDEX, String(id));
    // Again, for any that was made meanwhile.
    await this.revokeConnections(id);
    const deleted = await this.deleteData(id);
    return tenant !== undefined || revoked + deleted > 0;
  }

  private async revokeConnections(id: TenantId): Promise<number> {
    const connections = await this.connections.ofTenant(id);
    for (const connection of connections) await this.connections.revoke(connection.id);
    return connections.length;
  }

  private async deleteData(id: TenantId): Promise<number> {
    // A record that is here by now is a new tenant's.
    return eachKey(this.storage, tenantPrefix(id), async (key) => {
      if (key !== keyOf(id)) await this.storage.delete(key);
    });
  }

  private stored(id: TenantId): Promise<Tenant | undefined> {
    if (!this.isConfigured(id)) return this.records.load(keyOf(id));
    throw new TenancyConflict(`Tenant ${id} comes from the configuration file; change it there.`);
  }

  private async claimCredential(tenant: Tenant): Promise<void> {
    const fingerprint = credentialFingerprint(tenant);
    if (!fingerprint || this.config.allowSharedCredentials) return;
    const id = String(tenant.store.id);
    const holder =
      this.configured.tenantsByCredential.get(fingerprint)?.store.id ??
      (await this.claims.claim(fingerprint, id));
    if (holder !== id) throw new TenancyConflict(`Tenants ${sharedCredentialMessage(holder, id)}`);
  }

  /** Frees the tenant's credential for others, unless the record as it is `now` still has it. */
  private async releaseCredential(tenant: Tenant, now?: Tenant): Promise<void> {
    const fingerprint = credentialFingerprint(tenant);
    if (!fingerprint || (now && haveOneCredential(tenant, now))) return;
    await this.claims.release(fingerprint, String(tenant.store.id));
  }
}

function haveOneCredential(first: Tenant, second: Tenant): boolean {
  return credentialFingerprint(first) === credentialFingerprint(second);
}
