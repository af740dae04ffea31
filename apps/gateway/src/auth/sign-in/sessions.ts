import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Store, TenantId } from '@opgate/contracts';
import { adminToken, SessionCookie, sha256, type Html } from '@opgate/platform';
import { ExpiringRecords, type Login } from '@opgate/tenancy';
import type { AuthParts } from '../parts';

const SESSION_SECONDS = 8 * 3600;

/** As the vendor described them. */
export interface Person {
  subject: string;
  name?: string;
  stores: Store[];
}

/** The person's store with this id, which may be written as a number or as text. */
export function ownStore(
  { stores }: Pick<Person, 'stores'>,
  id: TenantId | null,
): Store | undefined {
  return stores.find((store) => id !== null && String(store.id) === String(id));
}

interface SignedIn {
  /** Absent for the operator. */
  person?: Person;
  /** One sign-in makes one connection, so that no two ever share a refresh token. */
  consent?: { path: string; login?: Login };
}

export interface Visitor extends SignedIn {
  key: string;
  formField: Html;
}

interface SessionRecord extends SignedIn {
  expiresAt: number;
  /** Ends the operator's session when the admin token changes. */
  adminTokenHash?: string;
}

/** Who is signed in. The cookie holds only an id, so ending a session ends every copy of it. */
export class Sessions {
  private readonly cookie: SessionCookie<string>;
  private readonly records: ExpiringRecords<SessionRecord>;
  private readonly adminTokenHash: string;

  constructor(
    {
      context: { secrets },
      storage,
      publicUrl,
    }: Pick<AuthParts, 'context' | 'storage' | 'publicUrl'>,
    cookieName = 'opgate_session',
  ) {
    const settings = { name: cookieName, seconds: SESSION_SECONDS, publicUrl };
    this.cookie = new SessionCookie(secrets, settings);
    this.records = new ExpiringRecords(storage, secrets);
    this.adminTokenHash = sha256(adminToken(secrets));
  }

  async start(reply: FastifyReply, who: SignedIn): Promise<void> {
    // Otherwise a copy of the earlier cookie would outlive signing out.
    const earlier = this.cookie.replacedBy(reply);
    if (earlier) await this.records.delete(earlier);
    const key = `session:${randomBytes(24).toString('base64url')}`;
    await this.records.put(key, {
      ...who,
      adminTokenHash: who.person ? undefined : this.adminTokenHash,
      expiresAt: Date.now() + SESSION_SECONDS * 1000,
    });
    this.cookie.start(reply, key);
  }

  async visitorOf(request: FastifyRequest): Promise<Visitor | undefined> {
    const session = this.cookie.read(request);
    const record = session && (await this.records.get(session.value));
    if (!record || !(record.person ?? record.adminTokenHash === this.adminTokenHash))
      return undefined;
    return { ...record, key: session.value, formField: session.formField };
  }

  /** True for the first caller only. */
  async spendConsent({ key }: Visitor): Promise<boolean> {
    const spent = await this.records.change(key, (record) =>
      record?.consent ? { ...record, consent: undefined } : undefined,
    );
    return spent !== undefined;
  }

  async end(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const session = this.cookie.read(request);
    if (!session) return;
    await this.records.delete(session.value);
    this.cookie.end(reply);
  }
}
