import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import { acceptOwnForms, html, sendPage, type Html } from '@opgate/platform';
import type { AuthParts } from './parts';

const STYLE = `
main.card { max-width: 34rem; margin: 5vh auto; }
main.wide { max-width: 46rem; }
.card h2, legend { padding: 0; font-size: 1rem; font-weight: 700; }
.card h2 { margin: 1.5rem 0 .4rem; }
details { margin-top: 1.5rem; } input + small { margin-top: .35rem; }
fieldset { margin: 1.25rem 0 0; padding: 0; border: 0; min-width: 0; }
.choice { display: flex; gap: .7rem; align-items: baseline; margin: 0; padding: .45rem 0; font-weight: 400; }
.choice + .choice { border-top: 1px solid var(--line); }
.choice input { flex: none; margin: 0; translate: 0 .1rem; accent-color: var(--accent); }
small { display: block; color: var(--muted); }
.actions { display: flex; flex-wrap: wrap; gap: 0 .6rem; margin-top: .5rem; }
a.button { display: block; margin: 1rem 0; padding: .55rem; border-radius: .5rem; text-align: center;
  background: var(--accent); color: var(--on-accent); font-weight: 600; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1.25rem; margin: 1rem 0; }
dt { color: var(--muted); } dd { margin: 0; }
pre { white-space: pre-wrap; }
section.card { margin-top: 1rem; } section.card h2 { margin-top: 0; }
footer { display: flex; gap: 1rem; align-items: baseline; justify-content: space-between; margin-top: 1rem; }
`;

const UNEXPLAINED = "Try again in a moment. If it keeps failing, the operator's log says why.";

/** Ends a request with a page that says why. */
export class PageError extends Error {
  constructor(
    readonly statusCode: number,
    readonly title: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Card {
  title: string;
  content: Html;
  isWide?: boolean;
  head?: Html;
}

export function sendCard(
  reply: FastifyReply,
  { title, content, isWide, head }: Card,
): FastifyReply {
  const body = html`<main class="card ${isWide && 'wide'}">
    <h1>${title}</h1>
    ${content}
  </main>`;
  return sendPage(reply, { title, head, body, style: STYLE });
}

export function timeOf(time: number | string): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

/** Makes a plugin's routes take forms from its own pages only, and answer failures with a page. */
export function servePages(app: FastifyInstance, { context, publicUrl }: AuthParts): void {
  acceptOwnForms(app, publicUrl);
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const status = error.statusCode ?? 503;
    const isExplained = error instanceof PageError || status < 500;
    if (!isExplained) context.log.error({ err: error }, 'a page failed');
    const title = error instanceof PageError ? error.title : 'That did not work';
    const content = html`<p>${isExplained ? error.message : UNEXPLAINED}</p>`;
    return sendCard(reply.code(status), { title, content });
  });
}

/** For forms and their redirects, which must stay on whichever host name the browser used. */
export function pathTo({ publicUrl }: AuthParts, path: string): string {
  return new URL(publicUrl() + path).pathname;
}
