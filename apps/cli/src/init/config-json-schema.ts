import { z } from 'zod';
import { configSchema } from '@opgate/platform';

export const SCHEMA_FILE = 'opgate.schema.json';

const WITH_VARIABLE = { type: 'string', pattern: '\\$\\{[A-Za-z_]\\w*(:-[^{}]*)?\\}' };

/** The configuration as editors see it, where `${NAME}` has not been filled in yet. */
export function configJsonSchema(): object {
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  return JSON.parse(JSON.stringify({ title: 'Opgate configuration', ...schema }), (_, value) =>
    refusesVariables(value) ? admittingVariables(value) : (value as unknown),
  ) as object;
}

function refusesVariables(value: unknown): value is z.core.JSONSchema.BaseSchema {
  const { type, pattern, format, minLength = 0 } = (value ?? {}) as z.core.JSONSchema.BaseSchema;
  if (type === 'string') return pattern !== undefined || format !== undefined || minLength > 1;
  return type === 'number' || type === 'integer' || type === 'boolean';
}

function admittingVariables({ description, ...schema }: z.core.JSONSchema.BaseSchema): object {
  return { description, anyOf: [schema, WITH_VARIABLE] };
}
