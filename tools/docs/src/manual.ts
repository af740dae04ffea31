import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { TABLES } from './tables';

export const ROOT = join(import.meta.dirname, '../../..');
const GENERATED = /(<!-- generated: (.+?) -->)[^]*?(<!-- end -->)/g;

/** The path of every page, the README and its neighbours included. */
export function pages(): string[] {
  return [ROOT, join(ROOT, 'docs')]
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.md'));
}

/** A page's text, with its generated tables as the schemas now have them. */
export async function withFreshTables(page: string): Promise<string> {
  const text = readFileSync(page, 'utf8');
  const filled = text.replace(GENERATED, (_, start: string, name: string, end: string) =>
    [start, TABLES[name], end].join('\n\n'),
  );
  if (filled === text) return text;
  return format(filled, { parser: 'markdown', embeddedLanguageFormatting: 'off' });
}
