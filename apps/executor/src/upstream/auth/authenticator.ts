import {
  perApi,
  toolError,
  type CompiledApi,
  type Operation,
  type SecurityScheme,
  type ToolError,
} from '@opgate/contracts';
import type { Tenant } from '@opgate/tenancy';
import type { Sender } from '../sender';
import type { UpstreamCall } from '../upstream-call';
import { Credential, type Placement } from './credential';
import { AccessTokens, type Client } from './oauth';
import { basicToken, secretsOf } from './secrets';

type Given = Tenant['credentials'][string];

/** How one tenant signs one operation. Only an OAuth access token changes from call to call. */
interface Plan {
  placements: Placement[];
  secrets: string[];
  client?: Client;
  current: { credential: Credential; token?: string };
}

export interface Signing {
  credential: Credential;
  /** Present if the credential holds an access token: makes the next call fetch a new one. */
  renew?: () => void;
}

const schemesInUse = perApi(
  (api) => new Set(api.operations.flatMap(({ security }) => security.flat())),
);

/**
 * Finds the credential that a call carries, from the document's schemes and the tenant's secrets.
 * Credential parameters are filled in earlier, by `buildRequest`.
 */
export class Authenticator {
  /** By operation first: a weak map for each of thousands of tenants would slow garbage collection. */
  private readonly plans = new WeakMap<Operation, WeakMap<Tenant, Plan>>();
  private readonly tokens: AccessTokens;

  constructor(sender: Sender) {
    this.tokens = new AccessTokens(sender);
  }

  /** Rejects with a `ToolError` if an access token is needed and cannot be had. */
  signingFor(call: UpstreamCall, deadline: number): Signing | Promise<Signing> {
    const { tenant, operation } = call;
    const plans = this.plans.get(operation) ?? new WeakMap<Tenant, Plan>();
    let plan = plans.get(tenant);
    if (!plan) {
      plan = this.plan(call);
      this.plans.set(operation, plans.set(tenant, plan));
    }
    return plan.client ? this.withToken(plan, plan.client, deadline) : plan.current;
  }

  private async withToken(plan: Plan, client: Client, deadline: number): Promise<Signing> {
    const token = await this.tokens.tokenFor(client, deadline);
    if (plan.current.token !== token) {
      const placements = [...plan.placements, authorization(`Bearer ${token}`)];
      const credential = new Credential(placements, [...plan.secrets, token]);
      plan.current = { credential, token };
    }
    return { credential: plan.current.credential, renew: () => this.tokens.forget(client, token) };
  }

  private plan({ api, operation, tenant }: UpstreamCall): Plan {
    const given = new Map(Object.entries(tenant.credentials));
    const placements = Object.entries(tenant.headers).map(([name, value]): Placement => ({
      location: 'header',
      name,
      value,
    }));
    let client: Client | undefined;
    for (const name of schemesFor(api, operation, given)) {
      const [scheme, value] = [
        api.securitySchemes[name] as SecurityScheme,
        given.get(name) as Given,
      ];
      if (typeof value === 'string' || 'username' in value) {
        const placement = placementOf(scheme, value);
        if (placement.name.toLowerCase() === 'authorization') client = undefined;
        placements.push(placement);
      } else {
        const declared = scheme.type === 'oauth2' ? scheme.clientCredentialsUrl : undefined;
        const { clientId, clientSecret, scopes = [], tokenUrl = declared } = value;
        if (!tokenUrl) throw noTokenEndpoint(name);
        client = { tokenUrl: new URL(tokenUrl), clientId, clientSecret, scopes };
      }
    }
    const secrets = secretsOf(tenant, api);
    const credential = new Credential(placements, secrets);
    return { placements, secrets, client, current: { credential } };
  }
}

/**
 * The tenant's schemes that the operation names, the first complete alternative last so that it
 * wins a shared header. All are sent because documents list additions, such as Gitea's `Sudo`, as
 * alternatives. A scheme that no operation names is meant for all of them.
 */
function schemesFor(api: CompiledApi, operation: Operation, given: Map<string, Given>): string[] {
  const complete = operation.security.find(
    (names) => names.length > 0 && names.every((name) => given.has(name)),
  );
  const named = operation.security.flat();
  return [...given.keys()]
    .filter((name) => Object.hasOwn(api.securitySchemes, name))
    .filter((name) => named.includes(name) || !schemesInUse(api).has(name))
    .sort((a, b) => Number(complete?.includes(a) ?? 0) - Number(complete?.includes(b) ?? 0));
}

/** Credentials are checked when they are set, but the document may change afterwards. */
function noTokenEndpoint(scheme: string): ToolError {
  return toolError('upstream_unavailable', `The document gives no token endpoint for ${scheme}.`, {
    recovery: "Nothing was sent. Ask the operator to set this store's tokenUrl.",
  });
}

function placementOf(
  scheme: SecurityScheme,
  value: string | { username: string; password: string },
): Placement {
  if (typeof value !== 'string') {
    return authorization(`Basic ${basicToken(value.username, value.password)}`);
  }
  if (scheme.type === 'apiKey') return { location: scheme.location, name: scheme.name, value };
  return authorization(`Bearer ${value.replace(/^bearer +/i, '')}`);
}

function authorization(value: string): Placement {
  return { location: 'header', name: 'authorization', value };
}
