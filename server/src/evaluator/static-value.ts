import type { URI } from "vscode-uri";
import type { SourceSpan, TextFragment } from "../util/text-fragments.ts";
import { callFunction } from "./builtins/dispatch.ts";
import { mergeAlternatives, selectStage } from "./conditional-fragments.ts";
import { convertFragmentsToText, convertJsonToValue } from "./conversions.ts";
import type { AbstractInterpreter } from "./runtime/abstract-interpreter.ts";
import { awaitValue } from "./runtime/calls.ts";
import { getMember, getShapeEntries } from "./runtime/members.ts";
import { evaluateEquality, isTruthy } from "./runtime/operators.ts";
import { convertToText } from "./runtime/text.ts";
import {
  Callable,
  Deferred,
  Dictionary,
  type Forked,
  findConstant,
  Gap,
  type Item,
  isNullish,
  isPrimitive,
  type LeafValue,
  type LibraryCall,
  List,
  type Property,
  Shape,
  Text,
  Unknown,
  type Value,
} from "./runtime/values.ts";

/** A call of a library's function, or a JSX element, whose one argument is its props. */
export interface StaticCall {
  /** As it is imported, such as `createRouter` or `RouterModule.forRoot`. A default import is `default`. */
  readonly name: string;
  /** The package. Undefined for a global, and for a local component. */
  readonly from?: string;
  readonly callee: StaticValue;
  readonly args: readonly StaticValue[];
  readonly span: SourceSpan;
  /** False where it depends on an unknown condition. */
  readonly isCertain: boolean;
}

export interface ObjectKey {
  readonly name: string;
  readonly span: SourceSpan;
  /** Earlier keys of the same name in the same object literal, whose values it overrides. */
  readonly duplicateSpans: readonly SourceSpan[];
}

/** A list's items in one branch, or an object's properties. */
type Contents = readonly Item[] | Shape | undefined;

const MAX_CONFIG_DEPTH = 20;

/** Read-only access to a value as it is in production. No method throws: what cannot be known is a hole. */
export class StaticValue {
  private readonly interpreter: AbstractInterpreter;
  private readonly value: Value;
  /** The span of the key or the call through which the value was accessed. */
  readonly accessSpan: SourceSpan;
  /** Whether it represents any number of unknown items. */
  readonly isGap: boolean;

  constructor(interpreter: AbstractInterpreter, value: Value, accessSpan: SourceSpan, isGap = false) {
    this.interpreter = interpreter;
    this.value = value;
    this.accessSpan = accessSpan;
    this.isGap = isGap;
  }

  /** The value's source span. For a string literal, it excludes the quotes. */
  get span(): SourceSpan {
    const [first] = this.getLeaves();
    return isPrimitive(first) ? this.accessSpan : first.span;
  }

  /** Whether it is `undefined` or `null` in every branch. */
  get isAbsent(): boolean {
    return this.getLeaves().every(isNullish);
  }

  get isFunction(): boolean {
    return this.getLeaves().every((leaf) => leaf instanceof Callable);
  }

  get isArray(): boolean {
    return this.getLeaves().every((leaf) => leaf instanceof List);
  }

  get isObject(): boolean {
    return this.getLeaves().every((leaf) => leaf instanceof Dictionary && !leaf.isUrl);
  }

  /** Whether it is a string in every branch. The string may contain holes. */
  get isText(): boolean {
    return this.getLeaves().every((leaf) => leaf instanceof Text);
  }

  get isUnknown(): boolean {
    return this.getLeaves().some((leaf) => leaf instanceof Unknown);
  }

  /** Undefined where it is not known whether the value is truthy. */
  get isTruthy(): boolean | undefined {
    const [first, ...others] = new Set(this.getLeaves().map((leaf) => isTruthy(leaf, this.accessSpan)));
    return typeof first === "boolean" && others.length === 0 ? first : undefined;
  }

  /** Whether `getItems` or `getKeys` returns exactly the items or keys that the array or object has at runtime. */
  get isComplete(): boolean {
    const [only, ...others] = this.getContents();
    if (!only || others.length > 0) return false;
    return only instanceof Shape ? !only.openAt : !only.some((item) => item instanceof Gap);
  }

  get text(): string | undefined {
    const plainValue = this.isText ? this.toPlainValue() : undefined;
    return typeof plainValue === "string" ? plainValue : undefined;
  }

  /** The library call or the JSX element that returned this value. */
  get origin(): StaticCall | undefined {
    const [only, ...others] = this.getLeaves();
    const origin = only instanceof Unknown && others.length === 0 ? only.hints.origin : undefined;
    return origin && toStaticCall(this.interpreter, origin);
  }

  /** The local file that an import resolves to. */
  get file(): URI | undefined {
    const value = this.value instanceof Unknown ? this.value.hints.promised?.value : this.value;
    return value instanceof Deferred ? value.file : undefined;
  }

  /** Loads `file`. Returns the import that it re-exports as this value, without loading that, or else undefined. */
  findReexport(): StaticValue | undefined {
    const { interpreter, value } = this;
    const target = value instanceof Deferred ? interpreter.tryEvaluate(value.force) : undefined;
    return target instanceof Deferred ? this.wrapValue(target) : undefined;
  }

