import { consoleLink } from '@opgate/gateway';
import type { OneProcess } from './one-process';

/** Where it listens and, if the token is ours to show, settings to paste into a client. */
export async function welcome(
  { url, gateway, runtime }: OneProcess,
  token?: string,
  notes: string[] = [],
): Promise<string> {
  const mcpUrl = `${gateway.publicUrl()}/mcp`;
  const lines = [
    `Opgate is listening on ${url}/mcp`,
    '',
    `  Reference  ${gateway.publicUrl()}/docs`,
  ];
  const consoleUrl = `${gateway.publicUrl()}/console`;
  if (token === undefined) {
    if (runtime.recorder)
      lines.push(`  Console    ${consoleUrl} (sign in with \`opgate admin token\`)`);
    return lines.join('\n');
  }
  const headers = { Authorization: `Bearer ${token}` };
  const settings = { mcpServers: { opgate: { type: 'http', url: mcpUrl, headers } } };
  return [
    ...lines,
    `  Console    ${await consoleLink(runtime.backend.storage, consoleUrl)}`,
    `  Token      ${token}`,
    '',
    ...notes,
    'Client settings:',
    '',
    JSON.stringify(settings, null, 2),
  ].join('\n');
}
