import { createHmac } from 'node:crypto';
import type { Secrets } from '@opgate/platform';
import type { Storage } from '@opgate/storage';

/**
 * Which stored tenant holds a credential, by its fingerprint. The keys derive from the secret, so
 * that whoever reads storage cannot test guesses at a password against them.
 */
export class CredentialClaims {
  private readonly hashKeys: Buffer[];

  constructor(
    private readonly storage: Storage,
    secrets: Secrets,
  ) {
    this.hashKeys = secrets.keysFor('credential claims');
  }

  /** Answers the holder, which is this tenant unless another came first. */
  async claim(fingerprint: string, tenantId: string): Promise<string> {
    const [current, ...previous] = this.keysOf(fingerprint);
    for (const key of previous) {
      const holder = await this.storage.get(key);
      if (holder !== undefined && holder !== tenantId) return holder;
    }
    return (await this.storage.putIfAbsent(current, tenantId)) ?? tenantId;
  }

  async release(fingerprint: string, tenantId: string): Promise<void> {
    for (const key of this.keysOf(fingerprint)) {
      await this.storage.replaceIfUnchanged(key, tenantId, undefined);
    }
  }

  /** Moves a claim that the tenant made under an earlier secret to the current one. */
  async reseal(fingerprint: string, tenantId: string): Promise<void> {
    const [current, ...previous] = this.keysOf(fingerprint);
    for (const key of previous) {
      if (key === current || (await this.storage.get(key)) !== tenantId) continue;
      await this.storage.putIfAbsent(current, tenantId);
      await this.storage.replaceIfUnchanged(key, tenantId, undefined);
    }
  }

  /** One for each secret, the current one first. */
  private keysOf(fingerprint: string): [string, ...string[]] {
    return this.hashKeys.map(
      (key) => `credential:${createHmac('sha256', key).update(fingerprint).digest('base64url')}`,
    ) as [string, ...string[]];
  }
}
