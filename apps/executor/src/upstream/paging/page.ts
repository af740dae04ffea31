import { isJsonObject, type Json, type JsonObject, type Parameter } from '@opgate/contracts';
import { fold, foldHeader, PAGING_OBJECTS } from './names';

/** One page of a list: what was asked for, and what the answer says about its place. */
export class Page {
  /** The page's list, if it has just one or one under a usual name. */
  readonly items?: Json[];
  private readonly fields = new Map<string, Json>();

  constructor(
    /** The operation's parameters that a caller may set, by folded name. */
    readonly parameters: ReadonlyMap<string, Parameter>,
    readonly given: JsonObject,
    data: Json,
    headers: Record<string, string>,
  ) {
    this.items = itemsOf(data);
    if (isJsonObject(data)) this.collect(data, 2);
    for (const [name, value] of Object.entries(headers)) this.note(foldHeader(name), value);
  }

  /** The first of these that the operation has. A `start` or `after` that is a date is a filter. */
  parameter(names: string[]): Parameter | undefined {
    return names.map((name) => this.parameters.get(name)).find((one) => one && !isDate(one));
  }

  /** The values of those of the fields that are present. */
  values(names: string[]): Json[] {
    return names.map((name) => this.fields.get(name)).filter((value) => value !== undefined);
  }

  number(names: string[]): number | undefined {
    return this.values(names)
      .map(asCount)
      .find((count) => count !== undefined);
  }

  flag(names: string[]): boolean | undefined {
    const text = this.values(names)
      .map(String)
      .find((value) => /^(true|false)$/.test(value));
    return text === undefined ? undefined : text === 'true';
  }

  givenNumber(parameter: Parameter | undefined): number | undefined {
    return parameter && asCount(this.given[parameter.key]);
  }

  private collect(object: JsonObject, depth: number): void {
    for (const [key, value] of Object.entries(object)) {
      const name = fold(key);
      if (!isJsonObject(value)) {
        if (!Array.isArray(value)) this.note(name, value);
      } else if (name === 'next' || name === 'nextpage') {
        // Asana's `next_page: {offset}` says what `next_offset` would.
        for (const [inner, held] of Object.entries(value)) this.note(`next${fold(inner)}`, held);
      } else if (depth > 0 && (PAGING_OBJECTS.has(name) || isJsonObject(value.paging))) {
        this.collect(value, depth - 1);
      }
    }
  }

  private note(name: string, value: Json): void {
    if (!this.fields.has(name)) this.fields.set(name, value);
  }
}

export function asCount(value: Json | undefined): number | undefined {
  const count = typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return Number.isSafeInteger(count) ? (count as number) : undefined;
}

function isDate({ schema }: Parameter): boolean {
  return isJsonObject(schema) && (schema.format === 'date' || schema.format === 'date-time');
}

function itemsOf(data: Json): Json[] | undefined {
  if (!isJsonObject(data)) return Array.isArray(data) ? data : undefined;
  const usual = [data.data, data.items, data.results].find(Array.isArray);
  const lists = Object.values(data).filter(Array.isArray);
  return usual ?? (lists.length === 1 ? lists[0] : undefined);
}
