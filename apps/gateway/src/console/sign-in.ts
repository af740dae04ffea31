import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { formOf, html, problem, sha256 } from '@opgate/platform';
import type { Storage } from '@opgate/storage';
import { OperatorSignIn } from '../auth/sign-in/operator-sign-in';
import { Sessions, type Visitor } from '../auth/sign-in/sessions';
import type { ConsoleParts, Link } from './parts';
import { BRAND, sendConsolePage } from './shell';

const LINK_LIFETIME_MS = 3_600_000;

const linkKey = (code: string): string => `console-link:${sha256(code)}`;

/** A link that signs in once, within an hour. Browsers send no fragment, so no log sees its code. */
export async function consoleLink(storage: Storage, consoleUrl: string): Promise<string> {
  const code = randomBytes(24).toString('base64url');
  await storage.put(linkKey(code), '1', LINK_LIFETIME_MS);
  return `${consoleUrl}#code=${code}`;
}

export class SignIn {
  private readonly sessions: Sessions;
  private readonly operator: OperatorSignIn;

  constructor(
    private readonly parts: ConsoleParts,
    private readonly link: Link,
  ) {
    // A cookie of its own: a printed link opens the console, and must not also approve calls.
    this.sessions = new Sessions(parts, 'opgate_console');
    this.operator = new OperatorSignIn(parts, 'console.sign_in');
  }

  visitorOf(request: FastifyRequest): Promise<Visitor | undefined> {
    return this.sessions.visitorOf(request);
  }

  /** `next` is the console's own path and query, to go to afterwards. */
  ask(reply: FastifyReply, next: string, refusal?: string): FastifyReply {
    const body = html`<main class="card">
      <h1 class="brand">${BRAND}</h1>
      ${problem(refusal)}
      <form id="sign-in" method="post" action="${this.link('/sign-in')}">
        <input type="hidden" name="next" value="${next}" />
        <input type="hidden" name="code" />
        <label for="token">Admin token</label>
        <input id="token" name="token" type="password" autocomplete="off" required autofocus />
        <p class="muted"><code>opgate admin token</code> prints it.</p>
        <button class="primary">Sign in</button>
      </form>
    </main>`;
    return sendConsolePage(reply, this.link, 'Sign in', body);
  }

  async attempt(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const form = formOf(request);
    const code = form.get('code');
    const next = /^(\/\w+)?(\?[!-~]*)?$/.exec(form.get('next') ?? '')?.[0] ?? '';
    const refusal = code
      ? await this.operator.by(
          reply,
          () => this.spend(code),
          'That link has been used, or has expired.',
        )
      : await this.operator.byToken(reply, form.get('token'));
    if (refusal) return this.ask(reply, next, refusal);
    await this.sessions.start(reply, {});
    return reply.redirect(this.link('') + next, 303);
  }

  async end(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    await this.sessions.end(request, reply);
    return reply.redirect(this.link(''), 303);
  }

  private spend(code: string): Promise<boolean> {
    return this.parts.storage.replaceIfUnchanged(linkKey(code), '1', undefined);
  }
}
