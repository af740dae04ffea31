import { ADVANCED_SCOPE, type ApiSummary } from '@opgate/contracts';
import type { AuthSettings } from '@opgate/platform';

/** A scope in plain words: the operator's, else the document's, else from its name. */
export function scopeWords(scope: string, api: ApiSummary, auth: AuthSettings): string {
  if (scope === ADVANCED_SCOPE) return 'Use advanced tools';
  const written = [auth.scopes, api.scopeDescriptions].find(
    (texts) => Object.hasOwn(texts, scope) && texts[scope] !== '',
  )?.[scope];
  const [, family, access] = /^([\w-]+):(read|write)$/.exec(scope) ?? [];
  if (written !== undefined || !family) return written ?? scope;
  const things = family.replace(/[_-]+/g, ' ');
  return access === 'read' ? `See your ${things}` : `Create, change and delete your ${things}`;
}

/** The data scopes that the client asked for; or all, if it named none that the API has. */
export function offeredScopes(
  api: ApiSummary,
  requested: string[],
): Record<'reads' | 'writes', string[]> {
  const known = api.scopes.filter((scope) => requested.includes(scope));
  const offered = known.length > 0 ? known : api.scopes;
  return {
    reads: offered.filter((scope) => !api.writeScopes.includes(scope)),
    writes: offered.filter((scope) => api.writeScopes.includes(scope)),
  };
}
