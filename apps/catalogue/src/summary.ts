import { perApi, scopesOf, VERB_CLASSES, type ApiSummary, type Operation } from '@opgate/contracts';

export const summaryOf = perApi((api): ApiSummary => {
  const classes = VERB_CLASSES.map((verbClass) => {
    const operations = api.operations.filter((operation) => operation.verbClass === verbClass);
    const destructive = operations.some((operation) => operation.destructive);
    const openWorld = operations.some((operation) => operation.openWorld);
    return [verbClass, { destructive, openWorld }];
  });
  const described = Object.values(api.securitySchemes).flatMap((scheme) =>
    scheme.type === 'oauth2' ? Object.entries(scheme.scopes) : [],
  );
  return {
    title: api.title,
    docsUrl: api.docsUrl,
    operationCount: api.operations.length,
    scopes: scopesOf(api),
    writeScopes: writeScopesOf(api.operations),
    scopeDescriptions: Object.fromEntries(described),
    securitySchemes: api.securitySchemes,
    tools: api.tools ?? [],
    classes: Object.fromEntries(classes) as ApiSummary['classes'],
  };
});

/** Of the scopes that a write needs together, those that no GET uses; or all, if GETs use each. */
function writeScopesOf(operations: Operation[]): string[] {
  const gets = operations.filter(({ method }) => method === 'GET');
  const ofGets = new Set(gets.flatMap(({ scopeAlternatives }) => scopeAlternatives.flat()));
  const needed = operations
    .filter(({ verbClass }) => verbClass !== 'read')
    .flatMap(({ scopeAlternatives }) => scopeAlternatives)
    .flatMap((scopes) => {
      const ofWritesOnly = scopes.filter((scope) => !ofGets.has(scope));
      return ofWritesOnly.length > 0 ? ofWritesOnly : scopes;
    });
  return [...new Set(needed)];
}
