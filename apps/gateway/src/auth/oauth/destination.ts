import { isLoopback } from '../resource';

/** Where a redirect URI leads, in words: the one thing about a client that it cannot make up. */
export function destinationOf(redirectUri: string): string {
  const url = new URL(redirectUri);
  if (!/^https?:$/.test(url.protocol)) return `${url.protocol}//${url.host} on this device`;
  return isLoopback(url) ? `${url.hostname} on this device` : url.host;
}
