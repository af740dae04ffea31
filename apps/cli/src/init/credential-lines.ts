import type { CompiledApi, SecurityScheme } from '@opgate/contracts';
import type { Compilation } from '@opgate/openapi';
import { scalar, snakeCase } from './yaml-text';

/** What each environment variable is for, by name. */
export type Variables = Map<string, string>;

export type CredentialParameters = Compilation['suspectedCredentials'];

const HEADER_EXAMPLE = 'headers: { Authorization: "Bearer ${API_TOKEN}" }';
const WHOLE_HEADER =
  'the whole Authorization header, with any word that the API wants first: "token KEY", "Bearer KEY"';

/**
 * Those of `opgate check`'s suggestions for `api.credentialParameters` that most operations take.
 * A rarer `token` may be data, such as a webhook's, where a credential must never be put.
 */
export function suggestedCredentials({
  api,
  suspectedCredentials,
}: Compilation): CredentialParameters {
  const isWidespread = (name: string): boolean =>
    api.operations.filter(({ parameters }) => parameters.some((one) => one.name === name)).length >
    api.operations.length / 2;
  return suspectedCredentials.filter(({ name }) => isWidespread(name));
}

export function credentialLines(
  api: CompiledApi,
  parameters: CredentialParameters,
  variables: Variables,
): string[] {
  const own: Variables = new Map();
  const lines = schemeLines(api, own);
  const names = new Set(parameters.map(({ name }) => name));
  const hasOneSecret = own.size === 1;
  for (const name of [...names].filter((one) => !Object.hasOwn(api.securitySchemes, one))) {
    // Such a parameter is another way to send the one scheme's token, and URLs end up in logs.
    const [variable = 'API_TOKEN'] = hasOneSecret ? own.keys() : [];
    const isInUrl = parameters.some((one) => one.name === name && one.in === 'query');
    const line = `${scalar(name)}: "\${${variable}}"`;
    lines.push(
      hasOneSecret && isInUrl ? `  # if the API wants it in the URL too: ${line}` : `  ${line}`,
    );
    if (!own.has(variable)) own.set(variable, 'your access token for the API');
  }
  for (const [name, purpose] of own) variables.set(name, purpose);
  return lines.length > 0
    ? ['# Sent to the API, and never shown to callers.', 'credentials:', ...lines]
    : ['# The document names no way to sign in. If the API has one:', `# ${HEADER_EXAMPLE}`];
}

/** The schemes that most operations take are switched on, and the others are comments. */
function schemeLines(api: CompiledApi, variables: Variables): string[] {
  const schemes = Object.entries(api.securitySchemes);
  const best = schemes.toSorted(([, a], [, b]) => merit(b) - merit(a));
  const chosen = commonestSchemes(api) ?? best.slice(0, 1).map(([name]) => name);
  return schemes.map(([name, scheme], at) => {
    const words = snakeCase(name).replace(/^api_/, '').toUpperCase() || 'CREDENTIAL';
    const stem = variables.has(`API_${words}`) ? `API_${words}_${at + 1}` : `API_${words}`;
    const isOn = chosen.includes(name);
    const line = `${scalar(name)}: ${valueFor(scheme, stem, isOn ? variables : new Map<string, string>())}`;
    return isOn ? `  ${line}` : `  # or: ${line}`;
  });
}

function valueFor(scheme: SecurityScheme, stem: string, variables: Variables): string {
  const variable = (name: string, purpose: string): string => {
    variables.set(name, purpose);
    return `"\${${name}}"`;
  };
  if (scheme.type === 'apiKey') {
    const isWholeHeader = scheme.name.toLowerCase() === 'authorization';
    return variable(stem, isWholeHeader ? WHOLE_HEADER : 'your key for the API');
  }
  if (scheme.type === 'basic') {
    const username = variable(`${stem}_USERNAME`, 'your user name at the API');
    const password = variable(`${stem}_PASSWORD`, 'your password at the API');
    return `{ username: ${username}, password: ${password} }`;
  }
  const token = variable(stem, 'your access token for the API');
  const canSignIn = scheme.type === 'oauth2' && scheme.clientCredentialsUrl;
  return canSignIn ? `${token} # or { clientId: ..., clientSecret: ... }` : token;
}

function commonestSchemes({ operations, securitySchemes }: CompiledApi): string[] | undefined {
  const isUsable = (names: string[]): boolean =>
    names.length > 0 && names.every((name) => Object.hasOwn(securitySchemes, name));
  const uses = new Map<string, { names: string[]; weight: number }>();
  for (const names of operations.flatMap(({ security }) => security.filter(isUsable))) {
    const weight = Math.min(...names.map((name) => merit(securitySchemes[name])));
    const key = JSON.stringify(names);
    uses.set(key, { names, weight: (uses.get(key)?.weight ?? 0) + weight });
  }
  return [...uses.values()].sort((a, b) => b.weight - a.weight)[0]?.names;
}

/** Decides between schemes that about as many operations take. */
function merit(scheme: SecurityScheme | undefined): number {
  // Where an API takes a token too, basic sign-in is the older way, and needs a second variable.
  if (scheme?.type === 'basic') return 0.9;
  if (scheme?.type !== 'apiKey') return 1;
  if (scheme.location === 'query') return 0.5;
  // Documents list additions, such as Gitea's `Sudo` header, as if they were alternatives.
  return scheme.name.toLowerCase() === 'authorization' ? 1 : 0.95;
}
