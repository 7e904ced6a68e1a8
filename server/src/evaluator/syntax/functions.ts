import type * as t from "@babel/types";
import { memoizeByObject } from "../../util/memo.ts";
import { Callable, type Item, type Property, Shape, type Value } from "../runtime/values.ts";
import { getBoundNames, getHoistedNames } from "./node-summary.ts";
import { assignItems } from "./patterns.ts";
import type { Scope } from "./scope.ts";
import { hoistDeclarations, runStatements } from "./statements.ts";

type FunctionNode =
  t.FunctionDeclaration | t.FunctionExpression | t.ArrowFunctionExpression | t.ObjectMethod | t.ClassMethod;

const getSignature = memoizeByObject(({ params }: FunctionNode) => ({
  names: params.flatMap(getBoundNames),
  parameters: params.filter((parameter) => getBoundNames(parameter)[0] !== "this"),
}));

export function createCallable(node: FunctionNode, outer: Scope): Callable {
  const { interpreter } = outer;
  const span = outer.getSpan(node);
  /** The number of unknown conditions that led to the outermost active call. */
  let entryDepth: number | undefined;

  const invoke = (args: readonly Item[], self: Value): Value => {
    // Recursion that depends on an unknown condition would never terminate.
    if (node.generator || interpreter.depth > (entryDepth ?? Infinity)) {
      interpreter.escapeValue([self, ...args], span);
      return outer.skipNode(node);
    }
    const previousEntryDepth = entryDepth;
    entryDepth ??= interpreter.depth;
    try {
      const scope = outer.createChild();
      const { names, parameters } = getSignature(node);
      for (const name of names) scope.declare(name, undefined);
      if (node.type !== "ArrowFunctionExpression") {
        scope.declare("this", self);
        scope.declare("arguments", interpreter.createList(args, span));
      }
      assignItems(parameters, args, scope);
      return node.body.type === "BlockStatement" ? runBody(node.body, scope) : scope.evaluate(node.body);
    } finally {
      entryDepth = previousEntryDepth;
    }
  };
  return new Callable(span, invoke, () => outer.invalidateReferences(node), node.async);
}

/** Evaluates a function expression, whose name is in scope only in its body. */
export function createNamedCallable(node: t.FunctionExpression, outer: Scope): Callable {
  const scope = outer.createChild();
  const callable = createCallable(node, scope);
  if (node.id) scope.declare(node.id.name, callable);
  return callable;
}

/** Classes are not modelled. Outside strict mode, decorators are evaluated and `prototype` contains the methods. */
export function evaluateClass(node: t.Class, scope: Scope): Value {
  const { interpreter } = scope;
  if (interpreter.isStrict) return scope.skipNode(node);
  const span = scope.getSpan(node);
  for (const { expression } of node.decorators ?? []) scope.evaluate(expression);
  const createOpenObject = (properties: [string, Property][]): Value =>
    interpreter.createDictionary(new Shape(new Map(properties), span), span);
  const methods = node.body.body.flatMap((member): [string, Property][] =>
    member.type === "ClassMethod" && member.kind === "method" && !member.static && member.key.type === "Identifier"
      ? [[member.key.name, { key: scope.getSpan(member.key), value: createCallable(member, scope) }]]
      : [],
  );
  return createOpenObject([["prototype", { key: span, value: createOpenObject(methods) }]]);
}

/** Runs a function body or a file, and returns its return value. */
export function runBody(body: t.BlockStatement | t.Program, scope: Scope): Value {
  for (const name of getHoistedNames(body)) scope.declare(name, undefined);
  hoistDeclarations(body.body, scope);
  return scope.interpreter.mapLeaves(runStatements(body.body, scope), (ending) =>
    typeof ending === "object" ? ending.returned : undefined,
  );
}
