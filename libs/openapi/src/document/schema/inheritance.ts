import { escapePointer, isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { remember } from '../../remember';
import { isSchemaName, type Document } from '../source/document';
import { listOf, objectOf, textOf } from '../values';

export interface Child {
  ref: string;
  /** The values of the discriminating property that select it. */
  tags: string[];
}

/** The property whose value says which kind of thing an object is; empty if there is none. */
export function discriminatorOf({ discriminator }: JsonObject): string {
  return textOf(isJsonObject(discriminator) ? discriminator.propertyName : discriminator);
}

/** Finds a schema's children. Documents mostly say it the other way round, in a child's `allOf`. */
export class Inheritance {
  /** By parent, the declared schemas that name it in their `allOf`. */
  private readonly heirs = new Map<JsonObject, Map<JsonObject, Child>>();
  private readonly families = new Map<JsonObject, Map<JsonObject, Child>>();
  private readonly prefix: string;

  constructor(private readonly document: Document) {
    this.prefix = document.dialect === 'swagger' ? '#/definitions' : '#/components/schemas';
    for (const name of Object.keys(objectOf(document.find(this.prefix)))) {
      const ref = `${this.prefix}/${escapePointer(name).replaceAll('%', '%25')}`;
      const schema = objectOf(document.find(ref));
      const tag = textOf(schema['x-discriminator-value'] ?? schema['x-ms-discriminator-value']);
      for (const parent of this.targetsOf(schema.allOf)) {
        remember(this.heirs, parent, () => new Map()).set(schema, { ref, tags: [tag || name] });
      }
    }
  }

  /** The schemas that a discriminator chooses between, whether listed, mapped or descended. */
  familyOf(parent: JsonObject): ReadonlyMap<JsonObject, Child> {
    if (!discriminatorOf(parent)) return new Map();
    return remember(this.families, parent, () => this.findFamily(parent));
  }

  /** Whether one of the schemas in its `allOf` may choose it. */
  isChild(schema: JsonObject): boolean {
    return this.targetsOf(schema.allOf).some((parent) => this.familyOf(parent).has(schema));
  }

  private findFamily(parent: JsonObject): Map<JsonObject, Child> {
    const choices = parent.oneOf ?? parent.anyOf;
    const family = new Map(choices ? this.listed(choices) : this.heirs.get(parent));
    // A map's iterator also visits what is added on the way.
    for (const [schema] of choices ? [] : family) {
      for (const [heir, child] of this.heirs.get(schema) ?? []) family.set(heir, child);
    }
    for (const [schema, child] of this.mapped(parent)) family.set(schema, child);
    family.delete(parent);
    return family;
  }

  private listed(choices: Json): [JsonObject, Child][] {
    return refsOf(choices).map((ref) => [objectOf(this.document.find(ref)), { ref, tags: [] }]);
  }

  private mapped({ discriminator }: JsonObject): Map<JsonObject, Child> {
    const children = new Map<JsonObject, Child>();
    for (const [tag, value] of Object.entries(objectOf(objectOf(discriminator).mapping))) {
      const ref = isSchemaName(textOf(value)) ? `${this.prefix}/${textOf(value)}` : textOf(value);
      const schema = this.document.find(ref);
      if (!isJsonObject(schema)) continue;
      children.set(schema, { ref, tags: [...(children.get(schema)?.tags ?? []), tag] });
    }
    return children;
  }

  private targetsOf(list: Json | undefined): JsonObject[] {
    return refsOf(list)
      .map((ref) => this.document.find(ref))
      .filter(isJsonObject);
  }
}

function refsOf(list: Json | undefined): string[] {
  return listOf(list)
    .map((part) => textOf(objectOf(part).$ref))
    .filter(Boolean);
}
