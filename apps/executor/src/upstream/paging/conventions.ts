import LinkHeader from 'http-link-header';
import { isJsonObject, type Json, type JsonObject, type Parameter } from '@opgate/contracts';
import { FIELDS, fold, PARAMETERS, POSITIONS } from './names';
import { asCount, type Page } from './page';

/** The parameters to change; `last` on the last page; undefined if the convention is not in use. */
export type Step = JsonObject | 'last' | undefined;

const URL_START = /^(https?:\/\/|\?|\/[^?]*\?)/;
const PAGING_RELATIONS = ['prev', 'previous', 'first', 'last'];

/** Tries each way in which APIs point to a next page, the most explicit first. */
export function stepFrom(page: Page, link: string | undefined): Step {
  const byHeader = link === undefined ? undefined : byLinkHeader(page, link);
  if (byHeader) return byHeader;
  if (page.flag(FIELDS.hasMore) === false || page.flag(FIELDS.isLast) === true) return 'last';
  return (
    byUrlField(page) ??
    byNamedField(page) ??
    byCursor(page) ??
    byPageNumber(page) ??
    byOffset(page) ??
    byLastId(page)
  );
}

function byLinkHeader(page: Page, header: string): Step {
  let links: LinkHeader;
  try {
    // RFC 8288 allows a space before a comma, where the library would lose the next link.
    links = LinkHeader.parse(header.replace(/"\s+,/g, '",'));
  } catch {
    return undefined;
  }
  // A link with an anchor is about another resource.
  const next = links.rel('next').find((link) => !link.anchor);
  if (next) return byUrl(page, next.uri);
  return PAGING_RELATIONS.some((relation) => links.rel(relation).length > 0) ? 'last' : undefined;
}

function byUrlField(page: Page): Step {
  const url = page.values(FIELDS.url).find(isUrl);
  return url === undefined ? undefined : byUrl(page, url);
}

/** Only the query is read. The URL is never fetched, so it cannot lead anywhere else. */
function byUrl(page: Page, url: string): Step {
  const query = new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
  const changes = [...page.parameters.values()].flatMap(({ name, key }): [string, string][] => {
    const [value, ...more] = query.getAll(name);
    const given = page.given[key];
    return value && more.length === 0 && typeof given !== 'object' ? [[key, value]] : [];
  });
  // If the position is in a parameter that the operation lacks, the rest would repeat this page.
  const positions = [...query.keys()].map(fold).filter((name) => POSITIONS.has(name));
  const canMove = positions.length === 0 || positions.some((name) => page.parameters.has(name));
  return canMove && changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** `next_offset` is the next `offset`, and `nextPageToken` the next `pageToken`. */
function byNamedField(page: Page): Step {
  for (const [name, { key }] of page.parameters) {
    if (!POSITIONS.has(name)) continue;
    const [value] = page.values([name.startsWith('next') ? name : `next${name}`]);
    if (isPosition(value)) return { [key]: value };
    if (isBlank(value)) return 'last';
  }
  return undefined;
}

function byCursor(page: Page): Step {
  const parameter = page.parameter(PARAMETERS.cursor);
  const [value] = page.values(FIELDS.cursor);
  if (!parameter) return undefined;
  if (isPosition(value)) return { [parameter.key]: value };
  return isBlank(value) ? 'last' : undefined;
}

/** Stripe's way: `has_more`, and the id at the edge of the page. */
function byLastId(page: Page): Step {
  if (!page.flag(FIELDS.hasMore)) return undefined;
  const before = page.parameter(PARAMETERS.beforeId);
  const isBackwards = before !== undefined && page.given[before.key] !== undefined;
  const parameter = isBackwards ? before : page.parameter(PARAMETERS.afterId);
  const edge = page.items?.at(isBackwards ? 0 : -1);
  const id = isJsonObject(edge) ? edge.id : undefined;
  return parameter && isPosition(id) ? { [parameter.key]: id } : undefined;
}

function byPageNumber(page: Page): Step {
  const parameter = page.parameter(PARAMETERS.page);
  if (!parameter) return undefined;
  const reported = page.number(FIELDS.page);
  const asked = page.givenNumber(parameter);
  if (asked === undefined && page.given[parameter.key] !== undefined) return undefined;
  const first = [reported, asked, firstPosition(parameter)].includes(0) ? 0 : 1;
  const current = asked ?? reported ?? first;
  const pagesRead = current - first + 1;
  const pages = page.number(FIELDS.pages);
  const hasMore =
    pages === undefined ? isMoreAfter(page, itemsThrough(page, pagesRead)) : pagesRead < pages;
  return hasMore ? { [parameter.key]: current + 1 } : undefined;
}

/**
 * The API may cap the size that was asked for, so a short page counts as the last only where the
 * total bears that out. A needless `next_page` costs a call; a missing one loses items.
 */
function itemsThrough(page: Page, pagesRead: number): number | undefined {
  if (!page.items) return undefined;
  const { length } = page.items;
  const parameter = page.parameter(PARAMETERS.size);
  const usual = isJsonObject(parameter?.schema) ? asCount(parameter.schema.default) : undefined;
  const size = page.number(FIELDS.size) ?? page.givenNumber(parameter) ?? usual ?? length;
  const ifUncapped = size * (pagesRead - 1) + length;
  return ifUncapped === page.number(FIELDS.total) ? ifUncapped : length * pagesRead;
}

function byOffset(page: Page): Step {
  const parameter = page.parameter(PARAMETERS.offset);
  if (!parameter || !page.items) return undefined;
  const given = page.given[parameter.key];
  const first = firstPosition(parameter) === 1 ? 1 : 0;
  const start = given === undefined ? first : asCount(given);
  if (start === undefined) return undefined;
  const next = start + page.items.length;
  return isMoreAfter(page, next - first) ? { [parameter.key]: next } : undefined;
}

/** Whether an API counts pages or items from 0 or from 1, where its document says. */
function firstPosition({ schema }: Parameter): number | undefined {
  return isJsonObject(schema) ? asCount(schema.default ?? schema.minimum) : undefined;
}

function isMoreAfter(page: Page, itemsRead: number | undefined): boolean {
  if (page.items?.length === 0) return false;
  const total = page.number(FIELDS.total);
  const isShort = total !== undefined && itemsRead !== undefined && itemsRead < total;
  return page.flag(FIELDS.hasMore) ?? (page.flag(FIELDS.isLast) === false || isShort);
}

function isUrl(value: Json | undefined): value is string {
  return typeof value === 'string' && URL_START.test(value);
}

function isPosition(value: Json | undefined): value is string | number {
  return typeof value === 'number' || (typeof value === 'string' && value !== '' && !isUrl(value));
}

function isBlank(value: Json | undefined): boolean {
  return value === null || value === '';
}
