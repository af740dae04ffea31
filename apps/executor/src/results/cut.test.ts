import fc from 'fast-check';
import { splitPointer, type Json, type JsonObject } from '@opgate/contracts';
import { cut, type Slice } from './cut';
import { partsOfData } from './parts';

const LIMIT = 8192;

/** Joins a part to what came before, as docs/results.md tells a client to. */
function join(before: Json, part: Json, [step, ...deeper]: string[]): Json {
  if (typeof before === 'string') return before + (part as string);
  if (Array.isArray(before)) {
    const [first, ...rest] = part as Json[];
    if (step === undefined) return [...before, ...(part as Json[])];
    return [...before.slice(0, -1), join(before.at(-1)!, first!, deeper), ...rest];
  }
  const [earlier, later] = [before as JsonObject, part as JsonObject];
  if (step === undefined) return { ...earlier, ...later };
  return { ...earlier, ...later, [step]: join(earlier[step]!, later[step]!, deeper) };
}

function reassemble(slices: Slice[]): Json {
  return slices
    .map(({ json }) => JSON.parse(json))
    .reduce((whole, part, at) => join(whole, part, splitPointer(slices[at - 1]!.cut!.pointer)));
}

const repeated = <T>(item: fc.Arbitrary<T>, max: number) =>
  fc.tuple(item, fc.nat(max)).map(([value, count]) => Array.from({ length: count }, () => value));
const text = repeated(
  fc.string({ unit: fc.constantFrom('a', 'é', '😀', '"', '\n', '\0', '\ud800'), maxLength: 6 }),
  3000,
).map((pieces) => pieces.join(''));
const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'constructor', 'a/b', '~', '0', ''));
const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.jsonValue({ maxDepth: 1 }), repeated(fc.jsonValue({ maxDepth: 1 }), 800)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
    repeated(fc.integer(), 1500).map((numbers) => ({ ...numbers })),
  ),
}));

test('slices are within the limit, and join into the original', () => {
  let cutValues = 0;
  const property = fc.property(value, (generated) => {
    const original = JSON.parse(JSON.stringify(generated));
    const slices = cut(original, LIMIT)!;
    if (slices.length > 1) cutValues++;
    const sizes = slices.map(({ json }) => Buffer.byteLength(json));
    expect(slices.map(({ bytes }) => bytes)).toEqual(sizes);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMIT);
    expect(reassemble(slices)).toEqual(original);
  });
  fc.assert(property, { seed: 48, numRuns: 150 });
  expect(cutValues).toBeGreaterThan(50);
});

const rows = (count: number, size: number) =>
  Array.from({ length: count }, (_, id) => ({ id, text: 'x'.repeat(size) }));
const parsed = (data: Json) => cut(data, LIMIT)!.map(({ json }) => JSON.parse(json));

test('a list is cut between items, and says how many remain', () => {
  expect(parsed(rows(5, 3000)).map((part) => part.length)).toEqual([2, 2, 1]);
  expect(cut(rows(5, 3000), LIMIT)![0]!.cut).toEqual({ pointer: '', remaining: 3 });
});

test('a list of tiny items fills each slice, and says how many remain', () => {
  const slices = cut(Array(10_000).fill(7), LIMIT)!;
  expect(slices.map((slice) => slice.cut?.remaining)).toEqual([5905, 1810, undefined]);
});

test('totals come with the start of their list', () => {
  const [first, second] = parsed({ items: rows(4, 3000), total: 4 });
  expect(first).toEqual({ total: 4, items: rows(2, 3000) });
  expect(Object.keys(second)).toEqual(['items']);
});

test('only an item too large for any slice is split', () => {
  const slices = cut([...rows(1, 10), ...rows(1, 10_000)], LIMIT)!;
  expect(slices.map((slice) => slice.cut?.pointer)).toEqual(['', '/1/text', undefined]);
});

test('a string is never cut inside a character', () => {
  for (const part of parsed(`a${'😀'.repeat(9000)}`)) expect(part).not.toMatch(/\p{Cs}/u);
});

test.each([[1], ['text'], [[1]]])('a key too long to repeat, holding %j, comes as text', (held) => {
  const data = { ['k'.repeat(60_000)]: held };
  const parts = partsOfData(data, 200);
  expect(parts[0]!.warning).toMatch(/JSON text/);
  expect(JSON.parse(parts.map((part) => JSON.parse(part.data)).join(''))).toEqual(data);
});
