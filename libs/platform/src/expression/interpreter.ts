import { TreeInterpreter, type compile } from '@jmespath-community/jmespath';
import { isJsonObject, type Json } from '@opgate/contracts';
import { callFunction } from './functions';
import { resetSteps, spend, spendOnWhole, widthOf } from './steps';

export type Node = ReturnType<typeof compile>;
type Interpreter = typeof TreeInterpreter;

const literal = (value: Json): Node => ({ type: 'Literal', value });

/** The library's interpreter, made to pay for its work and put right where it is wrong. */
class MeteredInterpreter extends (TreeInterpreter.constructor as new () => Interpreter) {
  /** Kept here because the library's own scopes do not reach into a function's `&` argument. */
  private variables: ReadonlyMap<string, Json> = new Map();

  override visit(node: Node, value: Json): Json {
    const result = this.evaluate(node, value) as Json;
    spend(1 + widthOf(result));
    return result;
  }

  private evaluate(node: Node, value: Json): unknown {
    switch (node.type) {
      case 'Field':
        return isJsonObject(value) && Object.hasOwn(value, node.name) ? value[node.name] : null;
      case 'MultiSelectHash':
        return Object.fromEntries(
          node.children.map((child) => [child.name, this.visit(child.value, value)]),
        );
      case 'LetExpression':
        return this.withVariables(node, value);
      case 'Variable':
        return this.variables.get(node.name);
      case 'Flatten':
        return flattened(this.visit(node.child, value));
      case 'Slice':
        if (typeof value !== 'string') return super.visit(node, value);
        spend(value.length);
        // The library counts a string's length in UTF-16 units, and then slices its characters.
        return (super.visit(node, [...value]) as string[]).join('');
      case 'Comparator':
        return this.compare(node, this.side(node.left, value), this.side(node.right, value));
      case 'Function':
        return callFunction(
          node.name,
          node.children.map((child) => this.visit(child, value)),
          (name, operands) => this.runtime.callFunction(name, operands),
        );
      default:
        return super.visit(node, value);
    }
  }

  private withVariables(node: Node & { type: 'LetExpression' }, value: Json): Json {
    const outer = this.variables;
    const own = node.bindings.map(
      ({ variable, reference }) => [variable, this.visit(reference, value)] as const,
    );
    spend(outer.size);
    this.variables = new Map([...outer, ...own]);
    try {
      return this.visit(node.expression, value);
    } finally {
      this.variables = outer;
    }
  }

  /** In `active == true`, JMESPath reads a field named `true`. Nobody who writes it means that. */
  private side(node: Node, value: Json): Json {
    const result = this.visit(node, value);
    spendOnWhole(result);
    const isBoolean = node.type === 'Field' && (node.name === 'true' || node.name === 'false');
    return result ?? (isBoolean ? node.name === 'true' : null);
  }

  /** Strings are ordered, as in the reference implementation: that is how dates are filtered. */
  private compare(node: Node & { type: 'Comparator' }, left: Json, right: Json): unknown {
    if (typeof left === 'string' && typeof right === 'string') {
      return this.compare(node, Number(left > right), Number(left < right));
    }
    return super.visit({ ...node, left: literal(left), right: literal(right) }, null);
  }
}

function flattened(list: Json): Json {
  if (!Array.isArray(list)) return null;
  for (const item of list) if (Array.isArray(item)) spend(item.length);
  return list.flat();
}

const interpreter = new MeteredInterpreter();

/** Evaluates a checked tree within the limit on steps, which covers writing the result too. */
export function evaluate(tree: Node, data: Json): Json {
  resetSteps();
  const result = interpreter.search(tree, data);
  spendOnWhole(result);
  return result;
}
