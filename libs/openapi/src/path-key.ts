/** A key of `paths`, taken apart. Some documents put a query or a fragment in it. */
export interface PathKey {
  /** Each segment's pieces: fixed text at even indexes, parameter names at odd ones. */
  segments: string[][];
  query: string;
}

export function parsePathKey(key: string): PathKey {
  const [, path = '', query = ''] = /^\/?([^?#]*)\??([^#]*)/.exec(key) ?? [];
  return { segments: path.split('/').map((segment) => segment.split(/\{([^{}]+)\}/)), query };
}

/** A segment's fixed text, in lower case since many routers ignore case. */
export function fixedPieces(pieces: string[]): string[] {
  return pieces.filter((_, at) => at % 2 === 0).map((piece) => piece.toLowerCase());
}
