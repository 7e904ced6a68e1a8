import { type BuiltinResult, UNSUPPORTED } from "../builtins/builtin.ts";
import { callMethod } from "../builtins/dispatch.ts";
import { concatenateItems } from "../builtins/lists.ts";
import { applyFallback, createUnknownBoolean, evaluateBinaryOperator, negateValue } from "../runtime/operators.ts";
import { findStaticText, interpolateValues } from "../runtime/text.ts";
import {
  createText,
  Dictionary,
  type Forked,
  isNullish,
  type LeafValue,
  List,
  type Property,
  Shape,
  Text,
  Unknown,
  type Value,
} from "../runtime/values.ts";
import { type EmptyValue, isPhpDialect } from "./dialects.ts";
import {
  findEntries,
  isNonEmpty,
  type Operation,
  printValue,
  testEquality,
  testTruthiness,
  withKnownItems,
} from "./operations.ts";

export interface TemplateCall extends Operation {
  /** For a method or a filter, the receiver comes first. */
  readonly args: readonly LeafValue[];
  /** The unknown result of this call. */
  createUnknown(): Unknown;
  /** The value of a path such as `site.baseurl`. */
  readPath(...names: [string, ...string[]]): Value;
}

export type TemplateFunction = (call: TemplateCall) => BuiltinResult;

const ALL_EMPTY_VALUES: readonly EmptyValue[] = ["empty string", "empty list", "empty object"];

const getStaticText = (value: LeafValue): string | undefined => (value instanceof Text ? value.staticText : undefined);

const withArguments =
  (target: TemplateFunction, reorder: (args: readonly LeafValue[]) => LeafValue[]): TemplateFunction =>
  (call) =>
    target({ ...call, args: reorder(call.args) });

const swapArguments = (target: TemplateFunction): TemplateFunction =>
  withArguments(target, (args) => args.toReversed());

const negateFunction =
  (target: TemplateFunction): TemplateFunction =>
  (call) => {
    const result = target(call);
    return result === UNSUPPORTED ? result : negateValue(call.interpreter, result, call.span);
  };

/** Delegates to the JavaScript method `name`, for a receiver that is a string and `argumentCount` known strings. */
const createStringFunction =
  (name: string, argumentCount: number): TemplateFunction =>
  ({ interpreter, args: [self, ...args], span }) => {
    const isText = self instanceof Text || (self instanceof Unknown && self.hints.variable && name !== "replaceAll");
    // In a replacement, JavaScript gives `$` a meaning, and Ruby a backslash.
    const areTexts = args.every((arg) => /^[^$\\]*$/.test(getStaticText(arg) ?? "$"));
    return isText && areTexts && args.length === argumentCount
      ? callMethod({ interpreter, args, span }, self, name, span)
      : UNSUPPORTED;
  };

export function testAny(operation: Operation, items: readonly Value[], value: Value): Forked<boolean> {
  const { interpreter } = operation;
  return items.reduce<Forked<boolean>>(
    (isFound, item) => interpreter.mapLeaves(isFound, (isTrue) => isTrue || testEquality(operation, value, item)),
    false,
  );
}

const contains: TemplateFunction = (call) => {
  const [container, item] = call.args;
  if (call.args.length !== 2) return UNSUPPORTED;
  if (isNullish(container)) return false;
  if (!(container instanceof List)) return createStringFunction("includes", 1)(call);
  return withKnownItems<LeafValue>(call, container, (items) =>
    items ? testAny(call, items, item) : call.createUnknown(),
  );
};

export const concatenate: TemplateFunction = (call) =>
  interpolateValues(
    call.interpreter,
    call.args.map((arg) => printValue(call, arg)),
    call.span,
  );

/** JavaScript, Nunjucks and Python print a missing operand as a word, or fail. */
const concatenateOperands: TemplateFunction = (call) =>
  call.args.some(isNullish) && !/^(?:erb|twig|php|blade)$/.test(call.dialect.name) ? UNSUPPORTED : concatenate(call);

