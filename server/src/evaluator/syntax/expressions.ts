import type * as t from "@babel/types";
import { type CallSite, callConstructor, callFunction, callMethod } from "../builtins/dispatch.ts";
import { EvaluationAborted } from "../runtime/branching-state.ts";
import { awaitValue } from "../runtime/calls.ts";
import { getComputedMember, getItemAt, omitProperties, toPropertyName, updateShape } from "../runtime/members.ts";
import {
  applyFallback,
  branchOnTruthiness,
  evaluateBinaryOperator,
  evaluateTypeof,
  negateValue,
} from "../runtime/operators.ts";
import { findStaticText } from "../runtime/text.ts";
import { createPromise, Dictionary, isNullish, Unknown, type Value } from "../runtime/values.ts";
import { createCallable, createNamedCallable, evaluateClass } from "./functions.ts";
import { evaluateJsxElement } from "./jsx.ts";
import {
  evaluateItems,
  evaluateObjectLiteral,
  evaluateStringLiteral,
  evaluateTemplateElement,
  evaluateTemplateLiteral,
} from "./literals.ts";
import { evaluateKey, evaluateReference, unwrapCasts } from "./patterns.ts";
import type { Scope } from "./scope.ts";

type MemberNode = t.MemberExpression | t.OptionalMemberExpression;
type CallNode = t.CallExpression | t.OptionalCallExpression;

const isMember = (node: t.Node): node is MemberNode =>
  node.type === "MemberExpression" || node.type === "OptionalMemberExpression";

export function evaluateExpression(sourceNode: t.Node, scope: Scope, isAwaited = false): Value {
  const { interpreter } = scope;
  const node = unwrapCasts(sourceNode);
  const span = scope.getSpan(node);
  interpreter.spendSteps();
  switch (node.type) {
    case "StringLiteral":
      return evaluateStringLiteral(node, scope);
    case "TemplateLiteral":
      return evaluateTemplateLiteral(node, scope);
    case "NumericLiteral":
    case "BooleanLiteral":
      return node.value;
    case "NullLiteral":
      return null;
    case "RegExpLiteral":
      return new Unknown(span, { pattern: { source: node.pattern, flags: node.flags } });
    case "ArrayExpression":
      return interpreter.createList(evaluateItems(node, node.elements, scope), span);
    case "ObjectExpression":
      return evaluateObjectLiteral(node, scope);
    case "JSXElement":
    case "JSXFragment":
      return evaluateJsxElement(node, scope);
    case "Identifier":
      return scope.readVariable(node.name, span);
    case "ThisExpression":
      return scope.readVariable("this", span);
    case "MetaProperty":
      return new Unknown(span, { name: { path: `${node.meta.name}.${node.property.name}` } });
    case "FunctionExpression":
      return createNamedCallable(node, scope);
    case "FunctionDeclaration":
    case "ArrowFunctionExpression":
    case "ObjectMethod":
      return createCallable(node, scope);
    case "ClassDeclaration":
    case "ClassExpression":
      return evaluateClass(node, scope);
    case "MemberExpression":
    case "OptionalMemberExpression":
    case "CallExpression":
    case "OptionalCallExpression":
      return evaluateChainLink(node, scope, (value) => value, isAwaited);
    case "NewExpression": {
      const callee = evaluateExpression(node.callee, scope);
      return interpreter.mapLeaves(evaluateItems(node, node.arguments, scope), (args) =>
        callConstructor({ interpreter, args, span }, callee),
      );
    }
    case "TaggedTemplateExpression": {
      const tag = evaluateExpression(node.tag, scope);
      const strings = interpreter.createList(
        node.quasi.quasis.map((quasi) => evaluateTemplateElement(quasi, scope)),
        span,
      );
      return callFunction(
        {
          interpreter,
          args: [strings, ...node.quasi.expressions.map((part) => evaluateExpression(part, scope))],
          span,
        },
        tag,
      );
    }
    case "AwaitExpression":
      return awaitValue(interpreter, evaluateExpression(node.argument, scope, true));
    case "SequenceExpression":
      return node.expressions.map((part) => evaluateExpression(part, scope)).at(-1);
    case "ConditionalExpression":
      return branchOnTruthiness(interpreter, evaluateExpression(node.test, scope), scope.getSpan(node.test), (isTrue) =>
        evaluateExpression(isTrue ? node.consequent : node.alternate, scope),
      );
    case "LogicalExpression":
      return evaluateLogical(
        node.operator,
        node.left,
        evaluateExpression(node.left, scope),
        () => evaluateExpression(node.right, scope),
        scope,
      );
    case "BinaryExpression":
      return evaluateBinaryOperator(
        interpreter,
        node.operator,
        evaluateExpression(node.left, scope),
        evaluateExpression(node.right, scope),
        span,
      );
    case "UnaryExpression":
      return evaluateUnary(node, scope);
    case "UpdateExpression": {
      const target = evaluateReference(node.argument, scope);
      const oldValue = evaluateBinaryOperator(interpreter, "*", target.read(), 1, span);
      const newValue = evaluateBinaryOperator(interpreter, node.operator.charAt(0), oldValue, 1, span);
      target.write(newValue);
      return node.prefix ? newValue : oldValue;
    }
    case "AssignmentExpression":
      return evaluateAssignment(node, scope);
    default:
      return scope.skipNode(node);
  }
}

function evaluateLogical(operator: string, node: t.Node, left: Value, right: () => Value, scope: Scope): Value {
  const span = scope.getSpan(node);
  if (operator === "??") return applyFallback(scope.interpreter, left, span, right);
  return branchOnTruthiness(scope.interpreter, left, span, (isTrue, leaf) =>
    isTrue === (operator === "&&") ? right() : leaf,
  );
}

