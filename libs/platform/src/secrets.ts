import { createCipheriv, createDecipheriv, hash, hkdfSync } from 'node:crypto';
import { SetupError } from '@opgate/contracts';
import { fewRandomBytes } from './random';

const MIN_SECRET_LENGTH = 32;
const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

export function sha256(text: string): string {
  return hash('sha256', text, 'base64url');
}

/** Everything that derives from `OPGATE_SECRET`. Earlier secrets still open what they sealed. */
export class Secrets {
  private readonly secrets: string[];
  private readonly sealingKeys: [Buffer, ...Buffer[]];

  constructor(current: string, previous: string[] = []) {
    this.secrets = [current, ...previous];
    if (this.secrets.some((secret) => secret.length < MIN_SECRET_LENGTH)) {
      throw new SetupError(
        `OPGATE_SECRET must have ${MIN_SECRET_LENGTH} or more characters; make one with \`openssl rand -hex 32\`.`,
      );
    }
    this.sealingKeys = this.keysFor('sealing');
  }

  /** One key for each secret, the current one first. */
  keysFor(purpose: string): [Buffer, ...Buffer[]] {
    const keys = this.secrets.map((secret) =>
      Buffer.from(hkdfSync('sha256', secret, 'opgate', purpose, 32)),
    );
    return keys as [Buffer, ...Buffer[]];
  }

  /** Encrypts content so that it opens only for the same `owner`, such as its storage key. */
  seal(content: string | Buffer, owner: string): string {
    const iv = fewRandomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, this.sealingKeys[0], iv).setAAD(Buffer.from(owner));
    const parts = [iv, cipher.update(content), cipher.final(), cipher.getAuthTag()];
    return Buffer.concat(parts).toString('base64');
  }

  /** Undefined if no known secret sealed it for this owner. */
  open(sealed: string, owner: string): string | undefined {
    return this.openBytes(sealed, owner)?.toString();
  }

  openBytes(sealed: string, owner: string): Buffer | undefined {
    const bytes = Buffer.from(sealed, 'base64');
    for (const key of this.sealingKeys) {
      try {
        const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, IV_BYTES), {
          authTagLength: TAG_BYTES,
        });
        decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(-TAG_BYTES));
        const content = decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES));
        decipher.final();
        return content;
      } catch {
        // Sealed under another secret: try the next.
      }
    }
    return undefined;
  }
}
