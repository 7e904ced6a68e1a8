import type { SourceSpan } from "../../util/text-fragments.ts";
import { isModelFile } from "../package-models.ts";
import type { AbstractInterpreter } from "../runtime/abstract-interpreter.ts";
import { awaitValue, callUnknown, callValue } from "../runtime/calls.ts";
import { findRequestUrl } from "../runtime/externals.ts";
import { getMember } from "../runtime/members.ts";
import { createUnknownBoolean, isSetVariable } from "../runtime/operators.ts";
import { convertToText, findStaticText, withItems } from "../runtime/text.ts";
import {
  Callable,
  createPromise,
  Dictionary,
  EntryList,
  getQualifiedName,
  hasNoGap,
  type Item,
  List,
  Text,
  Unknown,
  type Value,
  type VariableConstraints,
} from "../runtime/values.ts";
import { type BuiltinResult, type Invocation, UNSUPPORTED } from "./builtin.ts";
import { FILE_FUNCTIONS } from "./files.ts";
import { GLOBAL_FUNCTIONS } from "./globals.ts";
import { ARRAY_METHODS, insertItems, SET_METHODS } from "./lists.ts";
import { callMapMethod } from "./maps.ts";
import { compileBoundedRegExp, STRING_METHODS } from "./strings.ts";

export interface CallSite {
  readonly interpreter: AbstractInterpreter;
  readonly args: readonly Item[];
  readonly span: SourceSpan;
  readonly isAwaited?: boolean;
}

/** Runs a built-in on each combination of its arguments, and calls `fallback` for unsupported ones. */
function tryBuiltin(
  { interpreter, args, span }: CallSite,
  run: (invocation: Invocation) => BuiltinResult,
  fallback: () => Value,
): Value {
  if (!hasNoGap(args)) return fallback();
  return interpreter.mapCombinations(args, (leaves) => {
    const result = run({ interpreter, args: leaves, span });
    return result === UNSUPPORTED ? fallback() : result;
  });
}

const getCalleeName = (callee: unknown): string =>
  callee instanceof Unknown && callee.hints.name ? getQualifiedName(callee.hints.name) : "";

/** Evaluates `callee(...args)`. */
export function callFunction(site: CallSite, callee: Value, self?: Value): Value {
  const { interpreter, args, span, isAwaited } = site;
  return interpreter.mapLeaves(callee, (leaf) => {
    const name = getCalleeName(leaf);
    // A config's paths are left as calls, which the frameworks interpret themselves.
    const fileFunction = interpreter.isStrict ? FILE_FUNCTIONS.get(name.replace(/^node:/, "")) : undefined;
    if (fileFunction) return tryBuiltin(site, fileFunction, () => callUnknown(interpreter, leaf, args, span, self));
    const builtin = GLOBAL_FUNCTIONS.get(name);
    if (builtin) return tryBuiltin(site, builtin, () => callUnknown(interpreter, new Unknown(span), args, span));
    return callValue(interpreter, leaf, args, span, self, isAwaited);
  });
}

/** Evaluates `new callee(...args)`. */
export function callConstructor(site: CallSite, callee: Value): Value {
  const { interpreter, args, span } = site;
  return interpreter.mapLeaves(callee, (leaf) => {
    if (leaf instanceof Callable && isModelFile(leaf.span.file)) return callValue(interpreter, leaf, args, span);
    const builtin = GLOBAL_FUNCTIONS.get(`new ${getCalleeName(leaf)}`);
    const fallback = (): Value => callUnknown(interpreter, leaf, args, span);
    return builtin ? tryBuiltin(site, builtin, fallback) : fallback();
  });
}

