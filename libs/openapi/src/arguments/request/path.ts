import { unescape } from 'node:querystring';
import { escapePointer, invalidArguments, type Operation } from '@opgate/contracts';
import { fixedPieces, parsePathKey, type PathKey } from '../../path-key';
import { remember } from '../../remember';
import { percentEncode } from './percent';
import { DOT_SEGMENT } from './sendable';

/** An operation's path with its fixed text encoded, and the fixed pairs of its key's query. */
interface Template extends PathKey {
  /** Its `forbiddenPaths`, as the fixed pieces of each segment. */
  rivals: string[][][];
}

const templates = new WeakMap<Operation, Template>();

export function pathTemplate(operation: Operation): Template {
  return remember(templates, operation, () => makeTemplate(operation));
}

function makeTemplate({ path, forbiddenPaths = [] }: Operation): Template {
  const { segments, query } = parsePathKey(path);
  // A templated pair, as in `?id={id}`, is sent as the query parameter that it names.
  const fixed = query.split('&').filter((pair) => !/[{}]/.test(pair));
  return {
    segments: segments.map((pieces) =>
      pieces.map((piece, at) => (at % 2 ? piece : encodeLiteral(piece))),
    ),
    query: encodeLiteral(fixed.join('&')),
    rivals: forbiddenPaths.map((rival) => parsePathKey(rival).segments.map(fixedPieces)),
  };
}

function encodeLiteral(text: string): string {
  return text.replace(/[^\w.~!$&'()*+,;=:@%/-]+/g, percentEncode);
}

/** Puts encoded values, by parameter name, into an operation's path. */
export function fillPath(operation: Operation, values: ReadonlyMap<string, string>): string {
  const { segments, rivals } = pathTemplate(operation);
  let path = '';
  for (const pieces of segments) {
    let segment = pieces[0] ?? '';
    for (let at = 1; at < pieces.length; at += 2) {
      const name = pieces[at] ?? '';
      segment += (values.get(name) ?? refuse(operation, name, 'is required')) + pieces[at + 1];
    }
    // Values that are harmless alone can still meet as dots, as in `{name}.{ext}`.
    if (pieces[1] && segment.includes('.') && DOT_SEGMENT.test(segment.replace(/%2F|%5C/g, '/'))) {
      refuse(operation, pieces[1], 'must not make a "." or ".." segment of the path');
    }
    path += `/${segment}`;
  }
  if (rivals.length > 0) refuseRivalPath(operation, path);
  return path;
}

function refuseRivalPath(operation: Operation, path: string): void {
  const { segments, rivals } = pathTemplate(operation);
  const [, ...sent] = path.split('/').map((segment) => unescape(segment).toLowerCase());
  const rival = rivals.find((one) => one.every((pieces, at) => fits(sent[at] ?? '', pieces)));
  if (!rival) return;
  const [, name = ''] = segments.find((own, at) => own[1] && rival[at]?.some(Boolean)) ?? [];
  refuse(operation, name, 'would make the path of another operation');
}

/** Whether a segment has these fixed pieces, with or without values between them. */
function fits(segment: string, [first = '', ...others]: string[]): boolean {
  const last = others.at(-1);
  if (last === undefined) return segment === first;
  const hasOthers = others.every((piece) => segment.includes(piece));
  return segment.startsWith(first) && segment.endsWith(last) && hasOthers;
}

function refuse(operation: Operation, name: string, detail: string): never {
  const parameter = operation.parameters.find(
    (one) => one.location === 'path' && one.name === name,
  );
  throw invalidArguments([
    { pointer: `/parameters/${escapePointer(parameter?.key ?? name)}`, detail },
  ]);
}
