import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pages, ROOT, withFreshTables } from './manual';

const read = (page: string) => readFileSync(page, 'utf8');

const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('the generated tables are as `npm run docs` writes them', async () => {
  for (const page of pages()) expect(read(page)).toBe(await withFreshTables(page));
});

test('every link leads to a file and a heading that exist', () => {
  const broken = pages().flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${relative(ROOT, page)}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const readme = read(join(ROOT, 'README.md'));
  const topics = pages()
    .map((page) => relative(ROOT, page))
    .filter((page) => page !== 'README.md');
  expect(topics.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
