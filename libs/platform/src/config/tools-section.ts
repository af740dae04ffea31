import { z } from 'zod';
import { ERROR_TEXTS, type ErrorCode } from '@opgate/contracts';

/** What every MCP client and model accepts as the name of a tool or an argument. */
const name = z.string().regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, _ or -');
const text = z.string().trim().min(1);
const count = z.int().nonnegative();

/** A section that may also be written in a shorter form, which `expand` spells out. */
function withShortForm<Section extends z.ZodType>(
  section: Section,
  shortType: 'null' | 'array' | 'string',
  expand: (value: unknown) => unknown,
): z.ZodType<z.output<Section>> {
  return z.preprocess(expand, section).meta({ type: ['object', shortType] });
}

const input = z
  .strictObject({
    from: z
      .union([text, z.record(z.string(), text)])
      .describe("The operation's name for it, or a pointer such as /body/customer/email."),
    description: text.describe("Replaces the operation's description of it."),
    required: z.boolean().describe('Makes an optional input required.'),
    default: z.json().describe('Sent when the caller leaves it out.'),
    enum: z.array(z.json()).min(1).describe('The only values, or list items, allowed.'),
    minimum: z.number().describe('The least number allowed.'),
    maximum: z.number().describe('The greatest number allowed.'),
    minLength: count.describe('The fewest characters allowed.'),
    maxLength: count.describe('The most characters allowed.'),
    pattern: text.describe('A regular expression that the text must match.'),
    minItems: count.describe('The fewest list items allowed.'),
    maxItems: count.describe('The most list items allowed.'),
  })
  .partial();

const inputs = withShortForm(
  z.record(
    z.string(),
    withShortForm(input, 'null', (value) => value ?? {}),
  ),
  'array',
  (value) =>
    Array.isArray(value) && value.every((item) => typeof item === 'string')
      ? Object.fromEntries(value.map((item) => [item, {}]))
      : value,
);

const fixed = z.record(z.string(), z.json()).describe('Values always sent, which no caller sets.');

const step = withShortForm(
  z.strictObject({
    operation: text.describe('The id of a read.'),
    with: z
      .record(z.string(), text)
      .optional()
      .describe("Inputs taken from earlier steps' answers, such as order.customer_id."),
    fixed: fixed.optional(),
    select: text.optional().describe('A JMESPath expression: what this step adds to the result.'),
  }),
  'string',
  (value) => (typeof value === 'string' ? { operation: value } : value),
);

const stepName = z.string().regex(/^[A-Za-z_]\w*$/, 'must be letters, digits and _');

const tool = z
  .strictObject({
    title: text.describe("For people. By default, the operation's summary."),
    description: text.describe("What the tool does. By default, the operation's description."),
    operation: text.describe('The id of the one operation that the tool runs.'),
    operations: z.record(text, text).describe('A family: the operation id for each choice.'),
    choose: name.describe('The argument that picks one of `operations`. By default, `kind`.'),
    steps: z.record(stepName, step).describe('Reads whose answers are joined, by name.'),
    inputs: inputs.describe('The inputs to offer, besides required ones. By default, all.'),
    allInputs: z.boolean().describe('Also offers every input that `inputs` does not name.'),
    fixed,
    select: text.describe('A JMESPath expression, used when the caller gives none.'),
    recovery: z
      .partialRecord(z.enum(Object.keys(ERROR_TEXTS) as ErrorCode[]), text)
      .describe('What to do next, by error code.'),
  })
  .partial();

export const toolsSection = z.record(name, tool).describe('Curated tools, by name.');

export type ToolDeclaration = z.output<typeof tool>;
export type InputDeclaration = z.output<typeof input>;
