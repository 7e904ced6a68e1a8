import type { MemberExpression, Node, ObjectMethod, ObjectProperty, OptionalMemberExpression } from "@babel/types";
import { EvaluationAborted } from "../runtime/branching-state.ts";
import {
  getComputedMember,
  getItemAt,
  iterateItems,
  omitProperties,
  setMember,
  toPropertyName,
  withShape,
} from "../runtime/members.ts";
import { applyFallback } from "../runtime/operators.ts";
import { createText, Gap, type Item, Unknown, type Value } from "../runtime/values.ts";
import type { Scope } from "./scope.ts";

/** The key of `a.b`, `a[b]`, `{b: c}` or `{[b]: c}`. */
export function evaluateKey(
  node: MemberExpression | OptionalMemberExpression | ObjectProperty | ObjectMethod,
  scope: Scope,
): Value {
  const key = "key" in node ? node.key : node.property;
  return key.type === "Identifier" && !node.computed ? createText(scope.getSpan(key), key.name) : scope.evaluate(key);
}

const CAST_TYPES = new Set([
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSInstantiationExpression",
  "TSTypeAssertion",
]);

/** The expression inside TypeScript's casts. */
export const unwrapCasts = (node: Node): Node =>
  CAST_TYPES.has(node.type) ? unwrapCasts((node as Node & { expression: Node }).expression) : node;

/** Returns a readable and writable reference, whose object and key are evaluated only once. */
export function evaluateReference(sourceNode: Node, scope: Scope): { read(): Value; write(value: Value): void } {
  const [node, span] = [unwrapCasts(sourceNode), scope.getSpan(sourceNode)];
  if (node.type !== "MemberExpression")
    return { read: () => scope.evaluate(node), write: (value) => assignPattern(node, value, scope) };
  const [object, key] = [scope.evaluate(node.object), evaluateKey(node, scope)];
  return {
    read: () => getComputedMember(scope.interpreter, object, key, span),
    write: (value) => setMember(scope.interpreter, object, key, value, span),
  };
}

/** Assigns `value` to a variable, a property, or the targets of a destructuring pattern. */
export function assignPattern(target: Node, value: Value, scope: Scope): void {
  const { interpreter } = scope;
  const [node, span] = [unwrapCasts(target), scope.getSpan(target)];
  if (node.type === "Identifier") scope.assignVariable(node.name, value, span);
  else if (node.type === "MemberExpression") evaluateReference(node, scope).write(value);
  else if (node.type === "AssignmentPattern") {
    const valueOrDefault = applyFallback(
      interpreter,
      value,
      span,
      () => scope.evaluate(node.right),
      (candidate) => candidate === undefined,
    );
    assignPattern(node.left, valueOrDefault, scope);
  } else if (node.type === "ArrayPattern")
    iterateItems(interpreter, value, span, (items) => assignItems(node.elements, items, scope));
  else if (node.type === "ObjectPattern") {
    const keys: Value[] = [];
    for (const part of node.properties) {
      if (part.type === "RestElement")
        assignPattern(part.argument, evaluateObjectRest(value, keys, scope, part), scope);
      else {
        keys.push(evaluateKey(part, scope));
        assignPattern(part.value, getComputedMember(interpreter, value, keys.at(-1), scope.getSpan(part)), scope);
      }
    }
  } else throw new EvaluationAborted();
}

function evaluateObjectRest(object: Value, keys: readonly Value[], scope: Scope, node: Node): Value {
  const { interpreter } = scope;
  const span = scope.getSpan(node);
  return interpreter.mapCombinations(keys, (leaves): Value => {
    const names = leaves.map(toPropertyName);
    if (!names.every((name) => name !== undefined)) return new Unknown(span);
    return interpreter.createDictionary(
      withShape(interpreter, object, span, (shape) => omitProperties(shape, names)),
      span,
    );
  });
}

/** Assigns to the elements of an array pattern, or to a function's parameters. */
export function assignItems(targets: readonly (Node | null)[], items: readonly Item[], scope: Scope): void {
  const { interpreter } = scope;
  for (const [index, target] of targets.entries()) {
    if (!target) continue;
    const span = scope.getSpan(target);
    if (target.type !== "RestElement") assignPattern(target, getItemAt(interpreter, items, index, span), scope);
    else if (items.slice(0, index).some((item) => item instanceof Gap))
      assignPattern(target.argument, getItemAt(interpreter, items, index, span), scope);
    else assignPattern(target.argument, interpreter.createList(items.slice(index), span), scope);
  }
}
