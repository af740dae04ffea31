import type { FastifyRequest } from 'fastify';

export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK.test(hostname);
}

export function mcpUrlOf(publicUrl: string): string {
  return `${publicUrl}/mcp`;
}

/** Whether a `resource` parameter means this server: its MCP URL or its root, however written. */
function namesUs(resource: string, publicUrl: string): boolean {
  const [named, own] = [URL.parse(resource), new URL(publicUrl)];
  if (!named) return false;
  if (isLoopback(named) && isLoopback(own)) named.hostname = own.hostname;
  const root = own.href.replace(/\/$/, '');
  return [root, mcpUrlOf(root)].includes(named.href.replace(/\/$/, ''));
}

/** The public URL as the client spells it: clients refuse `127.0.0.1` if they asked `localhost`. */
export function publicUrlFor({ host }: FastifyRequest, publicUrl: string): string {
  const asked = URL.parse(`http://${host}`)?.origin;
  return asked && namesUs(asked, publicUrl) ? asked : publicUrl;
}

/** Sets `resource` to ours in its one spelling; or to another server's, for the provider to refuse. */
export function setResource(parameters: URLSearchParams, asked: string[], publicUrl: string): void {
  const foreign = asked.find((resource) => resource !== '' && !namesUs(resource, publicUrl));
  parameters.set('resource', foreign ?? mcpUrlOf(publicUrl));
}
