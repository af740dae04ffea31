import { randomInt } from 'node:crypto';
import { decodeTime, encodeTime, monotonicFactory } from 'ulid';

const nextUlid = monotonicFactory(() => randomInt(256) / 256);

/** A lower-case ULID: unique and sorted by time, but guessable, so never a secret. */
export function newId(): string {
  return nextUlid().toLowerCase();
}

export function newRequestId(): string {
  return `req_${newId()}`;
}

export function timeOfId(id: string): Date {
  return new Date(decodeTime(id.toUpperCase()));
}

/** Sorts before every id made at this time or later, and after every earlier one. */
export function firstIdAt(time: Date): string {
  return encodeTime(Math.max(0, time.getTime())).toLowerCase();
}
