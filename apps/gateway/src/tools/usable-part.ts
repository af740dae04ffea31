import {
  isGranted,
  isJsonObject,
  type Caller,
  type CuratedInput,
  type CuratedTool,
  type Json,
  type JsonObject,
} from '@opgate/contracts';
import { entriesAt, IN_PARAMETER, isBound, isTargetBound, namesIn } from '@opgate/openapi';

/** Keywords whose schemas leave the path of field names as it is. */
const SAME_PATH = ['allOf', 'anyOf', 'oneOf', 'items', 'prefixItems'];

/** A curated tool without the choices that a connection lacks, or the inputs that its tenant binds. */
export function usablePart(tool: CuratedTool, caller: Caller): CuratedTool | undefined {
  const granted = tool.routes.filter((route) => isGranted(caller, route));
  if (granted.length < (tool.choose ? 1 : tool.routes.length)) return undefined;
  const routes = granted.map((route) => ({
    ...route,
    inputs: route.inputs.flatMap((input) => unbound(input, caller.boundNames) ?? []),
  }));
  return { ...tool, routes };
}

function unbound(input: CuratedInput, boundNames: readonly string[]): CuratedInput | undefined {
  if (boundNames.length === 0) return input;
  if (isTargetBound(boundNames, input)) return undefined;

  const strip = (schema: Json, path: string[]): Json => {
    if (Array.isArray(schema)) return schema.map((member) => strip(member, path));
    if (!isJsonObject(schema)) return schema;
    const isOpen = (name: string): boolean => !isBound(boundNames, [...path, name]);
    const copy = { ...schema };
    for (const keyword of SAME_PATH) if (copy[keyword]) copy[keyword] = strip(copy[keyword], path);
    if (copy.required) copy.required = namesIn(copy.required).filter(isOpen);
    if (copy.properties) {
      const fields = entriesAt(copy, 'properties').filter(([name]) => isOpen(name));
      copy.properties = Object.fromEntries(
        fields.map(([name, field]) => [name, strip(field, [...path, name])]),
      );
    }
    return copy;
  };
  const own = input.bindables.at(-1) ?? [];
  return {
    ...input,
    schema: strip(input.schema, 'name' in own ? [IN_PARAMETER] : own) as JsonObject,
  };
}
