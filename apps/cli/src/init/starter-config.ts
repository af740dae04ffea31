import { scopeLabel, type CompiledApi } from '@opgate/contracts';
import { SCHEMA_FILE } from './config-json-schema';
import { credentialLines, type CredentialParameters, type Variables } from './credential-lines';
import { exampleToolLines } from './example-tool';
import { inComment, scalar } from './yaml-text';

interface Source {
  /** A URL, or a path from the configuration's folder. */
  document: string;
  baseUrl?: string;
  credentialParameters: CredentialParameters;
}

/** A commented configuration that runs as it is, once its variables are set. */
export function starterConfig(
  api: CompiledApi,
  source: Source,
): { text: string; variables: Variables } {
  const variables: Variables = new Map();
  const apiLines = apiSectionLines(api, source, variables);
  const credentials = credentialLines(api, source.credentialParameters, variables);
  variables.set('OPGATE_TOKEN', 'what MCP clients will send; make one with `openssl rand -hex 24`');
  const write = api.operations.find(({ verbClass }) => verbClass !== 'read');
  const read = api.operations.find(
    ({ verbClass, method }) => verbClass === 'read' && method === 'GET',
  );
  const someScopes = ['mcp:advanced', ...(read ? scopeLabel(read).split(' ') : [])];

  const text = `# yaml-language-server: $schema=./${SCHEMA_FILE}
# Opgate in front of ${inComment(api.title)}.
# \${NAME} reads an environment variable. Paths are relative to this file.

api:
${indented(apiLines, 1)}

# Refuses every write, whatever the scopes.
# readOnly: true

# Corrects what Opgate derives from the document, by operation id or glob. \`opgate check\` shows it all.
# operations:
#   ${scalar((write ?? read)?.id ?? '')}: { hidden: true }

# Tools for common jobs, beside the five that reach every operation.
tools:
${indented(exampleToolLines(api), 1)}

# One entry for each account of the API.
tenants:
  - id: main
    name: Main account
${indented(credentials, 2)}
    connections:
      - token: "\${OPGATE_TOKEN}"
        scopes: ["*"] # every scope; or some, such as [${inComment(someScopes.join(', '))}]
`;
  return { text, variables };
}

function apiSectionLines(
  api: CompiledApi,
  { document, baseUrl, credentialParameters }: Source,
  variables: Variables,
): string[] {
  const lines = [`document: ${scalar(document)}`];
  if (baseUrl !== undefined) lines.push(`baseUrl: ${scalar(baseUrl)}`);
  else if (api.baseUrl !== null)
    lines.push(`# baseUrl: ${scalar(api.baseUrl)} # the document's own`);
  else {
    lines.push('baseUrl: "${API_BASE_URL}" # the document does not say where the API is');
    variables.set('API_BASE_URL', 'where the API is, such as https://api.example.com/v1');
  }
  const twin = firstTwin(api);
  if (twin) {
    lines.push(
      `# Switch this on for dry runs, if operations such as ${inComment(twin)} change nothing.`,
      '# twins: validate-prefix',
    );
  }
  if (credentialParameters.length > 0) {
    lines.push(
      '# These look like credentials, so Opgate fills them in. Remove any that callers must set.',
      'credentialParameters:',
      ...credentialParameters.map((one) => `  - { name: ${scalar(one.name)}, in: ${one.in} }`),
    );
  }
  return lines;
}

function firstTwin({ operations }: CompiledApi): string | undefined {
  return operations
    .map(({ dryRunOperationId }) => dryRunOperationId ?? '')
    .find((id) => id.startsWith('validate'));
}

function indented(lines: string[], depth: number): string {
  return lines.map((line) => '  '.repeat(depth) + line).join('\n');
}
