import type { SourceSpan } from "../../util/text-fragments.ts";
import type { AbstractInterpreter } from "./abstract-interpreter.ts";
import { interpolateValues } from "./text.ts";
import {
  Callable,
  createText,
  Dictionary,
  Fork,
  type Forked,
  findConstant,
  isNullish,
  isPrimitive,
  type LeafValue,
  PRODUCTION,
  type Primitive,
  Shape,
  Text,
  Unknown,
  type Value,
} from "./values.ts";

/** The result of a test that cannot be decided. The same `predicate` on the same `subject` shares one condition. */
export function createUnknownBoolean(span: SourceSpan, subject?: LeafValue, predicate = ""): Fork<boolean> {
  return new Fork(subject instanceof Unknown ? getConditionKey(subject, predicate) : {}, span, true, false);
}

const getConditionKey = ({ identity }: Unknown, predicate: string): string => `${identity} ${predicate}`;

/** Whether `value` is an environment variable that is set in the current branch, and is therefore a string. */
export const isSetVariable = (interpreter: AbstractInterpreter, value: Unknown): boolean =>
  value.hints.variable !== undefined &&
  (value.hints.variable.isSet ||
    interpreter.getAssumption(getConditionKey(value, "truthy")) === true ||
    interpreter.getAssumption(getConditionKey(value, "nullish")) === false);

/** Calls `visit` for the truthy case, the falsy case or both, as far as `value` allows. */
export function branchOnTruthiness<Result>(
  interpreter: AbstractInterpreter,
  value: Value,
  span: SourceSpan,
  visit: (isTrue: boolean, leaf: LeafValue) => Forked<Result>,
): Forked<Result> {
  return interpreter.mapLeaves(value, (leaf) =>
    interpreter.mapLeaves(isTruthy(leaf, span), (isTrue) => visit(isTrue, leaf)),
  );
}

export function isTruthy(value: LeafValue, span: SourceSpan): Forked<boolean> {
  if (value instanceof Unknown) return value.hints.variable?.isSet || createUnknownBoolean(span, value, "truthy");
  if (value instanceof Text) return value.length > 0 || (value.staticText === undefined && createUnknownBoolean(span));
  return Boolean(value);
}

export const negateValue = (interpreter: AbstractInterpreter, value: Value, span: SourceSpan): Forked<boolean> =>
  branchOnTruthiness(interpreter, value, span, (isTrue) => !isTrue);

/** Evaluates `value ?? fallback()`. For a default value, pass an `isMissingValue` that accepts only `undefined`. */
export function applyFallback(
  interpreter: AbstractInterpreter,
  value: Value,
  span: SourceSpan,
  fallback: () => Value,
  isMissingValue: (value: unknown) => boolean = isNullish,
): Value {
  return interpreter.mapLeaves(value, (leaf) => {
    const isMissing =
      leaf instanceof Unknown
        ? !leaf.hints.variable?.isSet &&
          createUnknownBoolean(span, leaf, isMissingValue(null) ? "nullish" : "undefined")
        : isMissingValue(leaf);
    return interpreter.mapLeaves(isMissing, (isTrue) => (isTrue ? fallback() : leaf));
  });
}

/** Attributes the conditions of `tree` to the test at `span`, instead of to the variable that it reads. */
function relocateConditions<Leaf>(tree: Forked<Leaf>, span: SourceSpan): Forked<Leaf> {
  return tree instanceof Fork && tree.condition === PRODUCTION ? new Fork(PRODUCTION, span, tree.yes, tree.no) : tree;
}

function compareWithConstant(
  interpreter: AbstractInterpreter,
  subject: Unknown,
  constant: Primitive | string,
  span: SourceSpan,
  isLoose: boolean,
): Forked<boolean> {
  const { variable } = subject.hints;
  const isText = typeof constant === "string";
  if (variable?.isSet && (isNullish(constant) || constant === "")) return false;
  if (isText && variable?.mayEqual(constant) === false) return false;
  if (isText) interpreter.spendOnCopy(constant.length);
  const operator = isLoose && !(isText && variable) ? "==" : "===";
  return createUnknownBoolean(span, subject, `${operator} ${isText ? JSON.stringify(constant) : constant}`);
}

/** Evaluates `===`, or `==` if `isLoose`. */
export function evaluateEquality(
  interpreter: AbstractInterpreter,
  left: Value,
  right: Value,
  span: SourceSpan,
  isLoose = false,
): Forked<boolean> {
  const isEqual = interpreter.mapCombinations([left, right], ([a, b]) => {
    const [x, y] = [findConstant(a), findConstant(b)];
    // biome-ignore lint/suspicious/noDoubleEquals: the evaluated code uses this operator.
    if (x && y) return isLoose ? x.value == y.value : x.value === y.value;
    if (a instanceof Unknown || b instanceof Unknown) {
      const [subject, other] = a instanceof Unknown ? [a, y] : [b, x];
      return other
        ? compareWithConstant(interpreter, subject as Unknown, other.value, span, isLoose)
        : createUnknownBoolean(span);
    }
    if (isNullish(a) || isNullish(b)) return false;
    return isLoose || (a instanceof Text && b instanceof Text) ? createUnknownBoolean(span) : a === b;
  });
  return relocateConditions(isEqual, span);
}

export function evaluateTypeof(interpreter: AbstractInterpreter, value: Value, span: SourceSpan): Value {
  return interpreter.mapLeaves(value, (leaf) => {
    if (leaf instanceof Unknown) return new Unknown(span, { identity: `typeof ${leaf.identity}`, isOneLine: true });
    return createText(span, leaf instanceof Text ? "string" : leaf instanceof Callable ? "function" : typeof leaf);
  });
}

/** JavaScript's own conversions apply to the operands, which may be any constants. */
const ARITHMETIC: Readonly<Record<string, (a: number, b: number) => number | boolean>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function evaluateBinaryOperator(
  interpreter: AbstractInterpreter,
  operator: string,
  left: Value,
  right: Value,
  span: SourceSpan,
): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = evaluateEquality(interpreter, left, right, span, operator.length === 2);
    return operator.startsWith("!") ? negateValue(interpreter, isEqual, span) : isEqual;
  }
  return interpreter.mapCombinations([left, right], ([a, b]): Value => {
    if (operator === "+" && (a instanceof Text || b instanceof Text))
      return interpolateValues(interpreter, [a, b], span);
    const shape = operator === "in" && b instanceof Dictionary && !b.isUrl ? interpreter.readCell(b.cell) : undefined;
    const name = a instanceof Text ? a.staticText : undefined;
    if (shape instanceof Shape && !shape.openAt && name !== undefined) return shape.properties.has(name) || name in {};
    const [x, y, compute] = [findConstant(a), findConstant(b), ARITHMETIC[operator]];
    if (x && y && compute) return compute(x.value as number, y.value as number);
    const isOneLine =
      operator !== "+" || [a, b].every((operand) => isPrimitive(operand) || (operand as Unknown).hints?.isOneLine);
    return new Unknown(span, { isOneLine });
  });
}
