import type { SourceSpan } from "../../util/text-fragments.ts";
import type { AbstractInterpreter } from "./abstract-interpreter.ts";
import { EvaluationAborted } from "./branching-state.ts";
import { copyProcessVariables, resolveExternalValue, writeProcessVariable } from "./externals.ts";
import { evaluateEquality } from "./operators.ts";
import { convertToText, createTextSlicer, withItems } from "./text.ts";
import {
  Callable,
  createText,
  Dictionary,
  EntryIterator,
  EntryList,
  type ExternalName,
  type Forked,
  findConstant,
  Gap,
  getQualifiedName,
  hasNoGap,
  type Item,
  isNullish,
  isPrimitive,
  type LeafValue,
  List,
  type Property,
  Shape,
  Text,
  Unknown,
  type Value,
} from "./values.ts";

/** Properties that contain a URL or a URL component, such as those of a request, a `URL` or a site config. */
const URL_PROPERTY = /^(?:origin|host|hostname|href|protocol|pathname|port|site|domain|headers)$|url$/i;

/** The cost of copying one property, in copied list items. */
const PROPERTY_COPY_COST = 8;
const MAX_LOOKUP_KEY_COUNT = 16;

/** The name of a property, or undefined where it is unknown. */
export function toPropertyName(key: LeafValue): string | undefined {
  const constant = findConstant(key);
  return constant && String(constant.value);
}

const parseArrayIndex = (name: string): number | undefined =>
  /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : undefined;

/** A default import is treated as the module itself, as in CommonJS. */
const appendMemberName = ({ from, path }: ExternalName, member: string): ExternalName => ({
  from,
  path: from && path === "default" ? member : `${path}.${member}`,
});

/** Evaluates `object[key]`. */
export function getComputedMember(
  interpreter: AbstractInterpreter,
  object: Value,
  key: Value,
  span: SourceSpan,
): Value {
  return interpreter.mapLeaves(key, (leaf) => {
    const name = toPropertyName(leaf);
    if (name !== undefined) return getMember(interpreter, object, name, span);
    return leaf instanceof Unknown && leaf.hints.variable
      ? lookUpVariable(interpreter, object, leaf, span)
      : getUnknownMember(interpreter, object, span);
  });
}

/** Evaluates `object[variable]` by comparing the environment variable with each key. */
function lookUpVariable(interpreter: AbstractInterpreter, object: Value, variable: Unknown, span: SourceSpan): Value {
  const findFirstMatch = ([entry, ...rest]: readonly [string, Property][]): Value =>
    entry &&
    interpreter.mapLeaves(evaluateEquality(interpreter, variable, createText(span, entry[0]), span), (isEqual) =>
      isEqual ? getMember(interpreter, object, entry[0], span) : findFirstMatch(rest),
    );
  return interpreter.mapLeaves(object, (leaf) =>
    interpreter.mapLeaves(leaf instanceof Dictionary ? interpreter.readCell(leaf.cell) : undefined, (shape) =>
      shape instanceof Shape && !shape.openAt && shape.properties.size <= MAX_LOOKUP_KEY_COUNT
        ? findFirstMatch([...shape.properties])
        : getUnknownMember(interpreter, leaf, span),
    ),
  );
}

/** The unknown result may alias any member of `object`, so all members escape. */
function getUnknownMember(interpreter: AbstractInterpreter, object: Value, span: SourceSpan): Unknown {
  interpreter.recordThrowPoint();
  interpreter.mapLeaves(object, (leaf) => {
    escapeIfHasGetter(interpreter, leaf, span);
    if (leaf instanceof List || leaf instanceof Dictionary)
      interpreter.escapeValue(interpreter.readCell(leaf.cell as never), span);
  });
  return new Unknown(span);
}

/** Only a read by name evaluates a getter. Any other access to its object may run it, or be refused by it. */
function escapeIfHasGetter(interpreter: AbstractInterpreter, object: LeafValue, span: SourceSpan): void {
  if (object instanceof Dictionary && object.hasGetter) interpreter.escapeValue(object, span);
}