const createLogicalFunction =
  (stopsAt: boolean): TemplateFunction =>
  (call) => {
    const selectFrom = ([first, ...rest]: readonly LeafValue[]): Value =>
      rest.length === 0
        ? first
        : call.interpreter.mapLeaves(testTruthiness(call, first), (isTrue) =>
            isTrue === stopsAt ? first : selectFrom(rest),
          );
    return selectFrom(call.args);
  };

/** In PHP and Twig, `and` and `or` give a boolean. */
const createLogicalOperator =
  (stopsAt: boolean): TemplateFunction =>
  (call) => {
    const value = createLogicalFunction(stopsAt)(call) as Value;
    return call.dialect.falsyValues.includes("zero string") ? testTruthiness(call, value) : value;
  };

const applyDefault: TemplateFunction = (call) => {
  const { interpreter, dialect, args, span } = call;
  const [value, fallback] = args;
  if (args.length !== 2) return UNSUPPORTED;
  if (value === undefined) return fallback;
  if (dialect.name === "nunjucks")
    return applyFallback(
      interpreter,
      value,
      span,
      () => fallback,
      (leaf) => leaf === undefined,
    );
  if (dialect.name === "go" && value === false) return value;
  // Jinja replaces only a missing value, and Django every falsy one. So an empty value may give either.
  const isDocumented = dialect.syntax !== "jinja" || dialect.name === "twig";
  const emptyValues = dialect.name === "go" || !isDocumented ? dialect.falsyValues : ALL_EMPTY_VALUES;
  const isSet =
    value instanceof Unknown && !value.hints.variable
      ? createUnknownBoolean(span, value, "set")
      : isNonEmpty(call, value, emptyValues);
  return interpreter.mapLeaves(isSet, (isTrue) => {
    if (isTrue) return value;
    return isDocumented || value instanceof Unknown ? fallback : call.createUnknown();
  });
};

const isEmpty: TemplateFunction = (call) => {
  const [value] = call.args;
  if (value instanceof Unknown && !value.hints.variable) return createUnknownBoolean(call.span, value, "empty");
  if (getStaticText(value)?.trim() === "" && getStaticText(value)) return UNSUPPORTED;
  const emptyValues = isPhpDialect(call.dialect) ? call.dialect.falsyValues : ALL_EMPTY_VALUES;
  return negateValue(call.interpreter, isNonEmpty(call, value, emptyValues), call.span);
};

const isBlankText: TemplateFunction = (call) =>
  call.args[0] instanceof Text && call.args[0].length > 0 ? isEmpty(call) : UNSUPPORTED;

const isNil: TemplateFunction = (call) =>
  testEquality(call, call.args[0], call.args[0] === undefined ? undefined : null);

const split: TemplateFunction = (call) => {
  const [text, separator] = call.args.map(getStaticText);
  const isRuby = call.dialect.syntax === "liquid" || call.dialect.name === "erb";
  if (text === undefined || !separator || call.args.length !== 2) return UNSUPPORTED;
  call.interpreter.spendSteps(text.length / 8);
  // Ruby splits at any run of white space for " ", and drops empty strings at the end. LiquidJS does only the latter.
  if (isRuby && separator === " " && /^\s|\s\s|[^\S ]/.test(text)) return UNSUPPORTED;
  const parts = text.split(separator);
  while (isRuby && parts.at(-1) === "") parts.pop();
  call.interpreter.spendSteps(parts.length);
  return call.interpreter.createList(
    parts.map((part) => createText(call.span, part)),
    call.span,
  );
};

const createListFunction =
  (compute: (items: readonly Value[], call: TemplateCall) => Value): TemplateFunction =>
  (call) =>
    withKnownItems<LeafValue>(
      call,
      call.args[0],
      (items) => (items ? compute(items, call) : call.createUnknown()) as LeafValue,
    );

