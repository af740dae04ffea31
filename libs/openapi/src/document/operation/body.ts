import type { FieldEncoding, Json, JsonObject, JsonSchema, RequestBody } from '@opgate/contracts';
import type { Schemas } from '../schema/schemas';
import { facetsOf, fieldsOf, isFileSchema, type SharedSchemas } from '../schema/shared';
import type { Document } from '../source/document';
import { isTrue, mapValues, objectOf, textOf } from '../values';
import type { Endpoint } from './endpoints';
import { exampleOf } from './example';
import { isForm, isJson, isMultipart, isRange, isText, preferredMediaType } from './media-types';
import { styleOf } from './parameters';

const FILE = { type: 'string', format: 'binary' };
const ANY_JSON = { content: { 'application/json': {} } };

export function readBody(
  endpoint: Endpoint,
  document: Document,
  schemas: Schemas,
): RequestBody | null {
  const { written, report, method } = endpoint;
  if (!written.requestBody) return null;
  const body: JsonObject = document.follow(written.requestBody, report) ?? ANY_JSON;
  const content = mapValues(
    objectOf(body.content),
    (media) => document.follow(media, report) ?? {},
  );
  const schemaFor = (type: string): JsonSchema => schemas.convert(content[type]?.schema, report);
  const offered = Object.keys(content);
  // Only a multipart form can carry a file beside other fields.
  const chosen =
    offered.find((type) => isMultipart(type) && hasFileField(schemaFor(type), schemas.shared)) ??
    preferredMediaType(offered);
  if (chosen === undefined) return null;

  const schema = schemaFor(chosen);
  const facets = facetsOf(schema, schemas.shared);
  if ((method === 'GET' || method === 'HEAD') && !facets.some(hasContent)) return null;
  const mediaType = concreteType(chosen, facets.some(isFileSchema));
  const encoding = mapValues(objectOf(content[chosen]?.encoding), readEncoding);
  return {
    required: isTrue(body.required),
    mediaType,
    schema:
      isJson(mediaType) || isForm(mediaType)
        ? schema
        : rawSchema(mediaType, schema, facets, endpoint),
    ...(isForm(mediaType) && Object.keys(encoding).length > 0 && { encoding }),
    ...exampleOf(content[chosen] ?? {}, document),
  };
}

/** A range such as `image/*` cannot be sent as a Content-Type. */
function concreteType(mediaType: string, sendsFile: boolean): string {
  if (!isRange(mediaType) && mediaType.includes('/')) return mediaType;
  if (mediaType.startsWith('text/')) return 'text/plain';
  const isMedia = /^(?:image|audio|video)\//.test(mediaType);
  return sendsFile || isMedia ? 'application/octet-stream' : 'application/json';
}

/** A body that is neither JSON nor a form is written by the caller, as text or as a file. */
function rawSchema(
  mediaType: string,
  schema: JsonSchema,
  facets: JsonObject[],
  { report }: Endpoint,
): JsonSchema {
  if (facets.some(isFileSchema)) return schema;
  if (facets.some(({ properties, items }) => properties ?? items)) {
    report(
      'unsupported',
      `Opgate does not build ${mediaType} from fields, so callers give the whole body.`,
    );
  } else if (isText(mediaType) && facets.some(({ type }) => type === 'string')) {
    return schema;
  }
  return isText(mediaType) ? { type: 'string', description: `The body, as ${mediaType}.` } : FILE;
}

function readEncoding(value: Json): FieldEncoding {
  const written = objectOf(value);
  const contentType = textOf(written.contentType);
  // `allowReserved` alone also chooses styles over content types.
  const style = styleOf(written, 'query') ?? (written.allowReserved !== undefined && 'form');
  return {
    ...(contentType && { contentType }),
    ...(style && { style }),
    ...(written.explode !== undefined && { explode: isTrue(written.explode) }),
  };
}

function hasContent({ properties, items, additionalProperties }: JsonObject): boolean {
  return Object.keys(objectOf(properties)).length > 0 || Boolean(items ?? additionalProperties);
}

function hasFileField(schema: JsonSchema, shared: SharedSchemas): boolean {
  return fieldsOf(schema, shared)
    .flatMap(([, field]) => facetsOf(field, shared))
    .some((field) => isFileSchema(field) || facetsOf(field.items, shared).some(isFileSchema));
}
