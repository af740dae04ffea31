import type { Caller } from '@opgate/contracts';
import type { Config, ServiceContext } from '@opgate/platform';
import type { Storage } from '@opgate/storage';
import { Configured } from './configured';
import { isJwtConnection, type Connection } from './connection';
import { Connections, isStoredConnection } from './connections';
import { CredentialClaims } from './credential-claims';
import { bindOf, credentialOf, type Login } from './logins/login';
import { isDue, Renewals } from './logins/renewals';
import { isTrial, Trials } from './logins/trials';
import { Records } from './records';
import type { Tenant } from './tenant';
import { Tenants } from './tenants';

const RESEAL_PAGE = 200;
/** Some APIs answer 401 for a missing permission, which no new token would cure. */
const YOUNGEST_TO_RENEW_MS = 2000;

/** Who a bearer token stands for, and which credential their calls carry. */
export class Tenancy {
  readonly tenants: Tenants;
  readonly connections: Connections;
  readonly trials: Trials;
  private readonly records: Records;
  private readonly renewals: Renewals;
  private readonly config: Config;
  /** The executor caches its signing by object, so a connection's view of its tenant is kept. */
  private readonly views = new WeakMap<Connection, { of: Tenant; view: Tenant }>();
  private readonly pinnedViews = new WeakMap<Tenant, Tenant>();
  private readonly logins = new WeakMap<Tenant, Login>();

  constructor(context: Pick<ServiceContext, 'config' | 'secrets' | 'log'>, storage: Storage) {
    const { config, secrets } = context;
    const configured = new Configured(config);
    this.config = config;
    this.records = new Records(storage, secrets);
    this.connections = new Connections(storage, this.records, configured);
    const claims = new CredentialClaims(storage, secrets);
    this.tenants = new Tenants(config, storage, this.records, configured, this.connections, claims);
    this.trials = new Trials(context, storage);
    this.renewals = new Renewals(context, storage, this.connections);
  }

  /** Answers from memory while storage is down, so that search carries on. */
  async authenticate(token: string): Promise<Caller | undefined> {
    const connection = await this.connections.withToken(token);
    return connection && this.callerOf(connection);
  }

  async callerOf(connection: Connection): Promise<Caller | undefined> {
    const { id, tenantId, subject, scopes } = connection;
    const tenant = await this.tenants.find(tenantId);
    if (!tenant) return undefined;
    const { store, bind } = this.viewOf(tenant, connection);
    return {
      connectionId: id,
      subject,
      store,
      scopes,
      boundNames: Object.keys(bind),
      readOnly: this.config.readOnly,
    };
  }

  /**
   * The tenant with the credential for this connection; undefined once either is gone. Rejects
   * rather than reach the API on a grant whose revocation this replica could have missed.
   */
  async tenantOf(caller: Caller): Promise<Tenant | undefined> {
    if (isTrial(caller)) return this.trials.tenantOf(caller);
    const { store, connectionId } = caller;
    const isStored = isStoredConnection(connectionId);
    if (isStored || !this.tenants.isConfigured(store.id)) await this.records.requireFresh();
    const tenant = await this.tenants.find(store.id);
    if (!tenant) return undefined;
    if (!isStored) return isJwtConnection(connectionId) ? this.pinned(tenant) : tenant;
    let connection = await this.connections.find(connectionId);
    if (connection?.login && isDue(connection.login))
      connection = await this.renewals.renew(connectionId, connection.login);
    return connection && this.viewOf(tenant, connection);
  }

  /** Whether a tenant from `tenantOf` carries a person's own credential. */
  isPersonal(tenant: Tenant): boolean {
    return this.logins.has(tenant);
  }

  /** After the API refused a credential: the tenant with a newer one, if the person's login gives one. */
  async renewedTenant({ connectionId }: Caller, refused: Tenant): Promise<Tenant | undefined> {
    const login = this.logins.get(refused);
    if (!login?.refresh || Date.now() - login.obtainedAt < YOUNGEST_TO_RENEW_MS) return undefined;
    const connection = await this.renewals.renew(connectionId, login);
    return connection.login?.token === login.token ? undefined : this.viewOf(refused, connection);
  }

  /** Encrypts every stored tenant and connection under the current secret, and counts them. */
  async reseal(): Promise<number> {
    let count = 0;
    for (let after: string | undefined = ''; after !== undefined;) {
      const { tenants, next } = await this.tenants.list(RESEAL_PAGE, after);
      for (const done of await Promise.all(tenants.map((one) => this.resealTenant(one))))
        count += done;
      after = next;
    }
    return count;
  }

  close(): void {
    this.records.close();
  }

  private async resealTenant({ store: { id } }: Tenant): Promise<number> {
    let count = (await this.tenants.reseal(id)) ? 1 : 0;
    for (const connection of await this.connections.ofTenant(id)) {
      if (await this.connections.update(connection.id, (unchanged) => unchanged)) count++;
    }
    return count;
  }

  /** The tenant with `auth.bind`, which holds for everyone who came in through `auth`. */
  private pinned(tenant: Tenant): Tenant {
    let view = this.pinnedViews.get(tenant);
    if (!view) {
      view = { ...tenant, bind: { ...tenant.bind, ...bindOf(this.config.auth, tenant.store) } };
      this.pinnedViews.set(tenant, view);
    }
    return view;
  }

  private viewOf(tenant: Tenant, connection: Connection): Tenant {
    const { id, login, clientId } = connection;
    if (!login) return clientId || isJwtConnection(id) ? this.pinned(tenant) : tenant;
    const kept = this.views.get(connection);
    if (kept?.of === tenant) return kept.view;
    const credential = credentialOf(this.config.auth, login.token, tenant.store);
    const view = { ...this.pinned(tenant), ...credential };
    this.logins.set(view, login);
    this.views.set(connection, { of: tenant, view });
    return view;
  }
}
