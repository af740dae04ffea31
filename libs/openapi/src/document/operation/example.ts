import type { Json, JsonObject } from '@opgate/contracts';
import type { Document } from '../source/document';
import { listOf, objectOf } from '../values';

const MAX_EXAMPLE_LENGTH = 2000;

/** The document's own example for a parameter or a media type, if it has a short one. */
export function exampleOf(holder: JsonObject, document: Document): { example?: Json } {
  // A broken example costs nothing, so it is not reported.
  const follow = (value: Json | undefined): JsonObject => document.follow(value) ?? {};
  const named = follow(Object.values(objectOf(holder.examples))[0]);
  const schema = follow(holder.schema);
  const example =
    holder.example ??
    named.dataValue ??
    named.value ??
    schema.example ??
    listOf(schema.examples)[0];
  if (example === undefined) return {};
  const json = JSON.stringify(example);
  // Loading has made every `$ref` absolute, so one in an example may show where the document lies.
  return json.length <= MAX_EXAMPLE_LENGTH && !json.includes('"$ref":') ? { example } : {};
}