  get(...names: string[]): StaticValue {
    const [name, ...rest] = names;
    if (name === undefined) return this;
    const shape = this.getContents().findLast((content) => content instanceof Shape && content.properties.has(name));
    const span = (shape as Shape | undefined)?.properties.get(name)?.key ?? this.accessSpan;
    const readMember = (leaf: LeafValue): Value => {
      if (leaf instanceof Unknown) return new Unknown(leaf.span, { isOneLine: leaf.hints.isOneLine });
      return isNullish(leaf) || leaf instanceof Callable ? undefined : getMember(this.interpreter, leaf, name, span);
    };
    return this.deriveValue(readMember, span).get(...rest);
  }

  /** Evaluates `value === other`, where `other` is a `StaticValue` or a JSON value. */
  equals(other: unknown): StaticValue {
    const { interpreter, accessSpan } = this;
    return this.deriveValue(
      (leaf) => evaluateEquality(interpreter, leaf, this.unwrapValue(other, accessSpan), accessSpan),
      accessSpan,
    );
  }

  /** Calls the value as a function. Each argument is a `StaticValue` or a JSON value. */
  call(...args: unknown[]): StaticValue {
    const { interpreter, span } = this;
    const site = { interpreter, args: args.map((arg) => this.unwrapValue(arg, span)), span, isAwaited: true };
    const self = new Unknown(span);
    const callLeaf = (leaf: LeafValue): Value => {
      const result = leaf instanceof Callable ? callFunction(site, leaf, self) : new Unknown(span);
      return interpreter.isStrict ? awaitValue(interpreter, result) : result;
    };
    return this.deriveValue(callLeaf, span);
  }

  /** Unwraps calls such as `defineConfig(config)`, and calls a config that is a function. */
  resolveConfig(depth = MAX_CONFIG_DEPTH): StaticValue {
    return this.deriveValue((leaf) => {
      const leafValue = this.wrapValue(leaf);
      const wrapped = leafValue.origin?.args.find(
        (arg) => arg.isObject || arg.isFunction || arg.origin || arg.getAlternatives().length > 1,
      );
      const inner = leafValue.isFunction
        ? leafValue.call(leafValue.createUnknown("context"), leafValue.createUnknown("context"))
        : wrapped;
      return inner && depth > 0 ? inner.resolveConfig(depth - 1).value : leaf;
    }, this.accessSpan);
  }

  /** An unknown value to pass to a function. Calls of its methods are listed under this name. */
  createUnknown(name: string): StaticValue {
    return this.wrapValue(new Unknown(this.accessSpan, { name: { path: name }, identity: name }));
  }

  /** Replaces `undefined` with `fallback`, which is a `StaticValue` or a JSON value. */
  withDefault(fallback: unknown): StaticValue {
    const { accessSpan } = this;
    return this.deriveValue((leaf) => (leaf === undefined ? this.unwrapValue(fallback, accessSpan) : leaf), accessSpan);
  }

  /** Creates a value from `json`, which may contain `StaticValue`s, with this value's `accessSpan` as its source span. */
  createFromJson(json: unknown): StaticValue {
    return this.wrapValue(this.unwrapValue(json, this.accessSpan));
  }

  /** A string to pass to a function. */
  createFromFragments(fragments: readonly TextFragment[]): StaticValue {
    return this.wrapValue(undefined).deriveValue(
      () => convertFragmentsToText(this.interpreter, fragments, this.accessSpan),
      this.accessSpan,
    );
  }

  /** The alternatives, under conditions that cannot be known. */
  getAlternatives(): StaticValue[] {
    return this.getLeaves().map((leaf) => this.wrapValue(leaf));
  }

  /** The items that an array has in any branch. A spread library call is one item, with that call as its `origin`. */
  getItems(): StaticValue[] {
    const items = new Set(this.getContents().flatMap((content) => (content instanceof Shape ? [] : (content ?? []))));
    return [...items].flatMap((item) =>
      item instanceof Gap && !item.origin ? [] : wrapListItem(this.interpreter, item, this.accessSpan),
    );
  }

  /** The keys that an object has in any branch. */
  getKeys(): string[] {
    return [...this.getProperties().keys()];
  }

  getSourceKeys(): ObjectKey[] {
    return [...this.getProperties()].map(([name, property]) => {
      const duplicateSpans: SourceSpan[] = [];
      for (let duplicate = property.previousDuplicate; duplicate; duplicate = duplicate.previousDuplicate)
        duplicateSpans.push(duplicate.key);
      return { name, span: property.key, duplicateSpans };
    });
  }

  /** Converts to a JSON value, with `undefined` for a hole and where branches differ. */
  toPlainValue(): unknown {
    return this.interpreter.tryEvaluate(() => this.convertToPlain());
  }

