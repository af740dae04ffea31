import type { CompiledApi } from '@opgate/contracts';
import type { Tenant } from '@opgate/tenancy';
import { secretsOf } from './secrets';

test.each(['X-Userpass', 'X_PASS', 'X-Protection-Bypass', 'X-Jwt'])('%s holds a secret', (name) => {
  const tenant = { headers: { [name]: 'the-secret', 'X-Store': 'plain' }, credentials: {} };
  const secrets = secretsOf(tenant as Tenant, { securitySchemes: {} } as CompiledApi);
  expect(secrets).toEqual(['the-secret']);
});
