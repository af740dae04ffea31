import { hash, randomBytes } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { html, Html } from './html';
import { STYLESHEET } from './stylesheet';

export interface Page {
  title: string;
  /** The bar across the top. `.brand` styles the name that starts it. */
  header?: Html;
  /** Holds the page's `<main>`. */
  body: Html;
  /** More elements for `<head>`. */
  head?: Html;
  /** The page's own CSS, after the shared sheet. Never text from a user. */
  style?: string;
  /** The addresses of the page's own script, which may fetch from its origin, and of its CSS. */
  assets?: { script: string; stylesheet: string };
}

/** For every answer that a browser might show. */
export const BROWSER_HEADERS = {
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  // With `no-referrer`, browsers send a page's own forms with `Origin: null`.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

/** Says what went wrong, if anything did. */
export function problem(text: string | undefined): Html | false {
  return text !== undefined && html`<p class="notice red" role="alert">${text}</p>`;
}

/** Sends a whole page. It can run and load nothing but its `assets`, and be framed by nobody. */
export function sendPage(reply: FastifyReply, page: Page): FastifyReply {
  const css = STYLESHEET + (page.style ?? '');
  const nonce = randomBytes(16).toString('base64');
  const byNonce = page.assets ? ` 'nonce-${nonce}'` : '';
  const assets =
    page.assets &&
    html`<link rel="stylesheet" nonce="${nonce}" href="${page.assets.stylesheet}" />
      <script defer nonce="${nonce}" src="${page.assets.script}"></script>`;
  const policy = [
    "default-src 'none'",
    `style-src 'sha256-${hash('sha256', css, 'base64')}'${byNonce}`,
    ...(page.assets ? [`script-src${byNonce}`, "connect-src 'self'"] : []),
    'img-src data:',
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ];
  const document = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${page.title}</title>
        <link rel="icon" href="data:," />
        ${page.head} ${new Html(`<style>${css}</style>`)} ${assets}
      </head>
      <body>
        ${page.header && html`<header class="bar">${page.header}</header>`} ${page.body}
      </body>
    </html>`;
  return reply
    .headers({ ...BROWSER_HEADERS, 'content-security-policy': policy.join('; ') })
    .type('text/html; charset=utf-8')
    .send(document.markup);
}
