import {
  isJsonObject,
  type CompiledApi,
  type Json,
  type JsonObject,
  type Parameter,
} from '@opgate/contracts';
import {
  entriesAt,
  IN_PARAMETER,
  isBound,
  namesIn,
  referredName,
  remember,
  requiredParts,
} from '@opgate/openapi';
import { clip } from '../json-text';
import { holdsSchemas, inPlaceOfRef, mapSchemas } from './keywords';

/** A schema as callers are shown it, with its size and each definition that it refers to. */
export interface Shown {
  schema: JsonObject;
  bytes: number;
  /** One entry for each `$ref`. */
  refs: string[];
}

/** Where a schema stands in a value. */
interface Place {
  /** The field names that lead here. */
  path: string[];
  /** Fields of this value that a schema further out hides. */
  hidden: ReadonlySet<string>;
  /** Definitions already written out for this path. */
  opened: string[];
}

const MAX_DESCRIPTION_LENGTH = 4000;
/** Keywords whose schemas describe the same value as their parent. */
const SAME_VALUE = new Set(['allOf', 'anyOf', 'oneOf', 'then', 'else', 'dependentSchemas']);
/** Starts the path inside a definition, which no bound name matches. */
const ANYWHERE = '\u0001';
const NONE: ReadonlySet<string> = new Set();

function placeAt(path: string[]): Place {
  return { path, hidden: NONE, opened: [] };
}

export function measure(schema: JsonObject): Shown {
  const json = JSON.stringify(schema);
  const refs: string[] = [];
  const collect = (part: Json): Json => {
    if (!isJsonObject(part)) return part;
    const name = referredName(part);
    if (name !== undefined) refs.push(name);
    for (const [keyword, value] of Object.entries(part)) mapSchemas(keyword, value, collect);
    return part;
  };
  if (json.includes('"$ref"')) collect(schema);
  return { schema, bytes: Buffer.byteLength(json), refs };
}

/** An API's schemas without what a caller cannot send, or will never be sent. */
export class SchemaView {
  private readonly definitions = new Map<string, Shown>();

  constructor(
    private readonly api: CompiledApi,
    private readonly direction: 'request' | 'response',
    private readonly boundNames: readonly string[] = [],
  ) {}

  show(schema: Json, path: string[] = []): Shown {
    const tidied = this.tidy(schema, placeAt(path));
    return measure(isJsonObject(tidied) ? tidied : inPlaceOfRef({}, tidied));
  }

  /** Parameters as the one object that the executors take. */
  showParameters(parameters: Parameter[]): Shown {
    const open = parameters.filter((parameter) => !isBound(this.boundNames, parameter));
    const properties = open.map(({ key, schema, description }): [string, Json] => {
      const described = description ? inPlaceOfRef({ description }, schema) : schema;
      return [key, this.tidy(described, placeAt([IN_PARAMETER]))];
    });
    const required = open.filter((parameter) => parameter.required).map(({ key }) => key);
    const schema: JsonObject = { type: 'object', properties: Object.fromEntries(properties) };
    if (required.length > 0) schema.required = required;
    return measure(schema);
  }

  definition(name: string): Shown {
    return remember(this.definitions, name, () =>
      this.show(this.api.schemas[name] ?? true, [ANYWHERE]),
    );
  }

  private tidy(schema: Json, place: Place): Json {
    if (!isJsonObject(schema)) return schema;
    const name = referredName(schema);
    if (name !== undefined && !place.opened.includes(name) && this.leadsToBoundField(place.path)) {
      // The definition differs here from everywhere else, so it is written out.
      const written = inPlaceOfRef(schema, this.api.schemas[name] ?? true);
      return this.tidy(written, { ...place, opened: [...place.opened, name] });
    }
    const hidden = this.hiddenFields(schema, place);
    const kept = Object.entries(schema)
      .filter(([keyword]) => keyword !== 'title' || !schema.description)
      .map(([keyword, value]) => [keyword, this.tidyValue(keyword, value, { ...place, hidden })]);
    const tidied = Object.fromEntries(kept) as JsonObject;
    if (namesIn(tidied.required).length === 0) delete tidied.required;
    return tidied;
  }

  private tidyValue(keyword: string, value: Json, place: Place): Json {
    const { path, hidden } = place;
    if (keyword === 'required') return namesIn(value).filter((name) => !hidden.has(name));
    if (keyword === 'description' && typeof value === 'string') {
      return clip(value, MAX_DESCRIPTION_LENGTH);
    }
    if (keyword === 'properties' && isJsonObject(value)) {
      const fields = Object.entries(value).filter(([name]) => !hidden.has(name));
      return Object.fromEntries(
        fields.map(([name, field]) => [name, this.tidy(field, placeAt([...path, name]))]),
      );
    }
    if (!holdsSchemas(keyword)) return value;
    const inner = SAME_VALUE.has(keyword) ? place : { ...place, hidden: NONE };
    return mapSchemas(keyword, value, (schema) => this.tidy(schema, inner));
  }

  private hiddenFields(schema: JsonObject, { path, hidden }: Place): ReadonlySet<string> {
    if (!schema.properties && !schema.required && !schema.allOf) return hidden;
    const oneWay = this.direction === 'request' ? 'readOnly' : 'writeOnly';
    const fields = requiredParts(this.api, schema).flatMap((part) => entriesAt(part, 'properties'));
    const marked = fields
      .filter(([, field]) => requiredParts(this.api, field).some((part) => part[oneWay] === true))
      .map(([name]) => name);
    const bound = [...fields.map(([name]) => name), ...namesIn(schema.required)].filter((name) =>
      isBound(this.boundNames, [...path, name]),
    );
    return new Set([...hidden, ...marked, ...bound]);
  }

  private leadsToBoundField(path: string[]): boolean {
    return this.boundNames.some((key) => {
      const steps = key.startsWith('/') ? key.split('/').slice(1) : [key];
      return steps.some((_, at) => isBound([key], [...path, ...steps.slice(at)]));
    });
  }
}
