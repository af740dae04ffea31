import { z } from 'zod';

export const httpUrl = z.url({
  protocol: /^https?$/,
  error: 'must be a URL that starts with http:// or https://',
});

/** The HTTP client refuses every request that comes with one of these. */
const TRANSPORT_HEADER = /^(content-length|transfer-encoding|keep-alive|upgrade|expect)$/i;

export const headerMap = z.record(
  z
    .string()
    .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a header name')
    .refine((name) => !TRANSPORT_HEADER.test(name), 'is set by Opgate; leave it out'),
  z
    .string()
    .trim()
    .regex(/^[\t\x20-\x7e\x80-\xff]*$/, 'must be one line of plain text'),
);
