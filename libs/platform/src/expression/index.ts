import { compile } from '@jmespath-community/jmespath';
import { LRUCache } from 'lru-cache';
import type { Json } from '@opgate/contracts';
import { checkTree } from './check-tree';
import { evaluate, type Node } from './interpreter';

const MAX_EXPRESSION_LENGTH = 4096;

const trees = new LRUCache<string, Node>({
  max: 500,
  memoMethod(expression) {
    const tree = compile(expression);
    checkTree(tree);
    return tree;
  },
});

/** Compiles JMESPath to a function whose time, memory and output are bounded. Both may throw. */
export function compileExpression(expression: string): (data: Json) => Json {
  if (expression.length > MAX_EXPRESSION_LENGTH) {
    throw new Error(`the expression is longer than ${MAX_EXPRESSION_LENGTH} characters`);
  }
  const tree = trees.memo(expression);
  return (data) => evaluate(tree, data);
}
