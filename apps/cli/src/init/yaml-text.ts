import { parse } from 'yaml';

const MAX_QUOTED_LENGTH = 200;

/** Any text as a YAML key or value that reads back as that text, and reads no variable. */
export function scalar(text: string): string {
  if (/^[\w./][\w./-]*$/.test(text) && parse(text) === text) return text;
  return JSON.stringify(text.replace(/\$\{[^{}\n]*\}/g, '$$$&')).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A document's text as part of one comment line. */
export function inComment(text: string): string {
  const line = text.replace(/[\p{C}\s]+/gu, ' ').trim();
  return [...line.slice(0, MAX_QUOTED_LENGTH * 2)].slice(0, MAX_QUOTED_LENGTH).join('');
}

/** `listOrders` and `list-orders` as `list_orders`. Empty if it has no ASCII letter or digit. */
export function snakeCase(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').match(/[A-Za-z\d]+/g) ?? [];
  return words.join('_').toLowerCase();
}
