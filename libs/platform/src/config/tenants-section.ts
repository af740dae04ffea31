import { z } from 'zod';
import { limitsSection } from './hosting-section';
import { credentialMap } from './upstream-section';
import { headerMap } from './values';

const connection = z.strictObject({
  token: z
    .string()
    .trim()
    .min(16, 'must have 16 or more characters; make one with `openssl rand -hex 24`')
    .regex(/^[\x21-\x7e]*$/, 'must be ASCII with no spaces')
    .refine((token) => !/^\$[A-Z_][A-Z\d_]*$/.test(token), 'reads no variable; write ${NAME}')
    .describe('The bearer token that the MCP client sends.'),
  subject: z
    .string()
    .min(1)
    .optional()
    .describe('Who it acts for. Idempotency keys follow the subject, so they outlive a token.'),
  scopes: z.array(z.string().min(1)).describe('What it may do; `*` is every scope.'),
});

// An API may read an empty filter as every tenant.
const boundValue = z.json().refine((value) => value !== null && value !== '', 'must not be empty');

export const tenantSection = z.strictObject({
  id: z.union([z.string().min(1).max(100), z.int()]).describe('Shown as `store.id` in results.'),
  name: z.string().min(1).describe('Shown as `store.name` in results.'),
  headers: headerMap.default({}).describe('Sent with every call: the upstream credential.'),
  credentials: credentialMap.default({}).describe('Upstream credentials by security scheme.'),
  bind: z
    .record(z.string(), boundValue)
    .default({})
    .describe('Parameters and body pointers that Opgate fills in.'),
  limits: limitsSection.default({}).describe('Overrides `limits` for this tenant.'),
  connections: z.array(connection).default([]).describe('Its bearer tokens.'),
});

export type TenantConfig = z.output<typeof tenantSection>;
