import {
  isAllowedHost,
  SetupError,
  type ApiSettings,
  type Json,
  type Operation,
} from '@opgate/contracts';
import type { Document } from '../source/document';
import { listOf, objectOf, textOf, textsOf } from '../values';
import type { Endpoint } from './endpoints';

/** An HTTP URL with nothing left to fill in, or undefined. */
export function httpUrl(text: string, base?: string | null): URL | undefined {
  if (/[{}]/.test(text) || !URL.canParse(text, base ?? undefined)) return undefined;
  const url = new URL(text, base ?? undefined);
  return /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Decides where requests, and so credentials, go. */
export class Servers {
  readonly baseUrl: string | null;
  /** The document's own servers, which `api.baseUrl` replaces. */
  private readonly declared: string[];

  constructor(
    private readonly document: Document,
    private readonly settings: ApiSettings['api'],
  ) {
    this.declared =
      document.dialect === 'swagger' ? [swaggerServer(document)] : urlsOf(document.root.servers);
    const base = settings.baseUrl ? configuredUrl(settings.baseUrl) : this.mainServer();
    this.baseUrl = base ? withoutFinalSlash(base) : null;
  }

  /** Where an endpoint's own servers put it, if that is not at the base URL. */
  serverOf({ written, report }: Endpoint): Pick<Operation, 'serverUrl' | 'forbiddenServer'> {
    const own = urlsOf(written.servers);
    const [first] = own;
    if (first === undefined || own.some((url) => this.isBase(url))) return {};
    const allowed = own
      .map((server) => httpUrl(this.onBaseOrigin(server), this.baseUrl))
      .find((url) => url && this.isAllowed(url));
    if (allowed) return { serverUrl: withoutFinalSlash(allowed) };
    const standsIn = this.isStandIn();
    const outcome = standsIn ? 'but is sent to api.baseUrl' : 'so its calls are refused';
    report(
      'server',
      `It names its own server, ${first}, ${outcome}. To let that host have credentials, add it to api.allowedHosts.`,
    );
    return standsIn ? {} : { forbiddenServer: first };
  }

  /**
   * Where client secrets go. Those of a stand-in, such as a sandbox or one's own installation, are
   * not for the document's hosts: its token endpoint moves with the API, or must be allowed.
   */
  tokenEndpoint(written: string): URL | undefined {
    const url = httpUrl(written, this.baseUrl && `${this.baseUrl}/`);
    if (!url || !this.isStandIn() || !this.mainServer() || this.isAllowed(url)) return url;
    const moved = httpUrl(this.onBaseOrigin(url.origin + url.pathname) + url.search, this.baseUrl);
    return moved && this.isAllowed(moved) ? moved : undefined;
  }

  /** Whether this is the base URL, or the document's server that `api.baseUrl` replaces. */
  private isBase(server: string): boolean {
    const bare = (url?: string | null): string | undefined => url?.replace(/\/+$/, '');
    return [this.baseUrl, this.declared[0]].map(bare).includes(bare(server));
  }

  /** An `api.baseUrl` on a host that the document does not know, a mock or a proxy, is all of the API. */
  private isStandIn(): boolean {
    const origin = httpUrl(this.settings.baseUrl ?? '')?.origin;
    return origin !== undefined && this.declared.every((url) => httpUrl(url)?.origin !== origin);
  }

  private mainServer(): URL | undefined {
    return httpUrl(this.declared[0] ?? '/', this.document.location.href);
  }

  /** Another path on the document's own origin moves with `api.baseUrl`. */
  private onBaseOrigin(server: string): string {
    const url = httpUrl(server);
    return url && this.baseUrl && url.origin === this.mainServer()?.origin
      ? url.pathname.replace(/^\/+/, '/')
      : server;
  }

  private isAllowed(url: URL): boolean {
    const isOwn = url.origin === httpUrl(this.baseUrl ?? '')?.origin;
    return isOwn || isAllowedHost(url, this.settings.allowedHosts);
  }
}

function configuredUrl(text: string): URL {
  const url = httpUrl(text);
  if (url && !url.search && !url.username && !url.password) return url;
  throw new SetupError(
    'api.baseUrl must be a whole URL with no query or password, such as https://api.example.com/v1.',
  );
}

/** Each server's URL, with its variables at their defaults. */
function urlsOf(servers: Json | undefined): string[] {
  return listOf(servers).map((server) => {
    const { url, variables } = objectOf(server);
    const filled = textOf(url).replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
      const variable = objectOf(objectOf(variables)[name]);
      const value = variable.default ?? listOf(variable.enum)[0];
      return value === undefined ? placeholder : textOf(value);
    });
    return filled.trim() || '/';
  });
}

function swaggerServer({ root, location }: Document): string {
  const host = textOf(root.host);
  const basePath = textOf(root.basePath).replace(/^\/*/, '/');
  // The scheme that just served the document is known to work on that host.
  if (!host || host === location.host) return basePath;
  const schemes = textsOf(root.schemes);
  const plain = schemes.length > 0 ? !schemes.includes('https') : location.protocol === 'http:';
  return `${plain ? 'http' : 'https'}://${host.replace(/^https?:\/\/|\/$/g, '')}${basePath}`;
}

function withoutFinalSlash({ origin, pathname }: URL): string {
  return origin + pathname.replace(/\/+/g, '/').replace(/\/$/, '');
}
