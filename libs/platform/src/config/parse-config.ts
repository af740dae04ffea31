// Not js-yaml, which reads API documents many times faster: only `yaml` tells each value's line.
import { isAlias, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import type { z } from 'zod';
import { SetupError } from '@opgate/contracts';
import { closestIssues, faultsOf, keyName, type KeyPath } from './config-faults';
import { configSchema, type Config } from './config-schema';
import { fillVariables, maskVariables } from './variables';

export interface ParseOptions {
  /** Sections that this process has no use for, so that it does not need their secrets. */
  without?: (keyof Config)[];
  environment?: NodeJS.ProcessEnv;
}

interface Fault {
  offset: number;
  message: string;
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function parseConfig(text: string, file: string, options: ParseOptions): Config {
  const lineCounter = new LineCounter();
  const failure = (faults: Fault[]): SetupError =>
    new SetupError(
      faults
        .map(({ offset, message }) => `${file}:${lineCounter.linePos(offset).line}: ${message}`)
        .join('\n'),
    );
  // Pretty errors quote the line, which may hold a secret.
  const parsing = { lineCounter, prettyErrors: false, merge: true };
  const document = parseDocument(maskVariables(text), parsing);
  const syntaxFault = misplacedAlias(document) ?? syntaxFaultOf(document);
  if (syntaxFault) throw failure([syntaxFault]);
  if (document.contents === null) throw new SetupError(`${file} is empty; it needs api.document.`);

  for (const section of options.without ?? []) if (document.has(section)) document.delete(section);
  const orphan = misplacedAlias(document);
  if (orphan) {
    const message = `this command skips ${options.without?.join(', ')}; put the anchor elsewhere`;
    throw failure([{ ...orphan, message }]);
  }
  const unset = fillInValues(document, options.environment ?? process.env);
  if (unset.length > 0) throw failure(unset);

  const result = validate(document);
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap(closestIssues).flatMap(faultsOf);
  throw failure(
    faults.map(({ path, message }) => ({
      offset: offsetOf(document, path),
      message: `${keyName(path)}: ${message}`,
    })),
  );
}

function syntaxFaultOf({ errors: [error], warnings }: Document): Fault | undefined {
  if (error?.code === 'MULTIPLE_DOCS') {
    return { offset: error.pos[0], message: 'a second YAML document starts here; keep one' };
  }
  if (error) return { offset: error.pos[0], message: `invalid YAML or JSON: ${error.message}` };
  // The library only warns of an unknown tag, and would read `!env TOKEN` as the text `TOKEN`.
  const tag = warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  const message = 'put text that starts with ! in quotes, and write a variable as ${NAME}';
  return tag && { offset: tag.pos[0], message };
}

/** The first alias with no anchor before it, which is usually a glob such as `*Email`. */
function misplacedAlias(document: Document): Fault | undefined {
  const anchors = new Set<string | undefined>();
  let fault: Fault | undefined;
  visit(document, {
    Node(_key, node) {
      if (!isAlias(node)) anchors.add(node.anchor);
      else if (!anchors.has(node.source)) {
        fault ??= {
          offset: node.range?.[0] ?? 0,
          message: 'put text that starts with * in quotes',
        };
      }
    },
  });
  return fault;
}

function fillInValues(document: Document, environment: NodeJS.ProcessEnv): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(_key, node) {
      // `007`, `1.10` and long ids keep their digits.
      const isExact = String(node.value) === node.source && Math.abs(Number(node.value)) < 2 ** 53;
      if (typeof node.value === 'number' && !isExact) node.value = node.source;
      if (typeof node.value !== 'string') return;
      node.value = fillVariables(node.value, environment, (message) =>
        faults.push({ offset: node.range?.[0] ?? 0, message }),
      );
    },
  });
  return faults;
}

/** YAML guesses each value's type. Where the schema expects another, the schema decides. */
function validate(document: Document): z.ZodSafeParseResult<Config> {
  // The file is the operator's own, and any number of tenants may share one anchor.
  const attempt = (): z.ZodSafeParseResult<Config> =>
    configSchema.safeParse(document.toJS({ maxAliasCount: -1 }), { reportInput: true });
  const first = attempt();
  if (first.success) return first;
  // Last to first, since dropping an empty list item moves those after it.
  for (const issue of first.error.issues.flatMap(closestIssues).reverse()) {
    const node = document.getIn(issue.path, true);
    if (issue.code !== 'invalid_type' || !isScalar(node)) continue;
    const text = node.toString();
    if (node.value === null) document.deleteIn(issue.path);
    else if (issue.expected === 'string') node.value = node.source;
    else if (NUMBER.test(text)) node.value = Number(text);
    else if (text === 'true' || text === 'false') node.value = text === 'true';
  }
  return attempt();
}

/** Where a key is written or, for a missing one, where its section starts. */
function offsetOf(document: Document, path: KeyPath): number {
  const node = document.getIn(path, true);
  if (isNode(node)) return node.range?.[0] ?? 0;
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}
