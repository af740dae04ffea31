import type { FastifyInstance, FastifyRequest } from 'fastify';

const MAX_FORM_BYTES = 65_536;

/** Lets a plugin's routes read forms with `formOf`. */
export function parseForms(app: FastifyInstance): void {
  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string', bodyLimit: MAX_FORM_BYTES },
    (_request, body, parsed) => parsed(null, new URLSearchParams(body as string)),
  );
}

/** As `parseForms`, and refuses any form that a page of another origin sent. */
export function acceptOwnForms(app: FastifyInstance, publicUrl: () => string): void {
  app.removeAllContentTypeParsers();
  parseForms(app);
  app.addHook('onRequest', (request, reply, done) => {
    if (request.method !== 'POST' || isOwnOrigin(request, publicUrl())) return done();
    void reply.code(403).send({ message: 'This form was sent by another site.' });
  });
}

export function formOf({ body }: FastifyRequest): URLSearchParams {
  return body instanceof URLSearchParams ? body : new URLSearchParams();
}

function isOwnOrigin({ headers, host }: FastifyRequest, publicUrl: string): boolean {
  const { origin, 'sec-fetch-site': site } = headers;
  if (site !== undefined) return site === 'same-origin';
  if (origin === undefined) return true;
  return origin === new URL(publicUrl).origin || URL.parse(origin)?.host === host;
}
