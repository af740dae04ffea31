import { unescape } from 'node:querystring';
import {
  isJsonObject,
  SetupError,
  splitPointer,
  type ApiSettings,
  type Json,
  type JsonObject,
} from '@opgate/contracts';
import { DOCUMENT_LIMITS, MAX_BYTES } from '../limits';
import type { Report } from '../problems';
import { objectOf, textOf } from '../values';
import { nameOf } from './location';
import { parseFile, type ParsedFile } from './parse';
import { decode } from './read';
import { readReferenced } from './referenced-file';
import type { DocumentSource } from './source';

export type Dialect = 'swagger' | '3.0' | '3.1+';

/** The key of the main file, whose own references start with `#`. */
const MAIN = '';
/** Keeps a long chain of references off the stack. Callers follow the rest of it themselves. */
const MAX_HOPS = 64;

/** A parsed document with the files it refers to. Its references can be followed from anywhere. */
export class Document {
  readonly root: JsonObject;
  readonly dialect: Dialect;
  /** By URL, each referenced file's hash, or null where it could not be read. */
  readonly hashes = new Map<string, string | null>();
  /** By URL, each file, or why it is missing. */
  private readonly files = new Map<string, ParsedFile | string>();
  private readonly found = new Map<string, Json | undefined>();

  private constructor(
    readonly location: URL,
    private readonly main: ParsedFile,
  ) {
    this.root = objectOf(main.value);
    this.dialect = dialectOf(this.root, location);
    this.files.set(MAIN, main);
  }

  static async open(source: DocumentSource, settings: ApiSettings['api']): Promise<Document> {
    const location = new URL(source.location);
    const document = new Document(location, await parseFile(source.text, location));
    await document.loadReferencedFiles(settings, MAX_BYTES - source.text.length);
    return document;
  }

  /** What a reference names, if anything. An object that is only a reference stands for its target. */
  find(ref: string, hops = 0): Json | undefined {
    if (!this.found.has(ref) && hops < MAX_HOPS) {
      // Set first, so that a reference that leads back to itself finds nothing and stops.
      this.found.set(ref, undefined);
      this.found.set(ref, this.lookUp(ref, hops + 1));
    }
    return this.found.get(ref);
  }

  /** Throws if the file is there but cannot be parsed: that is as fatal as in the main file. */
  whyUnresolved(ref: string): string {
    const [href] = splitRef(ref);
    const file = this.files.get(href);
    if (typeof file === 'string' && this.hashes.get(href)) throw new SetupError(file);
    const shown = ref.replace(new URL('.', this.location).href, '');
    return `$ref "${shown}" ${typeof file === 'string' ? `was not followed. ${file}` : 'names nothing.'}`;
  }

  /** The object itself, or the one that its chain of references ends in. */
  follow(value: Json | undefined, report?: Report): JsonObject | undefined {
    const seen = new Set<string>();
    let current = value;
    while (isJsonObject(current) && typeof current.$ref === 'string') {
      const { $ref, ...siblings } = current;
      const target = seen.has($ref) ? undefined : this.find($ref);
      if (!isJsonObject(target)) {
        report?.('unresolved_ref', this.whyUnresolved($ref));
        return undefined;
      }
      seen.add($ref);
      current = { ...target, ...siblings };
    }
    return isJsonObject(current) ? current : undefined;
  }

  private lookUp(ref: string, hops: number): Json | undefined {
    const [href, fragment] = splitRef(ref);
    const file = this.files.get(href);
    if (typeof file !== 'object') return this.main.named.get(ref);
    if (fragment && !fragment.startsWith('/')) return file.named.get(`#${fragment}`);
    const through = (value: Json | undefined): Json | undefined =>
      isAlias(value) ? (this.find(value.$ref, hops) ?? value) : value;
    let value = through(file.value);
    for (const name of splitPointer(unescape(fragment))) {
      if (typeof value !== 'object' || !value || !Object.hasOwn(value, name)) return undefined;
      value = through((value as JsonObject)[name]);
    }
    return value;
  }

