import type { IncomingHttpHeaders } from 'node:http';
import { TextDecoder } from 'node:util';
import { readJson, type Attachment, type Json } from '@opgate/contracts';
import { isJson as isJsonType } from '@opgate/openapi';
import type { Answer } from '../../attempt';
import type { Redactor } from '../auth/redactor';
import type { UpstreamCall } from '../upstream-call';
import { firstValue } from './headers';

/** Deeper JSON overflows the stack of code that walks it, in Opgate and in clients. */
const MAX_DEPTH = 256;

const TEXT_TYPE =
  /^text\/|^$|[/+.-](xml|yaml|ndjson|jsonl|json-seq|csv|javascript|graphql|sql|toml|urlencoded|diff|patch|raw|html|sha)$/;
/** The formats that assistants can look at. Any other image is passed on as a file. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
const WASTEFUL = ['\n', '\r', '\\u', '\\/'];

export type Content = Pick<Answer, 'data' | 'json' | 'attachment' | 'warning'> & {
  isJson?: boolean;
};

const utf8 = new TextDecoder();

/** Reads a body as JSON, text or a file. What is not what it claims is passed on as the next. */
export function readContent(
  body: Buffer,
  headers: IncomingHttpHeaders,
  call: UpstreamCall,
  redactor: Redactor,
): Content {
  if (body.length === 0) return { data: null };
  const contentType = firstValue(headers['content-type']) ?? '';
  const mediaType = (contentType.split(';', 1)[0] as string).trim().toLowerCase();
  const claimsJson = isJsonType(mediaType);
  const charset = /charset="?([\w:.-]+)/i.exec(contentType)?.[1];
  const isText = claimsJson || TEXT_TYPE.test(mediaType);
  const sent = isText ? decodeText(body, charset, claimsJson) : undefined;
  if (sent === undefined) return asFile(body, mediaType, headers, call.requestId);

  const text = redactor.data(sent);
  const isMislabelled =
    !claimsJson && /^\s*[[{]/.test(text) && !call.operation.responseMediaTypes.includes(mediaType);
  const content = claimsJson || isMislabelled ? asJson(text, claimsJson) : { data: text };
  if (text !== sent) content.warning ??= "The API repeated Opgate's credential, which was removed.";
  return content;
}

/** Undefined if the bytes are not text in that charset. JSON is worth reading despite a bad byte. */
function decodeText(body: Buffer, charset = 'utf-8', isJson: boolean): string | undefined {
  if (isJson && /^utf-?8/i.test(charset)) return utf8.decode(body);
  try {
    return new TextDecoder(charset, { fatal: true }).decode(body);
  } catch {
    return isJson ? utf8.decode(body) : undefined;
  }
}

function asJson(text: string, claimsJson: boolean): Content {
  let read: ReturnType<typeof readJson>;
  try {
    read = readJson(text);
  } catch {
    if (!claimsJson) return { data: text };
    if (text.trim() === '') return { data: null };
    return { data: text, warning: 'The answer is not valid JSON, so data holds its text.' };
  }
  if (!isDeeperThan(MAX_DEPTH, read.value))
    return { data: read.value, json: ifCompact(read.text.trim()), isJson: true };
  const warning = `The answer is nested over ${MAX_DEPTH} deep, so data holds its JSON text.`;
  return { data: text, warning };
}

/** Layout and needless escapes would cost an assistant tokens, and a result must be one line. */
function ifCompact(json: string): string | undefined {
  const isSpaced = /\s/.test(json.charAt(json.indexOf(':') + 1));
  return isSpaced || WASTEFUL.some((mark) => json.includes(mark)) ? undefined : json;
}

function isDeeperThan(depth: number, value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (isDeeperThan(depth - 1, item)) return true;
  } else {
    for (const key in value) if (isDeeperThan(depth - 1, value[key])) return true;
  }
  return false;
}

function asFile(
  body: Buffer,
  mediaType: string,
  headers: IncomingHttpHeaders,
  requestId: string,
): Content {
  const mimeType = mediaType.slice(0, 255) || 'application/octet-stream';
  const base64 = body.toString('base64');
  const attachment: Attachment =
    IMAGE_TYPE.test(mimeType) || mimeType.startsWith('audio/')
      ? { type: mimeType.startsWith('audio/') ? 'audio' : 'image', data: base64, mimeType }
      : {
          type: 'resource',
          resource: { uri: `opgate://files/${requestId}`, mimeType, blob: base64 },
        };
  const disposition = firstValue(headers['content-disposition']) ?? '';
  const filename = /filename=(?:"([^"]{1,255})"|([^";\s]{1,255}))/i.exec(disposition);
  const data = { content_type: mimeType, bytes: body.length };
  return {
    data: filename ? { ...data, filename: (filename[1] ?? filename[2]) as string } : data,
    attachment,
  };
}
