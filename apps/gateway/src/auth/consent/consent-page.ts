import { ADVANCED_SCOPE, type ApiSummary, type Store } from '@opgate/contracts';
import { html, problem, type Html } from '@opgate/platform';
import type { Authorization } from '../oauth/authorization-server';
import { pathTo, type Card } from '../pages';
import type { AuthParts } from '../parts';
import { destinationOf } from '../oauth/destination';
import { CONNECTIONS_PATH } from '../sign-in/sign-in-page';
import { offeredScopes, scopeWords } from './scope-words';

export interface ConsentForm {
  api: ApiSummary;
  authorization: Authorization;
  stores: Store[];
  formField: Html;
  footer: Html;
}

export interface Choices {
  store?: Store;
  scopes: string[];
}

/** Who asks. Shown before sign-in too, so that nobody goes to the vendor's login unawares. */
export function clientNotice({ clientId, clientName, redirectUri }: Authorization): Html {
  const publisher = URL.parse(clientId)?.host;
  return html`<p>
      An app that calls itself <strong><bdi>${clientName}</bdi></strong> asks for access.
      ${publisher && `Its description comes from ${publisher}.`}
    </p>
    <p class="notice amber">
      That name is unverified. Access goes to <strong>${destinationOf(redirectUri)}</strong>.
      Continue only if you started this there.
    </p>`;
}

export function consentCard(
  parts: AuthParts,
  { api, authorization, stores, formField, footer }: ConsentForm,
  chosen: Choices,
  fault?: string,
): Card {
  const storeChoice = (store: Store): Html =>
    html`<label class="choice">
      <input
        type="radio"
        name="store"
        value="${store.id}"
        required
        ${store === chosen.store && 'checked'}
      />
      ${store.name}
    </label>`;
  const scopeChoice = (scope: string, note: string): Html =>
    html`<label class="choice">
      <input
        type="checkbox"
        name="scope"
        value="${scope}"
        ${chosen.scopes.includes(scope) && 'checked'}
      />
      <span>${scopeWords(scope, api, parts.context.config.auth)} <small>${note}</small></span>
    </label>`;
  const scopeGroup = (legend: string, scopes: string[]): Html | false =>
    scopes.length > 0 &&
    html`<fieldset>
      <legend>${legend}</legend>
      ${scopes.map((scope) => scopeChoice(scope, scope))}
    </fieldset>`;
  const { reads, writes } = offeredScopes(api, authorization.requestedScopes);
  const advancedNote =
    'Lets the app search the whole API and call it directly. This grants no data by itself: every call still needs one of the permissions below.';
  const content = html`${clientNotice(authorization)} ${problem(fault)}
    <form method="post">
      ${formField}
      <fieldset>
        <legend>Store</legend>
        ${stores.map(storeChoice)}
      </fieldset>
      <fieldset>
        <legend>Tools</legend>
        ${scopeChoice(ADVANCED_SCOPE, advancedNote)}
      </fieldset>
      ${scopeGroup('Reading', reads)}
      ${scopeGroup('Changing: allow only what the app should do', writes)}
      <div class="actions">
        <button class="primary" name="decision" value="allow">Allow</button>
        <button name="decision" value="deny" formnovalidate>Deny</button>
      </div>
    </form>
    <p class="muted">
      You can revoke this at any time under
      <a href="${pathTo(parts, CONNECTIONS_PATH)}">your connections</a>.
    </p>
    ${footer}`;
  return { title: `Connect to ${api.title}`, content };
}

/**
 * A page, not a redirect: browsers hold every redirect after a form to this site's `form-action`,
 * and the client's callback may redirect anywhere.
 */
export function returningCard({ redirectUri }: Authorization, url: string): Card {
  return {
    title: 'Returning to the app',
    head: html`<meta http-equiv="refresh" content="0; url=${url}" />`,
    content: html`<p>
      If nothing happens, <a href="${url}">continue to ${destinationOf(redirectUri)}</a>. Once the
      app has opened, you can close this tab.
    </p>`,
  };
}
