import { isJsonObject, parseJson, type JsonObject } from '@opgate/contracts';

/** Posts to the token endpoint. Undefined if no answer came. */
type PostForm = (
  headers: Record<string, string>,
  body: string,
) => Promise<{ status: number; text: string } | undefined>;

export interface TokenResponse {
  status: number;
  fields: JsonObject;
  accessToken?: string;
  lifetimeMs?: number;
  /** The error's code, or empty. Its description is left out, since it may quote a secret. */
  errorCode: string;
  /** The endpoint failed or is busy, which says nothing about the request. */
  isOutage: boolean;
}

const HEADERS = { accept: 'application/json', 'content-type': 'application/x-www-form-urlencoded' };

/** Presents a grant to an OAuth token endpoint, as this client. Undefined if no answer came. */
export async function presentGrant(
  { clientId, clientSecret }: { clientId: string; clientSecret?: string },
  grant: Record<string, string>,
  post: PostForm,
): Promise<TokenResponse | undefined> {
  const send = async (client: object, headers?: object): Promise<TokenResponse | undefined> => {
    const form = new URLSearchParams({ ...grant, ...client });
    const answer = await post({ ...HEADERS, ...headers }, form.toString());
    return answer && responseOf(answer.status, fieldsIn(answer.text));
  };
  if (!clientSecret) return send({ client_id: clientId });
  const pair = [clientId, clientSecret].map(encodeURIComponent).join(':');
  const response = await send({}, { authorization: `Basic ${btoa(pair)}` });
  // RFC 6749 has every server take Basic, yet many read the client only from the form.
  const missedClient =
    response && [400, 401, 403].includes(response.status) && response.errorCode !== 'invalid_grant';
  return missedClient ? send({ client_id: clientId, client_secret: clientSecret }) : response;
}

function responseOf(status: number, fields: JsonObject): TokenResponse {
  const { access_token: token, expires_in: seconds, error } = fields;
  return {
    status,
    fields,
    accessToken: typeof token === 'string' && token !== '' ? token : undefined,
    lifetimeMs: Number(seconds) > 0 ? Number(seconds) * 1000 : undefined,
    errorCode: typeof error === 'string' && /^[a-z_]{1,40}$/.test(error) ? error : '',
    isOutage: status >= 500 || status === 429,
  };
}

function fieldsIn(text: string): JsonObject {
  try {
    const fields = parseJson(text);
    return isJsonObject(fields) ? fields : {};
  } catch {
    return {};
  }
}
