import type { SourceSpan } from "../../util/text-fragments.ts";
import type { AbstractInterpreter } from "./abstract-interpreter.ts";
import { MAX_ALTERNATIVE_COUNT, ProgramException } from "./branching-state.ts";
import { findRequestHost } from "./externals.ts";
import { getItemAt } from "./members.ts";
import { isOneLine } from "./text.ts";
import {
  Callable,
  createPromise,
  type ExternalName,
  Fork,
  Gap,
  getQualifiedName,
  type Item,
  isPrimitive,
  type LibraryCall,
  PRODUCTION,
  Text,
  Unknown,
  type Value,
} from "./values.ts";

/** Methods that invoke their callback argument, so a call to one is never assumed to be free of side effects. */
const CALLBACK_METHOD = /\.(?:forEach|map|flatMap|filter|reduce|some|every|find|then)$/;
/** Functions that return a date, a number or a URL, which contain no line break. */
const SINGLE_LINE_FUNCTION =
  /^(?:Date\b|Math\.|Number$|parseInt$|encodeURI|headers$|getRequestHeader$)|(?:URL|Url|Origin|Host)$/;

const MAX_RESULT_COUNT = 4;

/** Calls `callee`. `isAwaited` means that no other code runs until an async callee completes. */
export function callValue(
  interpreter: AbstractInterpreter,
  callee: Value,
  args: readonly Item[],
  span: SourceSpan,
  self?: Value,
  isAwaited = false,
): Value {
  return interpreter.mapLeaves(callee, (leaf) => {
    if (!(leaf instanceof Callable)) return callUnknown(interpreter, leaf, args, span, self);
    const invoke = (): Value => {
      const result = leaf.invoke(args, self, span);
      // Two revisions of a generator are compared by their conditions, so it keeps them all.
      return interpreter.isStrict ? result : widenResult(result, span);
    };
    if (!leaf.isAsync) return invoke();
    if (isAwaited) return createPromise(invoke(), span);
    try {
      return createPromise(interpreter.evaluateOutOfOrder(invoke, span), span);
    } catch (error) {
      if (error instanceof ProgramException) return new Unknown(span);
      throw error;
    }
  });
}

/**
 * Later code is evaluated once for each alternative of a result, which is exponential in the number of calls. So many
 * alternatives become one unknown value, if they decide nothing anyway: one of them is unknown, or all are booleans.
 */
function widenResult(result: Value, span: SourceSpan): Value {
  if (!(result instanceof Fork) || result.size <= MAX_RESULT_COUNT || result.size > MAX_ALTERNATIVE_COUNT)
    return result;
  const leaves = collectScalars(result);
  const isUndecided =
    leaves?.some((leaf) => leaf instanceof Unknown) || leaves?.every((leaf) => typeof leaf === "boolean");
  return isUndecided ? new Unknown(span, { isOneLine: isOneLine(result) }) : result;
}

const isEnvironmentCondition = (condition: unknown): boolean =>
  condition === PRODUCTION || (typeof condition === "string" && condition.startsWith("env."));

/** Undefined if `value` depends on the environment, or if an alternative may refer to an object. */
function collectScalars(value: Value): Value[] | undefined {
  if (value instanceof Fork) {
    const yes = isEnvironmentCondition(value.condition) ? undefined : collectScalars(value.yes);
    const no = yes && collectScalars(value.no);
    return no && [...yes, ...no];
  }
  const isScalar =
    value instanceof Unknown
      ? !value.hints.promised &&
        (value.hints.origin?.args ?? []).every((arg) => arg instanceof Gap || collectScalars(arg))
      : isPrimitive(value) || value instanceof Text;
  return isScalar ? [value] : undefined;
}

/**
 * Models a call to code that is not evaluated. The arguments escape, unless the callee is a non-mutating library
 * function.
 */
export function callUnknown(
  interpreter: AbstractInterpreter,
  callee: Value,
  args: readonly Item[],
  span: SourceSpan,
  self?: Value,
  name: ExternalName | undefined = callee instanceof Unknown ? callee.hints.name : undefined,
): Value {
  const host = name && findRequestHost(interpreter, name, args, span);
  if (host) return host;
  interpreter.recordThrowPoint(name);
  for (const operand of [self, ...args]) interpreter.recordMutation(operand);
  const isNonMutating =
    name && (interpreter.nonMutatingPattern?.test(getQualifiedName(name)) ?? !CALLBACK_METHOD.test(name.path));
  // Helpers such as `defineConfig` exist only for type checking, and return their argument.
  if (isNonMutating && interpreter.isStrict && name.path.startsWith("define"))
    return getItemAt(interpreter, args, 0, span);
  if (!isNonMutating) interpreter.escapeValue([callee, self, ...args], span);
  const origin: LibraryCall | undefined = name && { name, callee, args, span, isCertain: interpreter.isCertain };
  if (origin) interpreter.recordCall(origin);
  const hasSingleLineInputs = isOneLine(self ?? callee) && args.every((arg) => isOneLine(arg) || isRegExpValue(arg));
  return new Unknown(span, {
    name: name && { from: name.from, path: `${name.path}()` },
    origin,
    isOneLine: hasSingleLineInputs || SINGLE_LINE_FUNCTION.test(name?.path ?? ""),
  });
}

const isRegExpValue = (value: Item): boolean => value instanceof Unknown && value.hints.pattern !== undefined;

/** Evaluates `await value`. */
export function awaitValue(interpreter: AbstractInterpreter, value: Value): Value {
  return interpreter.mapLeaves(value, (leaf) => {
    const promised = leaf instanceof Unknown ? leaf.hints.promised : undefined;
    return promised ? awaitValue(interpreter, promised.value) : leaf;
  });
}
