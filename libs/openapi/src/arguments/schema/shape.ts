import {
  isJsonObject,
  perApi,
  type CompiledApi,
  type Json,
  type JsonObject,
} from '@opgate/contracts';
import { isFileSchema } from '../../document/schema/shared';
import { remember } from '../../remember';
import {
  CHOICES,
  entriesAt,
  listAt,
  listedValues,
  namesIn,
  possibleParts,
  requiredParts,
} from './parts';
import { ANY_TYPE, ARRAY, declaredTypes, NULL, OBJECT, typeOf } from './types';

/**
 * What a document says of one place in a value, whichever branch of its schemas applies.
 * A shape reads its children only when asked, so a huge or recursive schema costs nothing extra.
 */
export class Shape {
  readonly types: number;
  readonly isFile: boolean;
  readonly #parts: JsonObject[];
  readonly #fieldShapes = new Map<string, Shape>();
  readonly #itemShapes: Shape[] = [];
  readonly #tupleLength: number;
  #fields?: Map<string, Json[]>;
  #otherFields?: Shape;
  #required?: string[];

  constructor(
    private readonly api: CompiledApi,
    private readonly schemas: JsonObject[],
  ) {
    this.#parts = possibleParts(api, schemas);
    this.types = schemas.reduce((all, schema) => all | typesOf(api, schema), 0) || ANY_TYPE;
    this.isFile = this.#parts.some(isFileSchema);
    this.#tupleLength = Math.max(
      0,
      ...this.#parts.map((part) => listAt(part, 'prefixItems').length),
    );
  }

  /** The schemas of each field that some branch declares: none, if it is only listed as required. */
  get fields(): ReadonlyMap<string, Json[]> {
    return (this.#fields ??= new Map([
      ...this.#parts
        .flatMap((part) => namesIn(part.required))
        .map((name): [string, Json[]] => [name, []]),
      ...fieldsOf(this.#parts),
    ]));
  }

  /** The fields that every branch requires. */
  get required(): string[] {
    return (this.#required ??= this.schemas
      .map((one) => requiredParts(this.api, one).flatMap((part) => namesIn(part.required)))
      .reduce((common, names, at) => (at ? common.filter((n) => names.includes(n)) : names), []));
  }

  /** The values that its branches list. */
  get listedValues(): Json[] | undefined {
    const values = this.#parts.flatMap((part) => listedValues(part) ?? []);
    return values.length > 0 ? [...new Set(values)] : undefined;
  }

  /** Whether a branch or condition may take fields that `fields` does not name. */
  get isOpenEnded(): boolean {
    return this.#parts.some(
      (part) =>
        part.if ??
        part.patternProperties ??
        (part.additionalProperties || part.unevaluatedProperties),
    );
  }

  is(keyword: 'readOnly' | 'writeOnly'): boolean {
    return this.#parts.some((part) => part[keyword] === true);
  }

  field(name: string): Shape {
    const known = this.#fieldShapes.get(name);
    if (known) return known;
    const schemas = this.fields.get(name);
    if (!schemas?.length) return (this.#otherFields ??= this.#child(otherFieldSchemas));
    const shape = sharedShape(this.api, schemas);
    this.#fieldShapes.set(name, shape);
    return shape;
  }

  item(index: number): Shape {
    const at = Math.min(index, this.#tupleLength);
    return (this.#itemShapes[at] ??= this.#child((part) => [
      listAt(part, 'prefixItems')[at] ?? part.items ?? true,
    ]));
  }

  #child(pick: (part: JsonObject) => Json[]): Shape {
    return sharedShape(this.api, this.#parts.flatMap(pick));
  }
}

const cacheOf = perApi(() => ({
  bySchema: new Map<Json, Shape>(),
  bySchemaIds: new Map<string, Shape>(),
  ids: new Map<JsonObject, number>(),
  types: new Map<JsonObject, number>(),
}));

export function shapeOf(api: CompiledApi, schema: Json): Shape {
  return remember(cacheOf(api).bySchema, schema, () => sharedShape(api, [schema]));
}

/** One shape for each set of schemas, so that no input can grow a recursive schema's cache. */
function sharedShape(api: CompiledApi, schemas: Json[]): Shape {
  const { ids, bySchemaIds } = cacheOf(api);
  const distinct = [...new Set(schemas.filter(isJsonObject))];
  const key = distinct.map((schema) => remember(ids, schema, () => ids.size)).sort();
  return remember(bySchemaIds, key.join(), () => new Shape(api, distinct));
}

export function fieldsOf(parts: JsonObject[]): Map<string, Json[]> {
  const fields = new Map<string, Json[]>();
  for (const [name, schema] of parts.flatMap((part) => entriesAt(part, 'properties'))) {
    remember(fields, name, () => []).push(schema);
  }
  return fields;
}

function otherFieldSchemas(part: JsonObject): Json[] {
  const patterned = entriesAt(part, 'patternProperties').map(([, schema]) => schema);
  return [part.additionalProperties ?? true, ...patterned];
}

function typesOf(api: CompiledApi, schema: Json): number {
  if (!isJsonObject(schema)) return schema === false ? 0 : ANY_TYPE;
  const cache = cacheOf(api).types;
  const known = cache.get(schema);
  if (known !== undefined) return known;
  // A branch that leads back here rules nothing out.
  cache.set(schema, ANY_TYPE);
  const parts = requiredParts(api, schema);
  let types = parts.reduce((all, part) => all & ownTypes(part), ANY_TYPE);
  for (const branches of parts.flatMap((part) => CHOICES.map((name) => listAt(part, name)))) {
    types &= branches.reduce<number>((all, branch) => all | typesOf(api, branch), 0) || ANY_TYPE;
  }
  cache.set(schema, types);
  return types;
}

/** Many documents leave `type` out where other keywords make it plain. */
function ownTypes(part: JsonObject): number {
  if (part.type !== undefined) return declaredTypes(part);
  const values = listedValues(part);
  if (values) return values.reduce<number>((all, value) => all | typeOf(value), 0);
  if (part.properties) return OBJECT | NULL;
  return part.items ? ARRAY | NULL : ANY_TYPE;
}
