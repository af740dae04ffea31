import type { FastifyReply } from 'fastify';
import { html, type Html, type HtmlValue } from '@opgate/platform';
import { APPROVALS_PATH } from '@opgate/tenancy';
import { pathTo, sendCard } from '../pages';
import { hasSignIn, type AuthParts } from '../parts';
import type { Visitor } from './sessions';

export const SIGN_IN = {
  page: '/sign-in',
  apiKey: '/sign-in/key',
  operator: '/sign-in/operator',
  vendor: '/sign-in/vendor',
  callback: '/sign-in/callback',
  out: '/sign-out',
};
export const CONNECTIONS_PATH = '/connections';
const OWN_PAGE = /^\/(consent|approvals|docs)(\/[\w-][\w.-]{0,200}){0,2}\/?$/;

/** The page to come back to. Only our own are taken, so that sign-in redirects nowhere else. */
export function nextPage(asked: unknown): string {
  return typeof asked === 'string' && OWN_PAGE.test(asked) ? asked : CONNECTIONS_PATH;
}

/** Offers each way to sign in that suits the page `next`. */
export async function sendSignIn(
  parts: AuthParts,
  reply: FastifyReply,
  next: string,
  notice?: HtmlValue,
): Promise<FastifyReply> {
  const { auth } = parts.context.config;
  const api = (await parts.catalogue.summary().catch(() => undefined))?.title ?? 'the API';
  const form = (action: string, name: string, label: string, help: Html | string): Html =>
    html`<form method="post" action="${pathTo(parts, action)}">
      <input type="hidden" name="next" value="${next}" />
      <label for="${name}">${label}</label>
      <input id="${name}" name="${name}" type="password" autocomplete="off" required />
      <small>${help}</small>
      <button class="primary">Sign in</button>
    </form>`;
  const keyHelp = typeof auth.apiKey === 'string' ? auth.apiKey : 'No app is shown your key.';
  const operatorHelp = html`<code>opgate admin token</code> prints it. It is not the MCP token.`;
  const operator = form(SIGN_IN.operator, 'admin_token', 'Admin token', operatorHelp);
  const isApproval = next.startsWith(APPROVALS_PATH);
  const content = html`<p class="muted">
      ${isApproval ? `An app asks for approval to use ${api}.` : `Use your account at ${api}.`}
    </p>
    ${notice}
    ${auth.login && html`<a class="button" href="${parts.publicUrl()}${SIGN_IN.vendor}?next=${next}">Continue to sign-in</a>`}
    ${auth.apiKey !== false && form(SIGN_IN.apiKey, 'api_key', 'API key', keyHelp)}
    ${
      isApproval &&
      (hasSignIn(auth)
        ? html`<details>
            <summary>I am the operator</summary>
            ${operator}
          </details>`
        : operator)
    }`;
  return sendCard(reply, { title: 'Sign in', content });
}

/** Says who is signed in, with a way to sign out and come back as someone else. */
export function signedInFooter(parts: AuthParts, visitor: Visitor, next: string): Html {
  const name = visitor.person ? visitor.person.name : 'the operator';
  return html`<form method="post" action="${pathTo(parts, SIGN_IN.out)}">
    <footer>
      <small>Signed in${name && ` as ${name}`}</small>
      ${visitor.formField}<input type="hidden" name="next" value="${next}" />
      <button>Sign out</button>
    </footer>
  </form>`;
}
