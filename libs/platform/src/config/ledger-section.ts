import { z } from 'zod';

/** `api.idempotency`: how the API itself deduplicates writes. */
export const idempotencySection = z.strictObject({
  header: z.string().optional().describe('The header that takes a key, if the document omits it.'),
  retentionHours: z.number().positive().optional().describe('How long the API remembers a key.'),
});

export const ledgerSection = z.strictObject({
  retentionHours: z.number().positive().default(72).describe('How long a key is remembered.'),
  waitSeconds: z
    .number()
    .nonnegative()
    .max(3600)
    .default(10)
    .describe('How long a repeat waits for the first call.'),
});

/** How to use the Redis that `OPGATE_REDIS_URL` names. */
export const redisSection = z
  .strictObject({
    cluster: z.boolean().default(false).describe('The URL names a node of a Redis Cluster.'),
    sentinel: z
      .strictObject({
        name: z.string().min(1).describe('The name under which the sentinels know the primary.'),
        password: z.string().optional().describe("The sentinels' own password."),
      })
      .optional()
      .describe('The URL names a sentinel, and carries the credentials of the primary.'),
    otherNodes: z
      .array(z.string().regex(/^[^\s/@]+:\d{1,5}$/, 'must be host:port'))
      .default([])
      .describe("More cluster nodes or sentinels, to ask when the URL's is down."),
    tls: z
      .strictObject({ ca: z.string(), cert: z.string(), key: z.string() })
      .partial()
      .optional()
      .describe('PEM text for a `rediss://` URL: a private authority, a client certificate.'),
    waitForReplicas: z
      .int()
      .nonnegative()
      .default(0)
      .describe('How many replicas must have a write before it counts.'),
    hiddenSettingsAreDurable: z
      .boolean()
      .default(false)
      .describe('States that a Redis which hides `CONFIG` syncs every write to disk.'),
    acceptDataLoss: z
      .boolean()
      .default(false)
      .describe('Runs on a Redis that can forget a claim, so that a write may happen twice.'),
  })
  .refine(({ cluster, sentinel }) => !(cluster && sentinel), 'takes cluster or sentinel, not both');
