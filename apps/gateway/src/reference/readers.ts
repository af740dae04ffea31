import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '@opgate/contracts';
import {
  formOf,
  html,
  problem,
  sendPage,
  SessionCookie,
  type Config,
  type ServiceContext,
} from '@opgate/platform';
import type { Bearer } from '../auth/bearer';
import { hasSignIn } from '../auth/parts';
import type { Sessions } from '../auth/sign-in/sessions';
import { nextPage, SIGN_IN } from '../auth/sign-in/sign-in-page';

export interface ReaderParts {
  bearer: Bearer;
  sessions: Sessions;
  publicUrl: () => string;
}

const SESSION = { name: 'opgate_reference', seconds: 12 * 3600 };

/** Who may read the reference: anyone if it is public, else whoever has signed in or holds a token. */
export class Readers {
  private readonly config: Config;
  private readonly anyone: Caller;
  private readonly session: SessionCookie<string>;

  constructor(
    { config, secrets }: ServiceContext,
    private readonly parts: ReaderParts,
  ) {
    this.config = config;
    this.anyone = publicReader(config);
    this.session = new SessionCookie(secrets, { ...SESSION, publicUrl: parts.publicUrl });
  }

  /** A session's token is checked on every page, so revoking it ends the session. */
  async identify(request: FastifyRequest): Promise<Caller | undefined> {
    if (this.config.reference.public) return this.anyone;
    const { bearer, sessions } = this.parts;
    const token = this.session.read(request)?.value;
    return (
      (await bearer.authenticate(request)) ??
      (token === undefined ? undefined : await bearer.callerOf(token)) ??
      ((await sessions.visitorOf(request)) && this.anyone)
    );
  }

  challenge(request: FastifyRequest, reply: FastifyReply): FastifyReply {
    if (!request.headers.accept?.includes('text/html'))
      return this.parts.bearer.challenge(request, reply);
    const next = nextPage(request.url.split('?')[0]);
    const signInUrl = `${this.parts.publicUrl()}${SIGN_IN.page}?next=${next}`;
    const body = html`<main class="card">
      <h1>API reference</h1>
      <p class="muted">These pages are private. Sign in with the token of your connection.</p>
      ${request.method === 'POST' && problem('That token is not valid.')}
      <form method="post">
        <label for="token">Token</label>
        <input id="token" name="token" type="password" autocomplete="off" required autofocus />
        <button class="primary">Sign in</button>
      </form>
      ${hasSignIn(this.config.auth) && html`<p>Or <a href="${signInUrl}">sign in with your account</a>.</p>`}
    </main>`;
    reply.code(401).header('www-authenticate', 'Bearer realm="opgate"');
    return sendPage(reply, { title: 'Sign in', body });
  }

  /** The form posts to the page that was asked for, so the token is never in a URL. */
  async signIn(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const token = formOf(request)
      .get('token')
      ?.trim()
      .replace(/^Bearer +/i, '');
    if (!token || !(await this.parts.bearer.callerOf(token))) {
      return this.challenge(request, reply);
    }
    const prefix = new URL(this.parts.publicUrl()).pathname.replace(/\/$/, '');
    return this.session.start(reply, token).redirect(prefix + request.url, 303);
  }
}

/** Public pages leave out what every configured tenant binds, since none of their callers may set it. */
function publicReader({ tenants, auth }: Config): Caller {
  const boundNames = Object.keys(tenants[0]?.bind ?? {}).filter((name) =>
    tenants.every(({ bind }) => Object.hasOwn(bind, name)),
  );
  const store = { id: 'public', name: 'Public' };
  return {
    connectionId: 'public',
    subject: 'public',
    store,
    scopes: [],
    boundNames: [...boundNames, ...auth.bind],
    readOnly: true,
  };
}
