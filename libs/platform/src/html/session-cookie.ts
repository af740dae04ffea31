import { randomBytes } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256, type Secrets } from '../secrets';
import { formOf } from './forms';
import { html, type Html } from './html';

const FORMAT = 1;
const FORM_TOKEN = 'form_token';

export interface Session<T> {
  value: T;
  /** Belongs in every form that acts on the session. */
  formField: Html;
}

interface Contents<T> {
  format: number;
  value: T;
  formToken: string;
  expiresAt: number;
}

/** A browser session that lives in one encrypted cookie, so that every replica can read it. */
export class SessionCookie<T> {
  constructor(
    private readonly secrets: Secrets,
    private readonly settings: { name: string; seconds: number; publicUrl: () => string },
  ) {}

  start(reply: FastifyReply, value: T): FastifyReply {
    const { name, seconds } = this.settings;
    const formToken = randomBytes(18).toString('base64url');
    const contents = { format: FORMAT, value, formToken, expiresAt: Date.now() + seconds * 1000 };
    return this.set(reply, this.secrets.seal(JSON.stringify(contents), name), seconds);
  }

  /** A posted form has a session only if it holds the session's `formField`. */
  read(request: FastifyRequest): Session<T> | undefined {
    const contents = this.contentsOf(request);
    if (!contents) return undefined;
    const { value, formToken } = contents;
    const posted = formOf(request).get(FORM_TOKEN) ?? '';
    if (request.method === 'POST' && sha256(posted) !== sha256(formToken)) return undefined;
    const formField = html`<input type="hidden" name="${FORM_TOKEN}" value="${formToken}" />`;
    return { value, formField };
  }

  /** The value that this reply's `start` replaces. */
  replacedBy({ request }: FastifyReply): T | undefined {
    return this.contentsOf(request)?.value;
  }

  end(reply: FastifyReply): FastifyReply {
    return this.set(reply, '', 0);
  }

  private contentsOf({ headers }: FastifyRequest): Contents<T> | undefined {
    const cookie = new RegExp(`(?:^|;) *${this.scope().name}=([^;]+)`);
    const sealed = cookie.exec(headers.cookie ?? '')?.[1];
    const text = sealed && this.secrets.open(sealed, this.settings.name);
    const contents = text ? (JSON.parse(text) as Contents<T>) : undefined;
    return contents?.format === FORMAT && contents.expiresAt > Date.now() ? contents : undefined;
  }

  private set(reply: FastifyReply, value: string, seconds: number): FastifyReply {
    const { name, attributes } = this.scope();
    return reply.header('set-cookie', `${name}=${value}; Max-Age=${seconds}; ${attributes}`);
  }

  private scope(): { name: string; attributes: string } {
    const { protocol, pathname } = new URL(this.settings.publicUrl());
    const isSecure = protocol === 'https:';
    // Browsers let no sibling subdomain set a cookie with this prefix.
    const prefix = isSecure && pathname === '/' ? '__Host-' : '';
    return {
      name: prefix + this.settings.name,
      attributes: `Path=${pathname}; HttpOnly; SameSite=Lax${isSecure ? '; Secure' : ''}`,
    };
  }
}