/** Evaluates `self.name(...args)`. */
export function callMethod(site: CallSite, self: Value, name: string, callee: SourceSpan): Value {
  const { interpreter, args, span } = site;
  const [first] = hasNoGap(args) ? args : [];
  return interpreter.mapLeaves(self, (leaf): Value => {
    const fallback = (): Value => callUnknown(interpreter, new Unknown(span), args, span, leaf);
    const variableResult = leaf instanceof Unknown ? callVariableMethod(site, leaf, name) : UNSUPPORTED;
    if (variableResult !== UNSUPPORTED) return variableResult;
    const requestUrl = leaf instanceof Unknown && name === "startsWith" && findRequestUrl(interpreter, leaf);
    if (requestUrl) return callMethod(site, requestUrl, name, callee);
    if (leaf instanceof Unknown && isSetVariable(interpreter, leaf) && name in String.prototype)
      return interpreter.withoutThrowPoints(fallback);
    if (leaf instanceof Text) {
      interpreter.spendOnCopy(leaf.length + leaf.parts.length);
      const method = STRING_METHODS.get(name);
      return method
        ? tryBuiltin(
            site,
            (invocation) => method(leaf, invocation),
            () => interpreter.withoutThrowPoints(fallback),
          )
        : fallback();
    }
    if (leaf instanceof EntryList)
      return withItems(interpreter, leaf, (pairs) =>
        tryBuiltin(site, (invocation) => callMapMethod(invocation, leaf, pairs, name), fallback),
      );
    if (leaf instanceof List) {
      if (!leaf.isSet && (name === "push" || name === "unshift"))
        return insertItems(interpreter, leaf, args, name === "push", span);
      const method = (leaf.isSet ? SET_METHODS : ARRAY_METHODS).get(name);
      if (!method || leaf.cell.invalidatedAt) return fallback();
      return withItems(interpreter, leaf, (items) =>
        tryBuiltin(site, (invocation) => method({ ...invocation, self: leaf, items }), fallback),
      );
    }
    if (leaf instanceof Dictionary && leaf.isUrl && name === "toString") return convertToText(interpreter, leaf, span);
    if (leaf instanceof Unknown && leaf.hints.promised && name === "then" && args.length === 1) {
      const runCallback = (): Value => callValue(interpreter, first, [awaitValue(interpreter, leaf)], span);
      return createPromise(interpreter.evaluateOutOfOrder(runCallback, span), span);
    }
    if (leaf instanceof Unknown && leaf.hints.pattern && name === "test")
      return tryBuiltin(site, (invocation) => testPattern(leaf, invocation), fallback);
    return callFunction(site, getMember(interpreter, leaf, name, callee), leaf);
  });
}

/** Keeps the constraints of an environment variable through normalisation, and applies them to a search for a name. */
function callVariableMethod({ interpreter, args, span }: CallSite, self: Unknown, name: string): BuiltinResult {
  const { variable } = self.hints;
  if (!variable) return UNSUPPORTED;
  if (!isSetVariable(interpreter, self)) interpreter.recordThrowPoint();
  if (/^(?:toLowerCase|toUpperCase|trim|toString)$/.test(name))
    return new Unknown(span, { ...self.hints, identity: `${self.identity}.${name}()` });
  const pattern = name === "match" && hasNoGap(args) ? interpreter.resolveValue(args[0]) : undefined;
  if (pattern instanceof Unknown) return excludesPattern(variable, pattern) ? null : UNSUPPORTED;
  const isSearch = /^(?:includes|startsWith|endsWith)$/.test(name) && args.length === 1 && hasNoGap(args);
  const text = isSearch ? findStaticText(interpreter, args[0]) : undefined;
  if (text === undefined) return UNSUPPORTED;
  interpreter.spendOnCopy(text.length);
  return variable.mayEqual(text) && createUnknownBoolean(span, self, `${name} ${JSON.stringify(text)}`);
}

/** A pattern that lists names, such as `/^(?:dev|staging)$/`. */
const NAME_PATTERN = /^\^?(?:\((?:\?:)?)?([\w|-]+)\)?\$?$/;

/** Whether `variable` differs from every name that `pattern` lists. Each of them counts as a comparison. */
function excludesPattern(variable: VariableConstraints, pattern: Unknown): boolean {
  const names = NAME_PATTERN.exec(pattern.hints.pattern?.source ?? "")?.[1]?.split("|");
  return names?.filter((name) => variable.mayEqual(name)).length === 0;
}

function testPattern(pattern: Unknown, invocation: Invocation): BuiltinResult {
  const [subject] = invocation.args;
  if (subject instanceof Unknown && subject.hints.variable && excludesPattern(subject.hints.variable, pattern))
    return false;
  const text = findStaticText(invocation.interpreter, invocation.args[0]);
  const regExp = text === undefined ? undefined : compileBoundedRegExp(invocation, pattern, text.length);
  // A global or sticky regular expression is stateful: its result depends on `lastIndex`.
  return regExp && !regExp.global && !regExp.sticky ? regExp.test(text as string) : UNSUPPORTED;
}
