import { compileSelect } from './select';

const data = {
  rows: [
    { id: 10, at: '2026-03-01' },
    { id: 9, at: '2025-01-01' },
  ],
};

test.each([
  ['rows[].id', [10, 9]],
  ['rows[0].{n: id}', { n: 10 }],
  ["rows[?at > '2026'].id", [10]],
  ["rows[?at == '2025-01-01'].id", [9]],
  ["rows[?at <= '2025-01-01'].id", [9]],
  ['sort_by(rows, &type(at))[].id', [10, 9]],
  ['rows[?(id > `9`) == true].id', [10]],
  ['sort(rows[].id)', [9, 10]],
  ['max_by(rows, &at).id', 10],
  ['min_by(rows, &at).id', 9],
  [
    'let $n = length(rows) in rows[].[id, $n]',
    [
      [10, 2],
      [9, 2],
    ],
  ],
  ['let $n = `1` in map(&[id, $n], rows)[0]', [10, 1]],
  ['let $no = `false` in let $n = `1` in $no', false],
  ['contains(rows, `{"at": "2025-01-01", "id": 9}`)', true],
  ["group_by(rows[].id, &'constructor')", { constructor: [10, 9] }],
  ['merge({__proto__: `1`}, {a: `2`})', JSON.parse('{"__proto__":1,"a":2}')],
  ["[max(['a', 'B']), min(['a', 'B'])]", ['a', 'B']],
  ["[to_number(''), to_number('0x10'), to_number('-1.5')]", [null, null, -1.5]],
  ["'a😀b'[-1:]", 'b'],
  ['[constructor, rows[0].toString, __proto__]', [null, null, null]],
  ['{__proto__: rows[0].id}', JSON.parse('{"__proto__":10}')],
])('%s', (expression, expected) => {
  expect(JSON.stringify(compileSelect(expression).apply(data))).toBe(JSON.stringify(expected));
});

const atSelect = expect.objectContaining({
  refusal: expect.objectContaining({ errors: [expect.objectContaining({ pointer: '/select' })] }),
});

test.each(['rows[', 'nope(@)', 'pad_left(@, `999999999`)', '('.repeat(4000), 'a|'.repeat(3000)])(
  'bad expression %# is refused before there is any data',
  (expression) => expect(() => compileSelect(expression)).toThrow(atSelect),
);

test.each([
  ["rows[?at = '2025-01-01']", /write ==/],
  ['length(rows, rows)', /length\(\) takes 1 /],
  ['{n: merge()}', /merge\(\) takes 1 or more/],
  ['sort_by(rows, id)', /must start with &/],
  ['length(&rows)', /& belongs only/],
  ['[let $a = rows in $a, $a]', /no let defines \$a/],
  ['let $a in $a', /write let as/],
  ['rows[::0]', /step/],
])('%s is refused before there is any data, with its cause', (expression, cause) => {
  expect(() => compileSelect(expression)).toThrow(cause);
});

const many = Array.from({ length: 20_000 }, (_, id) => ({ id, name: `row ${id}` }));

// Long names use up the steps sooner, which keeps these quick.
const heavy = Array.from({ length: 3000 }, (_, id) => ({ id, name: 'x'.repeat(8000) }));

test.each([
  ['doubling', `@${' | [@, @]'.repeat(60)}`],
  ['doubling and flattening', `@${' | [@, @][]'.repeat(60)}`],
  ['doubling inside let', `let $a = @ in $a${' | [@, @][]'.repeat(60)}`],
  ['doubling a string', `'ab'${" | join('', [@, @])".repeat(60)}`],
  ['comparing doubled values', `(@${' | [@, @]'.repeat(40)}) == (@${' | [@, @]'.repeat(40)})`],
  ['a cross product', '[*].[$[*].name]'],
  ['a long separator', 'join(to_string(@), [].name)'],
])('%s is stopped', (_name, expression) => {
  expect(() => compileSelect(expression).apply(heavy)).toThrow(/too much work/);
});

test('honest work on a large answer is not stopped', () => {
  const select = compileSelect("sort_by([?contains(name, '1')], &name)[-1].id");
  expect(select.apply(many)).toBe(9991);
});

test('fields that an expression does not read cost it nothing', () => {
  const rows = Array(20_000).fill(heavy[0]);
  expect(compileSelect('[length(@), length([].id), max_by(@, &id).id]').apply(rows)).toEqual([
    20_000, 20_000, 0,
  ]);
});
