import { z } from 'zod';
import { compileExpression } from '../expression';
import { headerMap, httpUrl } from './values';

const expression = z.string().superRefine((text, context) => {
  try {
    compileExpression(text);
  } catch (error) {
    context.addIssue({ code: 'custom', message: `is not JMESPath: ${(error as Error).message}` });
  }
});

const login = z
  .strictObject({
    issuer: httpUrl.optional().describe('An OpenID provider; its endpoints are discovered.'),
    authorizationUrl: httpUrl.optional().describe('Where people sign in. It may hold a query.'),
    tokenUrl: httpUrl.optional().describe('Where codes and refresh tokens are redeemed.'),
    clientId: z.string().min(1).describe("Opgate's id at the login."),
    clientSecret: z.string().trim().min(1).optional().describe("Opgate's secret at the login."),
    scopes: z.array(z.string()).optional().describe("What to ask of the vendor's login."),
  })
  .refine(
    ({ issuer, authorizationUrl, tokenUrl }) => issuer ?? (authorizationUrl && tokenUrl),
    'needs issuer, or both authorizationUrl and tokenUrl',
  );

const identity = z.strictObject({
  operation: z
    .string()
    .optional()
    .describe("A read that says whose credential it is. Without it, the login's claims are used."),
  stores: expression.describe('JMESPath to the stores a person may pick: ids, or `{id, name}`.'),
  subject: expression.optional().describe("JMESPath to the person's lasting id."),
  name: expression.default('email || name').describe('JMESPath to the name that pages show.'),
});

const jwt = z.strictObject({
  issuer: httpUrl.describe("The tokens' `iss`, exactly."),
  audience: z.string().min(1).describe("The tokens' `aud`; usually the MCP URL."),
  jwksUrl: httpUrl.optional().describe('Discovered from the issuer if left out.'),
  claims: z
    .strictObject({
      tenant: z.string().default('tenant'),
      subject: z.string().default('sub'),
      scopes: z.string().default('scope'),
    })
    .prefault({})
    .describe('Claim names; a dot leads into an object.'),
});

export const authSection = z
  .strictObject({
    login: login.optional().describe("Sign-in through the vendor's OAuth or OpenID login."),
    apiKey: z
      .union([z.boolean(), z.string().min(1)])
      .default(false)
      .describe('Sign-in by API key: true, or a sentence that says where to find one.'),
    identity: identity.optional().describe('Who signed in, and which stores are theirs.'),
    headers: headerMap
      .optional()
      .describe("How a person's `{token}` and `{store}` reach the API. Default: a bearer token."),
    credentials: z
      .record(z.string(), z.string())
      .optional()
      .describe('As `headers`, by security scheme or credential parameter.'),
    bind: z.array(z.string()).default([]).describe("Names to fill with the picked store's id."),
    useTenantCredential: z
      .boolean()
      .default(false)
      .describe("Calls carry the tenant's credential, and sign-in only says who may use it."),
    jwt: jwt.optional().describe("Accepts access tokens from the vendor's identity provider."),
    scopes: z.record(z.string(), z.string()).default({}).describe('Each scope in plain words.'),
    attemptsPerMinute: z
      .int()
      .positive()
      .default(60)
      .describe(
        'Registrations and each step of signing in from one address; refreshes of one connection.',
      ),
    trustedProxies: z
      .int()
      .min(0)
      .default(0)
      .describe('How many proxies before the gateway add to `X-Forwarded-For`.'),
  })
  .superRefine(({ login, apiKey, identity }, context) => {
    const fault = (message: string): void =>
      context.addIssue({ code: 'custom', path: ['identity'], message });
    if (apiKey && !identity?.operation) fault('needs an operation to check API keys against');
    else if (login && !identity) fault('must say which stores a person may pick');
    else if (login && !login.issuer && !identity?.subject)
      fault('needs a subject, since a login with no issuer does not say who signed in');
  });

export const approvalsSection = z.strictObject({
  minutes: z
    .number()
    .positive()
    .default(30)
    .describe('How long a request waits for a person, and then how long the decision holds.'),
});

export type AuthSettings = z.output<typeof authSection>;
export type LoginSettings = z.output<typeof login>;
export type IdentitySettings = z.output<typeof identity>;
export type JwtSettings = z.output<typeof jwt>;
