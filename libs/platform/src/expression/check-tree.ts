import { TreeInterpreter, TYPE_EXPREF } from '@jmespath-community/jmespath';
import { isJsonObject } from '@opgate/contracts';
import { FUNCTIONS } from './functions';
import type { Node } from './interpreter';

/** Refuses what the library's parser lets by, and what no data could make right. */
export function checkTree(node: Node, variables: string[] = []): void {
  switch (node.type) {
    case 'Literal':
      return;
    case 'Function':
      return argumentsOf(node).forEach((argument) => checkTree(argument, variables));
    case 'LetExpression':
      for (const { variable, reference } of node.bindings) {
        if (!variable) throw new Error('write let as in: let $name = value in …');
        checkTree(reference, variables);
      }
      return checkTree(node.expression, [...variables, ...node.bindings.map((b) => b.variable)]);
    case 'Binding':
      // The library would take `[?state = 'open']` as true of every item.
      throw new Error('= compares nothing; write ==');
    case 'ExpressionReference':
      throw new Error('& belongs only before the key of a function such as sort_by(); "and" is &&');
    case 'Variable':
      if (!variables.includes(node.name)) throw new Error(`no let defines $${node.name}`);
      return;
    case 'Slice':
      if (node.step === 0) throw new Error("a slice's step cannot be 0");
      return;
    default:
      for (const child of Object.values(node).flat()) {
        if (isJsonObject(child)) checkTree(child as unknown as Node, variables);
      }
  }
}

/** A call's arguments, each without its `&`, if they suit the function. */
function argumentsOf({ name, children }: Node & { type: 'Function' }): Node[] {
  const signature = FUNCTIONS.has(name) && TreeInterpreter.runtime._functionTable[name]?._signature;
  if (!signature) {
    throw new Error(`there is no function ${name}(); use one of ${[...FUNCTIONS].join(', ')}`);
  }
  const least = signature.filter(({ optional }) => !optional).length;
  const most = signature.at(-1)?.variadic ? Infinity : signature.length;
  if (children.length < least || children.length > most) {
    const range = least === most ? least : `${least} or ${most === Infinity ? 'more' : most}`;
    throw new Error(`${name}() takes ${range} argument(s), not ${children.length}`);
  }
  return children.map((child, at) => {
    if (!signature[at]?.types.includes(TYPE_EXPREF)) return child;
    if (child.type === 'ExpressionReference') return child.child;
    throw new Error(`argument ${at + 1} of ${name}() must start with &, as in &name`);
  });
}
