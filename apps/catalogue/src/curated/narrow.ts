import type { CompiledApi, CuratedInput, Json, JsonObject } from '@opgate/contracts';
import {
  ANY_TYPE,
  ARRAY,
  decodeParameter,
  defaultOf,
  isCheckablePattern,
  NULL,
  NUMBER,
  reportFaults,
  requiredParts,
  shapeOf,
  STRING,
  validate,
} from '@opgate/openapi';
import type { InputDeclaration } from '@opgate/platform';
import type { Report } from './report';
import { targetOf, type Slot } from './slots';

/** An input before its schema is rendered. */
export interface Offer extends Omit<CuratedInput, 'schema'> {
  source: Json;
  description?: string;
}

/** The kind of value that each bound is about. On any other kind it would allow everything. */
const BOUNDS = {
  minimum: { types: NUMBER, type: 'number' },
  maximum: { types: NUMBER, type: 'number' },
  minLength: { types: STRING, type: 'string' },
  maxLength: { types: STRING, type: 'string' },
  pattern: { types: STRING, type: 'string' },
  minItems: { types: ARRAY, type: 'array' },
  maxItems: { types: ARRAY, type: 'array' },
} as const;

type Bound = keyof typeof BOUNDS;

/** An operation's input as the declaration narrows it. */
export function offer(
  api: CompiledApi,
  name: string,
  slot: Slot,
  declared: InputDeclaration,
  report: Report,
): Offer {
  const { types } = shapeOf(api, slot.schema);
  const limits = limitsOf(api, slot, declared, report);
  const hasDefault = declared.default !== undefined;
  if (declared.required === false && slot.isRequired && !hasDefault) {
    report.at('required').fault('the operation requires it. Give it a default instead.');
  }
  if (declared.required && hasDefault) report.fault('has both required and default. Remove one.');
  if (limits && !hasDefault && !declared.required) checkOwnDefault(api, slot, limits, report);
  const isNullable = slot.path[0] === 'body' && types !== ANY_TYPE && (types & NULL) !== 0;
  const isNarrowed = limits !== undefined || (declared.required === true && !slot.isRequired);
  return {
    ...targetOf(slot),
    name,
    source: slot.schema,
    description: declared.description ?? slot.description,
    required: !hasDefault && (slot.isRequired || declared.required === true),
    // Null often means "no limit", which would undo the narrowing.
    takesNull: isNullable && (!isNarrowed || declared.enum?.includes(null) === true),
    limits,
    ...(declared.default !== undefined && {
      default: fitting(api, slot, declared.default, report.at('default'), limits),
    }),
  };
}

/** A value from the configuration, decoded as a caller's would be. It must be valid. */
export function fitting(
  api: CompiledApi,
  slot: Slot,
  given: Json,
  report: Report,
  limits?: JsonObject,
): Json {
  const value = slot.path[0] === 'body' ? given : decodeParameter(given, shapeOf(api, slot.schema));
  const [fault] = reportFaults([
    ...validate(api, value, slot.schema),
    ...validate(api, value, limits ?? true),
  ]);
  if (fault) {
    const allowed = fault.allowed_values ? `: ${JSON.stringify(fault.allowed_values)}` : '';
    report.fault(`${fault.pointer || 'the value'} ${fault.detail}${allowed}. Change it.`);
  }
  return value;
}

function limitsOf(
  api: CompiledApi,
  slot: Slot,
  declared: InputDeclaration,
  report: Report,
): JsonObject | undefined {
  const { types } = shapeOf(api, slot.schema);
  const limits: JsonObject = {};
  for (const keyword of Object.keys(BOUNDS) as Bound[]) {
    const bound = declared[keyword];
    if (bound === undefined) continue;
    const fault = boundFault(api, slot, keyword, bound);
    if (fault) report.at(keyword).fault(fault);
    else Object.assign(limits, { type: BOUNDS[keyword].type, [keyword]: bound });
  }
  if (limits.type === 'number' && (types & NUMBER) !== NUMBER) limits.type = 'integer';
  if (declared.enum) Object.assign(limits, enumOf(api, slot, declared.enum, report.at('enum')));
  return Object.keys(limits).length > 0 ? limits : undefined;
}

function boundFault(
  api: CompiledApi,
  { schema }: Slot,
  keyword: Bound,
  bound: string | number,
): string | undefined {
  const { types, type } = BOUNDS[keyword];
  if (!(shapeOf(api, schema).types & types)) return `applies only to the type ${type}. Remove it.`;
  if (typeof bound === 'string') return patternFault(bound);
  const isLower = keyword.startsWith('min');
  const tighter = requiredParts(api, schema)
    .map((part) => part[keyword])
    .find((own) => typeof own === 'number' && (isLower ? own > bound : own < bound));
  if (typeof tighter !== 'number') return undefined;
  return `is looser than the operation's own. Use ${tighter} or ${isLower ? 'more' : 'less'}.`;
}

function patternFault(pattern: string): string | undefined {
  try {
    new RegExp(pattern, 'u');
  } catch (error) {
    return `${(error as Error).message}. Correct it.`;
  }
  if (isCheckablePattern(pattern)) return undefined;
  return 'cannot be checked in linear time. Write it without lookaround or backreferences.';
}

/** On a list, `enum` is about the items. */
function enumOf(api: CompiledApi, slot: Slot, values: Json[], report: Report): JsonObject {
  if ((shapeOf(api, slot.schema).types & ~NULL) !== ARRAY) {
    return { enum: values.map((value, at) => fitting(api, slot, value, report.at(String(at)))) };
  }
  const allOf = requiredParts(api, slot.schema).map((part) => part.items ?? true);
  const items = enumOf(api, { ...slot, schema: { allOf } }, values, report);
  return { type: 'array', items };
}

/** A caller who leaves an input out gets the API's default, which the limits must allow too. */
function checkOwnDefault(api: CompiledApi, slot: Slot, limits: JsonObject, report: Report): void {
  const own = defaultOf(api, slot.schema) ?? null;
  if (own === null || validate(api, own, limits).length === 0) return;
  report.fault(
    `the operation's default, ${JSON.stringify(own)}, is outside these limits. Add a default, or required: true.`,
  );
}