function evaluateUnary(node: t.UnaryExpression, scope: Scope): Value {
  const { interpreter } = scope;
  const { operator, argument } = node;
  const span = scope.getSpan(node);
  if (operator === "delete")
    return argument.type === "MemberExpression" ? evaluateDelete(argument, scope) : scope.skipNode(node);
  const value = evaluateExpression(argument, scope);
  if (operator === "!") return negateValue(interpreter, value, scope.getSpan(argument));
  if (operator === "typeof") return evaluateTypeof(interpreter, value, span);
  if (operator === "void") return undefined;
  return operator === "~"
    ? new Unknown(span)
    : evaluateBinaryOperator(interpreter, "*", value, operator === "-" ? -1 : 1, span);
}

function evaluateDelete(node: t.MemberExpression, scope: Scope): Value {
  const { interpreter } = scope;
  return interpreter.mapCombinations(
    [evaluateExpression(node.object, scope), evaluateKey(node, scope)],
    ([object, key]) => {
      const name = toPropertyName(key);
      if (object instanceof Dictionary && name !== undefined)
        updateShape(interpreter, object, (shape) => omitProperties(shape, [name]));
      else interpreter.escapeValue(object, scope.getSpan(node));
      return true;
    },
  );
}

function evaluateAssignment(node: t.AssignmentExpression, scope: Scope): Value {
  const target = evaluateReference(node.left, scope);
  const operator = node.operator.slice(0, -1);
  const storeValue = (value: Value): Value => {
    target.write(value);
    return value;
  };
  const right = (): Value => evaluateExpression(node.right, scope);
  if (!operator) return storeValue(right());
  if (/^(?:&&|\|\||\?\?)$/.test(operator))
    return evaluateLogical(operator, node.left, target.read(), () => storeValue(right()), scope);
  return storeValue(evaluateBinaryOperator(scope.interpreter, operator, target.read(), right(), scope.getSpan(node)));
}

const isOptionalLink = (link: MemberNode | CallNode): boolean => "optional" in link && link.optional === true;

/** Evaluates a link of a chain such as `a?.b.c()` and passes its value to `next`, unless a `?.` short-circuits. */
function evaluateChainLink(
  node: MemberNode | CallNode,
  scope: Scope,
  next: (value: Value) => Value,
  isAwaited = false,
): Value {
  const { interpreter } = scope;
  const span = scope.getSpan(node);
  if (isMember(node))
    return evaluateLinkTarget(node, node.object, scope, (object) =>
      next(getComputedMember(interpreter, object, evaluateKey(node, scope), span)),
    );

  const callee = unwrapCasts(node.callee);
  const withArguments = (call: (site: CallSite) => Value): Value =>
    next(
      interpreter.mapLeaves(evaluateItems(node, node.arguments, scope), (args) =>
        call({ interpreter, args, span, isAwaited }),
      ),
    );
  const globalName = callee.type === "Identifier" && !scope.has(callee.name) ? callee.name : undefined;
  // The code passed to `eval` can access every variable.
  if (globalName === "eval") throw new EvaluationAborted();
  const isRequire = globalName === "require";
  if (isRequire || callee.type === "Import") return withArguments((site) => evaluateImportCall(site, scope, isRequire));
  if (!isMember(callee))
    return evaluateLinkTarget(node, callee, scope, (value) => withArguments((site) => callFunction(site, value)));
  return evaluateLinkTarget(callee, callee.object, scope, (self) =>
    interpreter.mapLeaves(evaluateKey(callee, scope), (key): Value => {
      const [name, calleeSpan] = [toPropertyName(key), scope.getSpan(callee)];
      if (name !== undefined && !isOptionalLink(node))
        return withArguments((site) => callMethod(site, self, name, calleeSpan));
      const method = getComputedMember(interpreter, self, key, calleeSpan);
      return continueChain(node, method, scope, (value) => withArguments((site) => callFunction(site, value, self)));
    }),
  );
}

/** Evaluates the object or the callee of `link`. */
function evaluateLinkTarget(
  link: MemberNode | CallNode,
  sourceNode: t.Node,
  scope: Scope,
  next: (value: Value) => Value,
): Value {
  const subject = unwrapCasts(sourceNode);
  const visit = (value: Value): Value => continueChain(link, value, scope, next);
  const isSameChain = subject.type === "OptionalMemberExpression" || subject.type === "OptionalCallExpression";
  return isSameChain && link.type.startsWith("Optional")
    ? evaluateChainLink(subject, scope, visit)
    : visit(evaluateExpression(subject, scope));
}

function continueChain(link: MemberNode | CallNode, value: Value, scope: Scope, next: (value: Value) => Value): Value {
  if (!isOptionalLink(link)) return next(value);
  const { interpreter } = scope;
  return interpreter.mapLeaves(value, (leaf): Value => {
    if (!(leaf instanceof Unknown)) return isNullish(leaf) ? undefined : next(leaf);
    // The result is unknown either way, but the rest of the chain may not run.
    return interpreter.evaluateOutOfOrder(() => next(leaf), leaf.span);
  });
}

function evaluateImportCall({ interpreter, args, span }: CallSite, scope: Scope, isRequired: boolean): Value {
  return interpreter.mapLeaves(getItemAt(interpreter, args, 0, span), (leaf) => {
    const specifier = findStaticText(interpreter, leaf);
    if (specifier === undefined) return new Unknown(span);
    const module = scope.unit.loadModule(specifier, span, isRequired);
    return isRequired ? module : createPromise(module, span);
  });
}