  /** The fragments of `String(value)` in production. */
  toFragments(): readonly TextFragment[] {
    const getParts = ({ value, span }: StaticValue): readonly TextFragment[] => {
      if (!(value instanceof Text)) return [{ kind: "hole", span, isMultiline: true }];
      this.interpreter.spendOnCopy(value.length);
      return value.parts;
    };
    const text = this.deriveValue((leaf) => convertToText(this.interpreter, leaf, this.accessSpan), this.accessSpan);
    return selectStage(text.renderAlternatives(getParts), true);
  }

  toHole(isMultiline = true): TextFragment {
    return { kind: "hole", span: this.span, isMultiline };
  }

  /**
   * Renders each alternative, production and non-production, and merges the results. `renderValue` receives a single
   * value; for an array or an object, it is called once per possible state, with that state's items.
   */
  renderAlternatives(
    renderValue: (alternative: StaticValue, items: readonly StaticValue[]) => readonly TextFragment[],
  ): readonly TextFragment[] {
    const { interpreter } = this;
    const wrapItem = (item: Item): StaticValue => wrapListItem(interpreter, item, this.accessSpan);
    const visit = (leaf: LeafValue): Forked<readonly TextFragment[]> => {
      if (!(leaf instanceof List || leaf instanceof Dictionary) || (leaf instanceof Dictionary && leaf.isUrl))
        return renderValue(new StaticValue(interpreter, leaf, this.accessSpan, this.isGap), []);
      return interpreter.mapLeaves(interpreter.readCell<Shape | readonly Item[]>(leaf.cell), (content) => {
        if (content instanceof Unknown) return renderValue(this.wrapValue(content), []);
        return renderValue(this.wrapValue(leaf), content instanceof Shape ? [] : content.map(wrapItem));
      });
    };
    const tree = interpreter.tryEvaluate(() => interpreter.mapLeaves(this.getAwaitedValue(), visit));
    return tree ? mergeAlternatives(tree) : [{ kind: "hole", span: this.accessSpan, isMultiline: true }];
  }

  /** In strict mode a promise nested in a value is not awaited, which matches runtime behaviour. */
  private getAwaitedValue(): Value {
    return this.interpreter.isStrict ? this.value : awaitValue(this.interpreter, this.value);
  }

  private wrapValue(value: Value): StaticValue {
    return new StaticValue(this.interpreter, value, this.accessSpan);
  }

  private deriveValue(transform: (leaf: LeafValue) => Value, span: SourceSpan): StaticValue {
    const { interpreter } = this;
    const derived = interpreter.tryEvaluate(() => ({
      value: interpreter.mapLeaves(this.getAwaitedValue(), transform),
    }));
    return new StaticValue(interpreter, derived ? derived.value : new Unknown(span), span);
  }

  private getLeaves(): LeafValue[] {
    const { interpreter } = this;
    return (
      interpreter.tryEvaluate(() => interpreter.getLeaves(this.getAwaitedValue())) ?? [new Unknown(this.accessSpan)]
    );
  }

  private getContents(): Contents[] {
    const { interpreter } = this;
    const getLeafContents = (leaf: LeafValue): Contents[] =>
      leaf instanceof List || leaf instanceof Dictionary
        ? interpreter
            .getLeaves(interpreter.readCell<Shape | readonly Item[]>(leaf.cell))
            .map((content) => (content instanceof Unknown ? undefined : content))
        : [undefined];
    return interpreter.tryEvaluate(() => this.getLeaves().flatMap(getLeafContents)) ?? [];
  }

  private getProperties(): Map<string, Property> {
    return new Map(this.getContents().flatMap((content) => (content instanceof Shape ? getShapeEntries(content) : [])));
  }

  private convertToPlain(): unknown {
    const contents = this.getContents();
    if (this.isObject && contents.every(Boolean))
      return Object.fromEntries(this.getKeys().map((name) => [name, this.get(name).convertToPlain()]));
    if (this.isArray && contents.length === 1)
      return (contents[0] as readonly Item[] | undefined)?.map((item) =>
        item instanceof Gap ? undefined : this.wrapValue(item).convertToPlain(),
      );
    const constants = new Set(this.getLeaves().map((leaf) => findConstant(leaf)?.value));
    return constants.size === 1 ? [...constants][0] : undefined;
  }

  private unwrapValue(input: unknown, span: SourceSpan): Value {
    if (input instanceof StaticValue) return input.value;
    return convertJsonToValue(this.interpreter, input, span, (member) => this.unwrapValue(member, span));
  }
}

function wrapListItem(interpreter: AbstractInterpreter, item: Item, span: SourceSpan): StaticValue {
  return item instanceof Gap
    ? new StaticValue(interpreter, new Unknown(item.span, { origin: item.origin }), span, true)
    : new StaticValue(interpreter, item, span);
}

export function toStaticCall(
  interpreter: AbstractInterpreter,
  { name, callee, args, span, isCertain }: LibraryCall,
): StaticCall {
  const wrapArgument = (item: Item): StaticValue => wrapListItem(interpreter, item, span);
  return {
    name: name.path,
    from: name.from,
    callee: wrapArgument(callee),
    args: args.map(wrapArgument),
    span,
    isCertain,
  };
}
