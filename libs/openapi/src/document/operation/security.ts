import type { JsonObject, SecurityScheme } from '@opgate/contracts';
import type { Problems } from '../problems';
import type { Document } from '../source/document';
import { plainText } from '../text';
import { listOf, mapValues, objectOf, textOf, textsOf, unique } from '../values';
import type { Endpoint } from './endpoints';
import type { Servers } from './servers';

export function readSecuritySchemes(
  document: Document,
  servers: Servers,
  problems: Problems,
): Record<string, SecurityScheme> {
  const { securityDefinitions, components } = document.root;
  const declared =
    securityDefinitions ?? document.follow(components, problems.at('components'))?.securitySchemes;
  const entries = Object.entries(document.follow(declared, problems.at('security schemes')) ?? {});
  return Object.fromEntries(
    entries.flatMap(([name, value]) => {
      const report = problems.at(`security scheme ${name}`);
      const scheme = readScheme(document.follow(value, report) ?? {}, servers);
      if (!scheme)
        report('unsupported', "Opgate cannot sign in this way. A tenant's headers are still sent.");
      return scheme ? [[name, scheme]] : [];
    }),
  );
}

/** The names of the schemes in each of the endpoint's alternatives. */
export function schemeNamesOf({ written }: Endpoint): string[][] {
  return listOf(written.security).map((requirement) => Object.keys(objectOf(requirement)));
}

/** The OAuth scopes of each alternative that has any. */
export function declaredScopesOf(
  { written }: Endpoint,
  schemes: Record<string, SecurityScheme>,
): string[][] {
  return listOf(written.security)
    .map((requirement) =>
      Object.entries(objectOf(requirement))
        // Under other kinds of scheme the list holds roles, which no OAuth grant carries.
        .filter(([name]) => (schemes[name]?.type ?? 'oauth2') === 'oauth2')
        .flatMap(([, scopes]) => textsOf(scopes).flatMap(splitScopes)),
    )
    .map((scopes) => unique(scopes).filter((scope) => scope !== 'none'))
    .filter((scopes) => scopes.length > 0);
}

export function splitScopes(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

function readScheme(written: JsonObject, servers: Servers): SecurityScheme | undefined {
  const type = textOf(written.type === 'http' ? written.scheme : written.type).toLowerCase();
  if (type === 'basic' || type === 'bearer') return { type };
  if (type === 'oauth2' || type === 'openidconnect') return readOAuth(written, servers);
  const location = (['header', 'query', 'cookie'] as const).find((place) => place === written.in);
  const name = textOf(written.name);
  return type === 'apikey' && location && name ? { type: 'apiKey', location, name } : undefined;
}

function readOAuth(written: JsonObject, servers: Servers): SecurityScheme {
  // Swagger has one flow, written on the scheme, and calls client credentials "application".
  const flows = written.flows ? objectOf(written.flows) : { [textOf(written.flow)]: written };
  const tokenUrl = textOf(objectOf(flows.clientCredentials ?? flows.application).tokenUrl);
  const clientCredentialsUrl = tokenUrl && servers.tokenEndpoint(tokenUrl)?.href;
  const scopes = Object.values(flows).flatMap((flow) =>
    Object.entries(objectOf(objectOf(flow).scopes)),
  );
  return {
    type: 'oauth2',
    ...(clientCredentialsUrl && { clientCredentialsUrl }),
    scopes: mapValues(Object.fromEntries(scopes), (text) => plainText(textOf(text))),
  };
}
