import type { AdapterPayload } from 'oidc-provider';
import { sha256 } from '@opgate/platform';
import { ExpiringRecords } from '@opgate/tenancy';
import type { CheckedToken } from '../bearer';
import type { AuthParts } from '../parts';
import { mcpUrlOf } from '../resource';

interface OAuthRecord {
  payload: AdapterPayload;
  expiresAt: number;
  consumedAt?: number;
}

const PREFIX = 'oauth:';
export const oauthKeyOf = (model: string, id: string): string => `${PREFIX}${model}:${sha256(id)}`;

/** The provider's clients, codes and access tokens. A token is its record's id, and only its hash is kept. */
export class OAuthRecords {
  private readonly records: ExpiringRecords<OAuthRecord>;

  constructor(private readonly parts: AuthParts) {
    this.records = new ExpiringRecords(parts.storage, parts.context.secrets);
  }

  get(model: string, id: string): Promise<OAuthRecord | undefined> {
    return this.records.get(oauthKeyOf(model, id));
  }

  put(model: string, id: string, given: AdapterPayload, seconds: number): Promise<void> {
    const { jti, ...payload } = given;
    return this.records.put(oauthKeyOf(model, id), {
      payload,
      expiresAt: Date.now() + seconds * 1000,
    });
  }

  delete(model: string, id: string): Promise<void> {
    return this.records.delete(oauthKeyOf(model, id));
  }

  /** True for the first caller only. */
  async consume(model: string, id: string): Promise<boolean> {
    const consumed = await this.records.change(oauthKeyOf(model, id), (record) =>
      record && !record.consumedAt ? { ...record, consumedAt: Date.now() } : undefined,
    );
    return consumed !== undefined;
  }

  reseal(): Promise<number> {
    return this.records.reseal(PREFIX);
  }

  async checkAccessToken(token: string): Promise<CheckedToken | undefined> {
    const record = await this.get('AccessToken', token);
    const { grantId, aud } = record?.payload ?? {};
    if (!record || !grantId || aud !== mcpUrlOf(this.parts.publicUrl())) return undefined;
    return { connection: grantId, expiresAt: record.expiresAt };
  }
}