  private async loadReferencedFiles(settings: ApiSettings['api'], room: number): Promise<void> {
    // A set's iterator also visits what is added on the way.
    const wanted = new Set(this.makeAbsolute(this.main, this.location));
    for (const href of wanted) {
      try {
        this.hashes.set(href, null);
        const content = await readReferenced(new URL(href), this.location, settings);
        this.hashes.set(href, content.hash);
        room -= content.bytes.length;
        const file = await parseFile(decode(content), content.location);
        this.files.set(href, file);
        for (const next of this.makeAbsolute(file, new URL(href))) wanted.add(next);
      } catch (error) {
        if (!(error instanceof SetupError)) throw error;
        this.files.set(href, error.message);
      }
      if (room < 0 || wanted.size > DOCUMENT_LIMITS.files) {
        const { files, megabytes } = DOCUMENT_LIMITS;
        throw new SetupError(
          `${nameOf(this.location)} refers to more than the limit of ${files} files or ${megabytes} MB.`,
        );
      }
    }
  }

  /** In a schema that brings its own `$defs`, `#/$defs/Name` starts at that schema, not at the file. */
  private nameLocalDefinition(ref: string, defs: JsonObject): string | undefined {
    const name = /^#\/\$defs\/([^/]+)$/.exec(ref)?.[1];
    const target = name && Object.hasOwn(defs, name) ? defs[name] : undefined;
    if (!isJsonObject(target)) return undefined;
    const id = `local-${this.main.named.size}${ref}`;
    this.main.named.set(id, target);
    return id;
  }

  /** Since 3.2, a document may give the URI by which references name it, wherever it lies. */
  private isSelf(path: string): boolean {
    const self = textOf(this.root.$self);
    return path !== '' && URL.canParse(path, self) && new URL(path, self).href === self;
  }

  /** Makes a file's references mean the same anywhere, and returns the other files they name. */
  private makeAbsolute(file: ParsedFile, base: URL): string[] {
    const others: string[] = [];
    const absolute = (ref: string): string => {
      const [path, fragment] = splitRef(ref);
      if (file === this.main && (path === '' || file.named.has(ref))) return ref;
      if (!URL.canParse(path, base.href)) return ref;
      const { href } = new URL(path, base);
      if (href === this.location.href || this.isSelf(path)) return `${MAIN}#${fragment}`;
      others.push(href);
      return `${href}#${fragment}`;
    };
    for (const [referrer, defs] of file.referrers) {
      const ref = textOf(referrer.$ref);
      referrer.$ref = this.nameLocalDefinition(ref, defs) ?? absolute(ref);
    }
    for (const mapping of file.mappings) {
      for (const [tag, target] of Object.entries(mapping)) {
        if (!isSchemaName(textOf(target))) mapping[tag] = absolute(textOf(target));
      }
    }
    return others;
  }
}

export function splitRef(ref: string): [file: string, fragment: string] {
  const hash = ref.indexOf('#');
  return hash < 0 ? [ref, ''] : [ref.slice(0, hash), ref.slice(hash + 1)];
}

/** A discriminator's mapping may give a declared schema's name in place of a reference. */
export function isSchemaName(target: string): boolean {
  return !/[/#]|\.(?:json|ya?ml)$/.test(target);
}

function isAlias(value: Json | undefined): value is { $ref: string } {
  return isJsonObject(value) && typeof value.$ref === 'string' && Object.keys(value).length === 1;
}

function dialectOf(root: JsonObject, location: URL): Dialect {
  const version = textOf(root.openapi ?? root.swagger).trim();
  if (/^2(\.|$)/.test(version)) return 'swagger';
  if (/^3(\.0|$)/.test(version)) return '3.0';
  if (/^3\.\d/.test(version)) return '3.1+';
  const found = version ? `its version is ${version}` : 'it has no "openapi" or "swagger" field';
  throw new SetupError(`${nameOf(location)}:1: not a Swagger 2 or OpenAPI 3 document: ${found}.`);
}