/** Evaluates `object.name`. */
export function getMember(interpreter: AbstractInterpreter, object: Value, name: string, span: SourceSpan): Value {
  return interpreter.mapLeaves(object, (leaf): Value => {
    if (leaf instanceof Dictionary) return getProperty(interpreter, leaf, name, span);
    if (leaf instanceof Callable && leaf.members) return getProperty(interpreter, leaf.members, name, span);
    if (leaf instanceof List)
      return withItems(interpreter, leaf, (items) => getItem(interpreter, leaf, items, name, span));
    if (leaf instanceof Text && leaf.staticText !== undefined) {
      const index = parseArrayIndex(name);
      if (name === "length") return leaf.length;
      if (index !== undefined) return index < leaf.length ? createTextSlicer(leaf)(index, index + 1) : undefined;
    }
    if (isPrimitive(leaf) || leaf instanceof Text) {
      if (
        !isNullish(leaf) &&
        parseArrayIndex(name) === undefined &&
        !(name in Object(leaf instanceof Text ? "" : leaf))
      )
        return undefined;
    }
    if (leaf instanceof Callable) interpreter.escapeValue(leaf, span);
    const { name: owner, isOneLine, origin } = leaf instanceof Unknown ? leaf.hints : ({} as Unknown["hints"]);
    interpreter.recordThrowPoint(owner);
    if (origin && interpreter.isStrict) interpreter.escapeValue(leaf, span);
    const hints = {
      name: owner && appendMemberName(owner, name),
      isOneLine: isOneLine || URL_PROPERTY.test(name),
      identity: leaf instanceof Unknown ? interpreter.getMemberIdentity(leaf, name) : undefined,
    };
    return resolveExternalValue(interpreter, new Unknown(span, hints));
  });
}

function getProperty(interpreter: AbstractInterpreter, object: Dictionary, name: string, span: SourceSpan): Value {
  return interpreter.mapLeaves(interpreter.readCell(object.cell), (shape): Value => {
    const property = shape instanceof Shape ? shape.properties.get(name) : undefined;
    if (property?.getter) return property.getter.call(object, span);
    if (property) return interpreter.isStrict ? interpreter.resolveValue(property.value) : property.value;
    if (shape instanceof Shape && shape.readVariable && !(name in {})) return shape.readVariable(name, span);
    if (shape instanceof Shape && !shape.openAt && !object.isUrl && !(name in {})) return undefined;
    if (object.isUrl) interpreter.escapeValue(object, span);
    return new Unknown(span, { isOneLine: URL_PROPERTY.test(name) });
  });
}

function getItem(
  interpreter: AbstractInterpreter,
  list: List,
  items: readonly Item[],
  name: string,
  span: SourceSpan,
): Value {
  if (name === (list.isSet ? "size" : "length")) return hasNoGap(items) ? items.length : new Unknown(span);
  const index = list.isSet ? undefined : parseArrayIndex(name);
  if (index !== undefined) return getItemAt(interpreter, items, index, span);
  if (list instanceof EntryList) return new Unknown(span);
  return hasNoGap(items) && !(name in (list.isSet ? Set : Array).prototype) ? undefined : new Unknown(span);
}

export function getItemAt(
  interpreter: AbstractInterpreter,
  items: readonly Item[],
  index: number,
  span: SourceSpan,
): Value {
  const gapIndex = items.findIndex((item) => item instanceof Gap);
  if (gapIndex < 0 || index < gapIndex) return items[index] as Value;
  interpreter.escapeValue(items.slice(gapIndex), span);
  return new Unknown(span);
}

/** Evaluates `object[key] = value`. */
export function setMember(
  interpreter: AbstractInterpreter,
  object: Value,
  key: Value,
  value: Value,
  span: SourceSpan,
): void {
  interpreter.mapCombinations([object, key], ([target, leaf]) => {
    const name = toPropertyName(leaf);
    const escapeOperands = (): void => interpreter.escapeValue([target, value], span);
    if (target instanceof Dictionary && !target.isUrl && name !== undefined && name !== "__proto__")
      return updateShape(
        interpreter,
        target,
        (shape) => withProperties(interpreter, shape, [[name, { value, key: span }]]),
        value,
      );
    const index = parseArrayIndex(name ?? "");
    if (target instanceof List && !target.isSet && index !== undefined)
      return withItems(interpreter, target, (items) => {
        if (!hasNoGap(items) || index > items.length) return escapeOperands();
        interpreter.writeCell(target.cell, items.toSpliced(index, 1, value));
      });
    if (target instanceof Unknown && target.hints.name?.path === "process.env" && name !== undefined)
      return writeProcessVariable(interpreter, name, convertToText(interpreter, value, span), span);
    interpreter.recordMutation(target);
    // Patching a built-in invalidates the evaluator's model of its methods.
    if (
      interpreter.isStrict &&
      target instanceof Unknown &&
      /^(?:Array|Object|String)\b/.test(target.hints.name?.path ?? "")
    )
      throw new EvaluationAborted();
    interpreter.recordThrowPoint();
    if (interpreter.isStrict || !(target instanceof Unknown)) escapeOperands();
  });
}

/** Applies `change` to the shape of `object`. If `object` is invalidated, `added` escapes instead. */
export function updateShape(
  interpreter: AbstractInterpreter,
  object: Dictionary,
  change: (shape: Shape) => Forked<Shape>,
  added?: Value,
): void {
  escapeIfHasGetter(interpreter, object, object.span);
  interpreter.mapLeaves(interpreter.readCell(object.cell), (shape) => {
    if (shape instanceof Unknown) interpreter.escapeValue(added, shape.span);
    else interpreter.writeCell(object.cell, change(shape));
  });
}

