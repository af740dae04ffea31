import { withQuery, type Outgoing } from '../outgoing';
import { Redactor } from './redactor';

/** One value that Opgate adds to a request. */
export interface Placement {
  location: 'header' | 'query' | 'cookie';
  name: string;
  value: string;
}

/** Everything that identifies one tenant to one operation. */
export class Credential {
  /** Encoded, as `name=value`. */
  readonly queryPairs: string[];
  readonly redactor: Redactor;
  private readonly headers: Record<string, string>;
  private readonly cookies: string[];

  /** Of two placements in one header, the later is sent. */
  constructor(placements: Placement[], secrets: string[]) {
    const at = (wanted: string): Placement[] => placements.filter((one) => one.location === wanted);
    const { cookie, ...headers } = Object.fromEntries(
      at('header').map(({ name, value }) => [name.toLowerCase(), value]),
    );
    this.headers = headers;
    this.cookies = [...(cookie ? [cookie] : []), ...at('cookie').map(plainPair)];
    this.queryPairs = at('query').map(encodedPair);
    this.redactor = new Redactor(secrets, at('query').map(plainPair));
  }

  sign(request: Outgoing): Outgoing {
    const headers = Object.assign({}, request.headers, this.headers);
    // The body is already encoded, so a tenant's standing header cannot change its type.
    if (request.headers['content-type']) headers['content-type'] = request.headers['content-type'];
    if (this.cookies.length > 0) {
      headers.cookie = [...this.cookies, request.headers.cookie].filter(Boolean).join('; ');
    }
    return { ...request, headers, path: withQuery(request.path, this.queryPairs.join('&')) };
  }
}

function plainPair({ name, value }: Placement): string {
  return `${name}=${value}`;
}

function encodedPair({ name, value }: Placement): string {
  return `${encodeURIComponent(name)}=${encodeURIComponent(value)}`;
}