/** The argument after the list is a count. */
const createSliceFunction = (slice: (items: readonly Value[], count: number) => Value[]): TemplateFunction =>
  createListFunction((items, { interpreter, args: [, count], span, createUnknown }) =>
    typeof count === "number" ? interpreter.createList(slice(items, count), span) : createUnknown(),
  );

const takeItems = createSliceFunction((items, count) => items.slice(0, count));

const join = createListFunction((items, call) => {
  const [, separator] = call.args;
  if (!(separator instanceof Text) || call.args.length !== 2) return call.createUnknown();
  const parts = items.flatMap((item, index) => [...(index > 0 ? [separator] : []), printValue(call, item)]);
  return interpolateValues(call.interpreter, parts, call.span);
});

const getLength: TemplateFunction = (call) => {
  const text = getStaticText(call.args[0]);
  return text !== undefined && /^[ -~]*$/.test(text) ? text.length : createListFunction(({ length }) => length)(call);
};

/** Returns a longer copy of a list. An argument that is a list is spread. */
const appendItems: TemplateFunction = (call) => {
  if (!(call.args[0] instanceof List) || call.args.some((arg) => arg instanceof Unknown)) return UNSUPPORTED;
  const groups = call.args.map((arg) =>
    withKnownItems(call, arg, (items) => items ?? [arg instanceof List ? call.createUnknown() : arg]),
  );
  return call.args.some((arg) => arg instanceof List && arg.cell.invalidatedAt)
    ? UNSUPPORTED
    : call.interpreter.createList(concatenateItems(call.interpreter, groups), call.span);
};

const printf: TemplateFunction = (call) => {
  const [format, ...values] = call.args;
  const parts = getStaticText(format)?.split(/%[svd]/);
  if (!parts || parts.length !== call.args.length || parts.some((part) => part.includes("%"))) return UNSUPPORTED;
  return concatenate({
    ...call,
    args: parts.flatMap((part, index) => [createText(call.span, part), ...values.slice(index, index + 1)]),
  });
};

const createDictionary: TemplateFunction = ({ interpreter, args, span }) => {
  const properties = new Map<string, Property>();
  for (let index = 0; index < args.length; index += 2) {
    const name = getStaticText(args[index]);
    if (name === undefined) return UNSUPPORTED;
    properties.set(name, { key: span, value: args[index + 1] });
  }
  return interpreter.createDictionary(new Shape(properties), span);
};

const createComparison =
  (operator: string): TemplateFunction =>
  ({ interpreter, args: [a, b], span }) =>
    typeof a === "number" && typeof b === "number"
      ? evaluateBinaryOperator(interpreter, operator, a, b, span)
      : UNSUPPORTED;

const add: TemplateFunction = (call) => {
  const [a, b] = call.args;
  if (a instanceof List && b instanceof List && /^(?:jinja|erb)$/.test(call.dialect.name)) return appendItems(call);
  const isText = (operand: LeafValue): boolean => operand instanceof Text || operand instanceof Unknown;
  const joinsStrings = call.dialect.name !== "twig" && !isPhpDialect(call.dialect);
  return joinsStrings && isText(a) && isText(b) && (a instanceof Text || b instanceof Text)
    ? concatenate(call)
    : createComparison("+")(call);
};

