import { escapePointer, isJsonObject, type Json, type JsonObject } from '@opgate/contracts';

/** A cut is never made at a pointer longer than this, so a result has room to name it. */
export const MAX_POINTER_BYTES = 1024;
/** Members of an object up to this size come first, and are never split. */
const SMALL_BYTES = 2048;
/** The most that one UTF-16 unit takes in JSON: `\u0000`. */
const MAX_CHARACTER_BYTES = 6;
/**
 * Writing an item is quicker than measuring it, but is wasted if the item must then be split.
 * Only so many lists inside one another take that chance, which keeps the whole linear.
 */
const EAGER_LISTS = 2;
/** Items of a few bytes are written this many at a time. */
const RUN_LENGTH = 32;
/** Text that JSON writes as it is, at one byte a character. */
const PLAIN_TEXT = /^[ !#-[\]-~]*$/;

/** One part of a value. It has the shape of the whole: a list stays a list. */
export interface Slice {
  json: string;
  bytes: number;
  /** Where the next slice goes on. Absent on the last. */
  cut?: Cut;
}

export interface Cut {
  /** The innermost list, object or string that is incomplete, as a pointer into the whole. */
  pointer: string;
  /** How many of its items, members or characters are still to come. */
  remaining: number;
}

/** A list, object or string that is being written. */
interface Frame extends Cut {
  /** What starts it again on a new slice, its key included. */
  opener: string;
  closer: string;
  isEmptyOnSlice: boolean;
}

class PointerTooLong extends Error {}

/**
 * Cuts a value into slices of at most `limit` bytes (8 KB or more), in time linear in its size.
 * Undefined if the value's keys are too long, or too deeply nested, to be repeated on each slice.
 */
export function cut(value: Json, limit: number): Slice[] | undefined {
  try {
    return new Cutter(limit).cut(value);
  } catch (error) {
    if (error instanceof PointerTooLong) return undefined;
    throw error;
  }
}

function jsonBytes(scalar: Json): number {
  if (typeof scalar === 'string' && PLAIN_TEXT.test(scalar)) return scalar.length + 2;
  return Buffer.byteLength(JSON.stringify(scalar));
}

class Cutter {
  private readonly slices: Slice[] = [];
  private readonly frames: Frame[] = [];
  private readonly largeSizes = new Map<Json, number>();
  private text = '';
  /** The slice's size, counting the closers that it still needs. */
  private used = 0;
  /** What the open frames take on a new slice. */
  private overhead = 0;
  private openLists = 0;

  constructor(private readonly limit: number) {}

  cut(value: Json): Slice[] {
    if (value === null || typeof value === 'number' || typeof value === 'boolean') {
      return [{ json: JSON.stringify(value), bytes: jsonBytes(value) }];
    }
    this.split('', value, '');
    return [...this.slices, { json: this.text, bytes: this.used }];
  }

  /** Exact up to the limit. Past it the size no longer matters, so the counting stops. */
  private sizeOf(value: Json): number {
    if (typeof value === 'string' && value.length > this.limit) return value.length;
    if (typeof value !== 'object' || value === null) return jsonBytes(value);
    let size = this.largeSizes.get(value);
    if (size !== undefined) return size;
    size = 1;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const labelSize = typeof key === 'string' ? jsonBytes(key) + 1 : 0;
      size += labelSize + this.sizeOf((value as JsonObject)[key] as Json) + 1;
      if (size > this.limit) break;
    }
    if (size > SMALL_BYTES) this.largeSizes.set(value, size);
    return Math.max(size, 2);
  }

  private split(label: string, value: Json, pointer: string): void {
    if (jsonBytes(pointer) > MAX_POINTER_BYTES) throw new PointerTooLong();
    if (Array.isArray(value)) {
      this.addItems(this.open(`${label}[`, ']', pointer, value.length), value);
    } else if (isJsonObject(value)) {
      const keys = Object.keys(value);
      this.addMembers(this.open(`${label}{`, '}', pointer, keys.length), value, keys);
    } else if (typeof value === 'string') {
      this.addText(this.open(`${label}"`, '"', pointer, value.length), value);
    } else {
      // Only its key can make a number or a boolean too large.
      throw new PointerTooLong();
    }
    this.close();
  }

  /** Small members come first, so that totals and cursors show beside the start of their list. */
  private addMembers(frame: Frame, object: JsonObject, keys: string[]): void {
    const large: string[] = [];
    for (const key of keys) {
      const value = object[key] as Json;
      if (this.sizeOf(value) > SMALL_BYTES) large.push(key);
      else this.add(frame, key, value, JSON.stringify(value));
    }
    for (const key of large) this.add(frame, key, object[key] as Json);
  }

  private addItems(frame: Frame, list: Json[]): void {
    const isEager = ++this.openLists <= EAGER_LISTS;
    let areSmall = false;
    for (let start = 0; start < list.length; start += RUN_LENGTH) {
      const run = list.slice(start, start + RUN_LENGTH);
      const json: string | undefined = areSmall ? JSON.stringify(run).slice(1, -1) : undefined;
      areSmall = json !== undefined && this.addRun(frame, json, run.length);
      if (areSmall) continue;
      run.forEach((item, at) => {
        const text = isEager ? JSON.stringify(item) : undefined;
        areSmall = text !== undefined && text.length * RUN_LENGTH * 4 < this.limit;
        this.add(frame, start + at, item, text);
      });
    }
    this.openLists--;
  }

  /** Adds items that follow others on the slice, if all of them fit, and answers whether they did. */
  private addRun(frame: Frame, json: string, count: number): boolean {
    const size = Buffer.byteLength(json) + 1;
    if (this.used + size > this.limit) return false;
    this.write(`,${json}`, size);
    frame.remaining -= count;
    return true;
  }

  private add(parent: Frame, key: string | number, value: Json, json?: string): void {
    const isItem = typeof key === 'number';
    const label = isItem ? '' : `${JSON.stringify(key)}:`;
    const labelSize = isItem ? 0 : Buffer.byteLength(label);
    const size = labelSize + (json ? Buffer.byteLength(json) : this.sizeOf(value));
    let isWhole = true;
    if (this.used + size + 1 > this.limit) {
      const isLongList = !isItem && Array.isArray(value) && size > SMALL_BYTES;
      isWhole = !isLongList && this.overhead + size <= this.limit;
      // An item too large for any slice starts its own, so that the items before it stay whole.
      const hasRoom = this.used + labelSize + SMALL_BYTES <= this.limit;
      if (isWhole || !hasRoom || (isItem && !parent.isEmptyOnSlice)) this.startSlice();
    }
    if (!parent.isEmptyOnSlice) this.write(',', 1);
    parent.isEmptyOnSlice = false;
    if (isWhole) this.write(label + (json ?? JSON.stringify(value)), size);
    else this.split(label, value, `${parent.pointer}/${escapePointer(String(key))}`);
    parent.remaining--;
  }

  private addText(frame: Frame, text: string): void {
    while (frame.remaining > 0) {
      if (this.limit - this.used < 8 * MAX_CHARACTER_BYTES) this.startSlice();
      const start = text.length - frame.remaining;
      let end = start + Math.floor((this.limit - this.used) / MAX_CHARACTER_BYTES);
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--;
      const piece = text.slice(start, end);
      const escaped = JSON.stringify(piece).slice(1, -1);
      this.write(escaped, Buffer.byteLength(escaped));
      frame.remaining -= piece.length;
    }
  }

  private open(opener: string, closer: string, pointer: string, remaining: number): Frame {
    const frame = { opener, closer, pointer, remaining, isEmptyOnSlice: true };
    const size = Buffer.byteLength(opener) + closer.length;
    this.frames.push(frame);
    this.write(opener, size);
    this.overhead += size;
    return frame;
  }

  private close(): void {
    const { opener, closer } = this.frames.pop() as Frame;
    this.text += closer;
    this.overhead -= Buffer.byteLength(opener) + closer.length;
  }

  private write(text: string, size: number): void {
    this.text += text;
    this.used += size;
  }

  private startSlice(): void {
    const innermost = this.frames.at(-1) as Frame;
    const { pointer, remaining } = innermost;
    const json = this.frames.reduceRight((text, frame) => text + frame.closer, this.text);
    this.slices.push({ json, bytes: this.used, cut: { pointer, remaining } });
    this.text = this.frames.map((frame) => frame.opener).join('');
    this.used = this.overhead;
    innermost.isEmptyOnSlice = true;
  }
}
