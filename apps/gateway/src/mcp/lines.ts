import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

const NEWLINE = 0x0a;
const utf8 = new TextDecoder();

/**
 * Passes on each line of a stream, and `undefined` for one over the limit. `readline` has no limit,
 * and also ends a line at characters that JSON may hold: CR and, in newer Node, U+2028.
 */
export async function readLines(
  input: Readable,
  maxBytes: number,
  onLine: (line: string | undefined) => void,
): Promise<void> {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size <= maxBytes) parts.push(part);
  };
  const endLine = (): void => {
    const line = size > maxBytes ? undefined : utf8.decode(Buffer.concat(parts));
    parts = [];
    size = 0;
    onLine(line);
  };

  input.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) !== -1; start = end + 1) {
      add(chunk.subarray(start, end));
      endLine();
    }
    if (start < chunk.length) add(chunk.subarray(start));
  });
  // An input that breaks has ended too.
  await finished(input, { writable: false }).catch(() => undefined);
  if (size > 0) endLine();
}
