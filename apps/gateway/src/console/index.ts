import { readFile } from 'node:fs/promises';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ToolError } from '@opgate/contracts';
import { acceptOwnForms, BROWSER_HEADERS, formOf, html, problem } from '@opgate/platform';
import { StorageUnavailable } from '@opgate/storage';
import { AdminError } from '../admin/admin-error';
import { auditPage } from './pages/audit';
import { overviewPage } from './pages/overview';
import { requestPage } from './pages/request';
import { requestsPage } from './pages/requests';
import { searchesPage } from './pages/searches';
import { connectionsPage, revokeConnection, tenantsPage } from './pages/tenants';
import { resolveWrite, writesPage } from './pages/writes';
import type { ConsoleParts, Link, View, Visit } from './parts';
import { BRAND, sendConsolePage, sendView, type Section } from './shell';
import { SignIn } from './sign-in';

export type { UnknownWrite, UnknownWrites } from './parts';
export { consoleLink } from './sign-in';

const ROOT = '/console';

const PAGES: [path: string, under: Section, show: (visit: Visit) => Promise<View>][] = [
  ['', '', overviewPage],
  ['/', '', overviewPage],
  ['/requests', '/requests', requestsPage],
  ['/request', '/requests', requestPage],
  ['/writes', '/writes', writesPage],
  ['/searches', '/searches', searchesPage],
  ['/tenants', '/tenants', tenantsPage],
  ['/tenant', '/tenants', connectionsPage],
  ['/audit', '/audit', auditPage],
];

/** Each answers where to go next. */
const ACTIONS = { '/resolve': resolveWrite, '/revoke': revokeConnection };

/** The build puts these beside the server's own code. */
const ASSETS = { 'console.js': 'text/javascript', 'console.css': 'text/css' };

/** The operators' pages under `/console`. They read only storage, so every replica shows the same. */
export function consolePages(app: FastifyInstance, parts: ConsoleParts, done: () => void): void {
  const link = linkUnder(parts.publicUrl);
  const signIn = new SignIn(parts, link);
  const signedIn =
    (handle: (visit: Visit, reply: FastifyReply) => Promise<FastifyReply>) =>
    async (request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> => {
      const formField = (await signIn.visitorOf(request))?.formField;
      const isPost = request.method === 'POST';
      if (!formField)
        return signIn.ask(reply.code(401), isPost ? '' : request.url.slice(ROOT.length));
      const values = isPost ? formOf(request) : new URL(request.url, 'http://host').searchParams;
      const param = (name: string): string => values.get(name)?.trim() ?? '';
      return handle({ ...parts, param, link, formField }, reply);
    };

  acceptOwnForms(app, parts.publicUrl);
  app.setErrorHandler((error, _request, reply) => {
    const { statusCode, message } = problemOf(error);
    const body = html`<main class="card">
      <h1 class="brand">${BRAND}</h1>
      ${problem(message)}
      <p><a href="${link('')}">Back to the overview</a></p>
    </main>`;
    return sendConsolePage(reply.code(statusCode), link, 'Not done', body);
  });

  for (const [path, section, show] of PAGES) {
    const handle = signedIn(async (visit, reply) =>
      sendView(reply, visit, section, await show(visit)),
    );
    app.get(ROOT + path, handle);
  }
  for (const [path, act] of Object.entries(ACTIONS)) {
    const handle = signedIn(async (visit, reply) => reply.redirect(await act(visit), 303));
    app.post(ROOT + path, handle);
  }
  for (const [file, type] of Object.entries(ASSETS)) {
    app.get(`${ROOT}/${file}`, async (_request, reply) => {
      const content = await readFile(new URL(file, import.meta.url));
      return reply.headers(BROWSER_HEADERS).type(`${type}; charset=utf-8`).send(content);
    });
  }
  app.post(`${ROOT}/sign-in`, (request, reply) => signIn.attempt(request, reply));
  app.post(`${ROOT}/sign-out`, (request, reply) => signIn.end(request, reply));
  done();
}

/** Throws again whatever is not safe to show. */
function problemOf(error: unknown): AdminError {
  if (error instanceof AdminError) return error;
  if (error instanceof ToolError) return new AdminError(503, error.message);
  if (error instanceof StorageUnavailable) return new AdminError(503, 'Storage is not answering.');
  throw error;
}

/** Links name no host, so the console also works through a tunnel or a forwarded port. */
function linkUnder(publicUrl: () => string): Link {
  return (path, query = {}) => {
    const given = Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]);
    const search = given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
    return new URL(publicUrl() + ROOT).pathname + path + search;
  };
}
