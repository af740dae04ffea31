import { credentialFingerprint } from './tenant';

const fingerprint = (headers: Record<string, string>) =>
  credentialFingerprint({ headers, credentials: {} });

test.each(['Authorization', 'X-Token', 'X-Jwt', 'X-Credential', 'X-Passphrase'])(
  'tenants with one %s share a credential, whatever their other headers',
  (name) => {
    const first = fingerprint({ [name]: 'same', 'X-Store': '1', 'X-Cache-Bypass': '1' });
    expect(fingerprint({ [name]: 'same', 'X-Store': '2', 'X-Cache-Bypass': '2' })).toBe(first);
    expect(fingerprint({ [name]: 'other', 'X-Store': '1', 'X-Cache-Bypass': '1' })).not.toBe(first);
  },
);