export function withProperties(
  interpreter: AbstractInterpreter,
  shape: Shape,
  added: Iterable<readonly [string, Property]>,
): Shape {
  interpreter.spendOnCopy(PROPERTY_COPY_COST * shape.properties.size);
  const properties = new Map(shape.properties);
  for (const [name, property] of added) properties.set(name, property);
  return new Shape(properties, shape.openAt, shape.readVariable);
}

/** Evaluates `{...shape, [key]: value}`. */
export function withComputedProperty(
  interpreter: AbstractInterpreter,
  shape: Shape,
  key: Value,
  property: Property,
): Forked<Shape> {
  return interpreter.mapLeaves(key, (leaf) => {
    const name = toPropertyName(leaf);
    if (name !== undefined && name !== "__proto__") return withProperties(interpreter, shape, [[name, property]]);
    interpreter.escapeValue(property.value, property.key);
    return spreadInto(interpreter, shape, new Unknown(property.key), property.key);
  });
}

export function omitProperties(shape: Shape, names: readonly string[]): Shape {
  return new Shape(new Map([...shape.properties].filter(([name]) => !names.includes(name))), shape.openAt);
}

/** Visits the properties that `{...value}` copies. */
export function withShape<Result>(
  interpreter: AbstractInterpreter,
  value: Value,
  span: SourceSpan,
  visit: (shape: Shape) => Forked<Result>,
): Forked<Result> {
  const visitOpenShape = (openSpan: SourceSpan): Forked<Result> => visit(new Shape(new Map(), openSpan));
  return interpreter.mapLeaves(value, (leaf) => {
    if (isPrimitive(leaf)) return visit(new Shape());
    if (leaf instanceof Unknown && leaf.hints.name && getQualifiedName(leaf.hints.name) === "process.env")
      return visit(new Shape(new Map(), leaf.span, copyProcessVariables(interpreter)));
    escapeIfHasGetter(interpreter, leaf, span);
    if (leaf instanceof Dictionary && !leaf.isUrl)
      return interpreter.mapLeaves(interpreter.readCell(leaf.cell), (shape) => {
        if (shape instanceof Unknown) return visitOpenShape(shape.span);
        interpreter.spendOnCopy(PROPERTY_COPY_COST * shape.properties.size);
        return visit(shape);
      });
    if (interpreter.isStrict) interpreter.escapeValue(leaf, span);
    return visitOpenShape(leaf instanceof Unknown ? leaf.span : span);
  });
}

/** Evaluates `{...shape, ...value}`. */
export function spreadInto(
  interpreter: AbstractInterpreter,
  shape: Shape,
  value: Value,
  span: SourceSpan,
): Forked<Shape> {
  return withShape(interpreter, value, span, ({ properties, openAt, readVariable }) => {
    const previousProperties = [...shape.properties].map(([name, property]): [string, Property] => {
      if (!openAt || properties.has(name)) return [name, property];
      interpreter.escapeValue(property.value, openAt);
      const selectOverride = (leaf: LeafValue): Value => (leaf instanceof Text ? leaf : new Unknown(openAt));
      const value = interpreter.mapLeaves(readVariable?.(name, openAt), selectOverride);
      return [name, { key: property.key, value }];
    });
    const reader = openAt ? (shape.openAt ? undefined : readVariable) : shape.readVariable;
    return new Shape(new Map([...previousProperties, ...properties]), openAt ?? shape.openAt, reader);
  });
}

/** Returns the properties in JavaScript's enumeration order, which puts integer keys first. */
export function getShapeEntries({ properties }: Shape): [string, Property][] {
  const getSortKey = (name: string): number => parseArrayIndex(name) ?? Number.MAX_SAFE_INTEGER;
  return [...properties].sort(([a], [b]) => getSortKey(a) - getSortKey(b));
}

/** Visits the items that `[...value]` copies. */
export function iterateItems<Result>(
  interpreter: AbstractInterpreter,
  value: Value,
  span: SourceSpan,
  visit: (items: readonly Item[]) => Forked<Result>,
): Forked<Result> {
  return interpreter.mapLeaves(value, (leaf) => {
    if (leaf instanceof EntryIterator) {
      // An iterator yields each item once, and reflects later changes to its map.
      if (interpreter.readCell(leaf.map.cell) !== leaf.mapContent) interpreter.escapeValue([leaf, leaf.map], span);
      leaf.mapContent = undefined;
    }
    if (leaf instanceof List) return withItems(interpreter, leaf, visit);
    if (leaf instanceof Text && leaf.staticText !== undefined) {
      interpreter.spendSteps(leaf.length);
      return visit([...leaf.staticText].map((character) => createText(leaf.span, character)));
    }
    interpreter.recordThrowPoint();
    if (interpreter.isStrict) interpreter.escapeValue(leaf, span);
    return visit([leaf instanceof Unknown ? new Gap(leaf.span, leaf.hints.origin) : new Gap(span)]);
  });
}
