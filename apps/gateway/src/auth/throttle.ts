import type { FastifyReply, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import type { AuthParts } from './parts';

/** All addresses together get this many times one's allowance, which bounds what is stored. */
const ADDRESSES_AT_FULL_RATE = 20;

class TooManyAttempts extends Error {
  readonly statusCode = 429;
}

/** A hook that limits a step which anyone may take, by address and over all replicas. */
export function throttle(
  { context, fairUse: { rates } }: AuthParts,
  step: string,
): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const { attemptsPerMinute, trustedProxies } = context.config.auth;
  return async (request, reply) => {
    const network = networkOf(request, trustedProxies);
    const wait =
      (await rates.take(`attempts:${step}:${network}`, attemptsPerMinute)) ||
      (await rates.take(`attempts:${step}`, attemptsPerMinute * ADDRESSES_AT_FULL_RATE));
    if (!wait) return;
    reply.header('retry-after', wait);
    throw new TooManyAttempts(`Too many attempts. Try again in ${wait} seconds.`);
  };
}

/** Only what trusted proxies added counts. One IPv6 customer holds a whole /64. */
export function networkOf({ headers, ip }: FastifyRequest, trustedProxies: number): string {
  const forwarded = String(headers['x-forwarded-for'] ?? '').split(',');
  const claimed = [...forwarded, ip].at(-1 - trustedProxies)?.trim() ?? '';
  const address = ipaddr.process(ipaddr.isValid(claimed) ? claimed : ip);
  if (address.kind() === 'ipv4') return address.toString();
  return `${ipaddr.IPv6.networkAddressFromCIDR(`${address.toString()}/64`).toString()}/64`;
}