/** Characters that no URL filter encodes or normalises. */
const PLAIN_PATH = /^(?!.*(?:\/\/|(?:^|\/)\.))[\w./*$-]*$/;

/** https://gohugo.io/functions/urls/relurl/ */
const createHugoUrlFunction =
  (isAbsolute: boolean): TemplateFunction =>
  (call) => {
    const path = getStaticText(call.args[0]);
    const baseUrl = findStaticText(call.interpreter, call.readPath("site", "BaseURL"));
    // Without a host in `baseURL`, an absolute URL is only a path.
    const hasNoHost = baseUrl !== undefined && /^\/(?!\/)/.test(baseUrl);
    const base = baseUrl === undefined ? null : URL.parse(baseUrl, hasNoHost ? "https://host" : undefined);
    if (path === undefined || !PLAIN_PATH.test(path) || !base) return UNSUPPORTED;
    const url = new URL(path, base);
    return createText(call.span, isAbsolute && !hasNoHost ? url.href : url.pathname);
  };

const withoutLanguagePrefix =
  (target: TemplateFunction): TemplateFunction =>
  (call) =>
    findStaticText(call.interpreter, call.readPath("site", "LanguagePrefix")) === "" ? target(call) : UNSUPPORTED;

/** `.Param` reads a parameter of the page, or else of the site. */
const getHugoParameter: TemplateFunction = (call) => {
  const { interpreter, args, span } = call;
  const names = getStaticText(args[1])?.split(".");
  const owner = (["page", "site"] as const).find((name) => call.readPath(name) === args[0]);
  if (!names || !owner) return UNSUPPORTED;
  return applyFallback(interpreter, call.readPath(owner, "Params", ...names), span, () =>
    call.readPath("site", "Params", ...names),
  );
};

/** https://jekyllrb.com/docs/liquid/filters/ */
const createJekyllUrlFunction =
  (isAbsolute: boolean): TemplateFunction =>
  (call) => {
    const { interpreter, span } = call;
    const path = getStaticText(call.args[0]);
    const prefix = interpreter.resolveValue(printValue(call, call.readPath("site", "baseurl")));
    const baseUrl = findStaticText(interpreter, prefix);
    if (!path || !PLAIN_PATH.test(path) || baseUrl === undefined || !PLAIN_PATH.test(baseUrl)) return UNSUPPORTED;
    const relativeUrl = createText(span, `/${baseUrl}/${path}`.replace(/\/+/g, "/"));
    if (!isAbsolute) return relativeUrl;
    const origin = call.readPath("site", "url");
    const originText = findStaticText(interpreter, origin)?.replace(/\/$/, "");
    return interpolateValues(
      interpreter,
      [originText === undefined ? call.createUnknown() : createText(span, originText), relativeUrl],
      span,
    );
  };

const isEqual: TemplateFunction = (call) => testAny(call, call.args.slice(1), call.args[0]);
const isIdentical: TemplateFunction = (call) => testEquality(call, call.args[0], call.args[1], true);
const createList: TemplateFunction = ({ interpreter, args, span }) => interpreter.createList(args, span);
const keepText: TemplateFunction = ({ args: [value] }) => (value instanceof Text ? value : UNSUPPORTED);

type FunctionTable = ReadonlyMap<string, TemplateFunction>;

/** Each key lists the names of one function, separated by commas. */
const createFunctionTable = (functions: Record<string, TemplateFunction>): FunctionTable =>
  new Map(Object.entries(functions).flatMap(([names, target]) => names.split(",").map((name) => [name, target])));

/** The functions that keep the text of an output tag from being escaped. */
export const UNESCAPING_FUNCTIONS = "safe,raw,html_safe,safeHTML,safeURL,safeHTMLAttr";

/** Operators, and the functions whose first argument is the receiver in every engine that has them. */
const SHARED_FUNCTIONS = createFunctionTable({
  [`${UNESCAPING_FUNCTIONS},to_s,string,freeze`]: keepText,
  and: createLogicalOperator(false),
  or: createLogicalOperator(true),
  not: negateFunction((call) => testTruthiness(call, call.args[0])),
  cond: (call) => call.interpreter.mapLeaves(testTruthiness(call, call.args[0]), (isTrue) => call.args[isTrue ? 1 : 2]),
  "??": ({ interpreter, args, span }) => applyFallback(interpreter, args[0], span, () => args[1]),
  "?:": createLogicalFunction(true),
  "==,eq": isEqual,
  "!=,ne": negateFunction(isEqual),
  "===": isIdentical,
  "!==": negateFunction(isIdentical),
  "<,lt": createComparison("<"),
  "<=,le": createComparison("<="),
  ">,gt": createComparison(">"),
  ">=,ge": createComparison(">="),
  "+,plus": (call) => (call.dialect.syntax === "liquid" ? createComparison("+") : add)(call),
  concatenate: concatenateOperands,
  "contains,in,include?,includes,str_contains,strings.Contains": contains,
  "is in,in?,in_array": swapArguments(contains),
  "is defined": (call) => (call.args[0] instanceof Unknown ? UNSUPPORTED : call.args[0] !== undefined),
  "nil?,is_null": isNil,
  "empty,empty?,blank?,is empty": isEmpty,
  "present?": negateFunction(isEmpty),
  array: createList,
  dict: createDictionary,
  items: (call) => {
    const { interpreter, dialect, args, span } = call;
    const entries = /^(?:jinja|ambiguous)$/.test(dialect.name) ? findEntries(call, args[0]) : undefined;
    const pairs = entries?.map((entry) => interpreter.createList(entry, span));
    return pairs ? interpreter.createList(pairs, span) : UNSUPPORTED;
  },
  "lower,downcase,strtolower,strings.ToLower": createStringFunction("toLowerCase", 0),
  "upper,upcase,strtoupper,strings.ToUpper": createStringFunction("toUpperCase", 0),
  "strip,trim,strings.TrimSpace": createStringFunction("trim", 0),
  "startswith,start_with?,str_starts_with,hasPrefix,strings.HasPrefix": createStringFunction("startsWith", 1),
  "endswith,end_with?,str_ends_with,hasSuffix,strings.HasSuffix": createStringFunction("endsWith", 1),
  "replace,gsub,strings.Replace": createStringFunction("replaceAll", 2),
  "split,strings.Split": split,
  "join,delimit": join,
  "size,length,len,count": (call) => (call.args.length === 1 ? getLength(call) : UNSUPPORTED),
  default: applyDefault,
});

const FUNCTIONS_BY_SYNTAX: Readonly<Record<string, FunctionTable>> = {
  go: createFunctionTable({
    default: swapArguments(applyDefault),
    slice: createList,
    first: swapArguments(takeItems),
    append: withArguments(appendItems, (args) => [args.at(-1), ...args.slice(0, -1)]),
    add: (call) => (call.args.length === 2 ? add(call) : UNSUPPORTED),
    printf,
    // Go adds a space between two operands that are not strings.
    print: (call) => (call.args.every((arg) => arg instanceof Text) ? concatenate(call) : UNSUPPORTED),
    "relURL,urls.RelURL": createHugoUrlFunction(false),
    relLangURL: withoutLanguagePrefix(createHugoUrlFunction(false)),
    absLangURL: withoutLanguagePrefix(createHugoUrlFunction(true)),
    Param: getHugoParameter,
    "absURL,urls.AbsURL": createHugoUrlFunction(true),
  }),
  liquid: createFunctionTable({
    append: concatenate,
    // Implementations of Liquid disagree on whether nil and `false` are empty or blank.
    "== empty": (call) => (call.args[0] instanceof List ? isEmpty(call) : isBlankText(call)),
    "== blank": isBlankText,
    "for offset": createSliceFunction((items, count) => items.slice(count)),
    "for limit": takeItems,
    "for reversed,reverse": createListFunction((items, call) =>
      call.interpreter.createList(items.toReversed(), call.span),
    ),
    remove: (call) =>
      createStringFunction("replaceAll", 2)({ ...call, args: [...call.args, createText(call.span, "")] }),
    prepend: swapArguments(concatenate),
    "concat,push": (call) => (call.args[1] instanceof Dictionary ? UNSUPPORTED : appendItems(call)),
    first: createListFunction((items) => items[0]),
    last: createListFunction((items) => items.at(-1)),
    relative_url: createJekyllUrlFunction(false),
    absolute_url: createJekyllUrlFunction(true),
  }),
};

export const findTemplateFunction = (name: string, { dialect }: Operation): TemplateFunction | undefined =>
  FUNCTIONS_BY_SYNTAX[dialect.syntax]?.get(name) ?? SHARED_FUNCTIONS.get(name);
