import type { URI } from "vscode-uri";
import type { Hole, Literal, SourceSpan } from "../../util/text-fragments.ts";

/** One of two values, selected by an unknown condition. Forks with the same `condition` take the same branch. */
export class Fork<Leaf> {
  readonly condition: unknown;
  readonly span: SourceSpan;
  readonly yes: Forked<Leaf>;
  readonly no: Forked<Leaf>;
  /** The number of its leaves. */
  readonly size: number;

  constructor(condition: unknown, span: SourceSpan, yes: Forked<Leaf>, no: Forked<Leaf>) {
    this.condition = condition;
    this.span = span;
    this.yes = yes;
    this.no = no;
    this.size = (yes instanceof Fork ? yes.size : 1) + (no instanceof Fork ? no.size : 1);
  }
}

export type Forked<Leaf> = Leaf | Fork<Leaf>;

/** The condition that is true only in production. */
export const PRODUCTION = Symbol("production");

export type TextPart = Literal | Hole;

/** A string, some of whose parts may be unknown. */
export class Text {
  readonly parts: readonly TextPart[];
  readonly span: SourceSpan;
  /** The string's value. Undefined if it contains a hole. */
  readonly staticText: string | undefined;
  /** The total length of the literal parts. */
  readonly length: number;

  constructor(parts: readonly TextPart[], span: SourceSpan) {
    this.parts = parts;
    this.span = span;
    let staticText = "";
    for (const part of parts) if (part.kind === "literal") staticText += part.text;
    this.length = staticText.length;
    this.staticText = parts.some(({ kind }) => kind === "hole") ? undefined : staticText;
  }
}

/** The name of a value that the code does not define: an import from a package, or a global. */
export interface ExternalName {
  readonly from?: string;
  /** Such as `RouterModule.forRoot` or `createApp().use`. */
  readonly path: string;
}

/** Such as `h3 defineEventHandler`, or `Response` for a global. */
export const getQualifiedName = ({ from, path }: ExternalName): string => (from ? `${from} ${path}` : path);

export interface LibraryCall {
  readonly name: ExternalName;
  readonly callee: Value;
  readonly args: readonly Item[];
  readonly span: SourceSpan;
  /** False where it depends on an unknown condition. */
  readonly isCertain: boolean;
}

/** What is known of an environment variable whose value is not. */
export interface VariableConstraints {
  /** Whether it is a non-empty string. */
  readonly isSet: boolean;
  mayEqual(text: string): boolean;
}

interface UnknownHints {
  readonly name?: ExternalName;
  /** The call that returned it. */
  readonly origin?: LibraryCall;
  /** Whether its text is known to contain no line break. */
  readonly isOneLine?: boolean;
  /** Set if the value is an environment variable. */
  readonly variable?: VariableConstraints;
  /** Equal for two reads of the same value, so that conditions on them take the same branch. */
  readonly identity?: string;
  /** Set if the value is a regular expression literal. */
  readonly pattern?: { readonly source: string; readonly flags: string };
  /** Set if the value is a promise: the value that it resolves to. */
  readonly promised?: { readonly value: Value };
}

let unknownCount = 0;

/** An arbitrary value. It never aliases a tracked object, since objects are invalidated when they escape. */
export class Unknown {
  readonly span: SourceSpan;
  readonly hints: UnknownHints;
  readonly identity: string;

  constructor(span: SourceSpan, hints: UnknownHints = {}) {
    this.span = span;
    this.hints = hints;
    this.identity = hints.identity ?? `\0${unknownCount++}`;
  }
}

/** Any number of unknown items in a list. */
export class Gap {
  readonly span: SourceSpan;
  /** The library call whose result was spread. */
  readonly origin: LibraryCall | undefined;

  constructor(span: SourceSpan, origin?: LibraryCall) {
    this.span = span;
    this.origin = origin;
  }
}

export type Item = Value | Gap;

export interface Property {
  readonly value: Value;
  readonly key: SourceSpan;
  /** If set, a read of the property calls it, and `value` is unknown. */
  readonly getter?: { readonly callee: Value; call(self: Value, span: SourceSpan): Value };
  /** The previous property with the same name in the same object literal. */
  readonly previousDuplicate?: Property;
}

export type VariableReader = (name: string, span: SourceSpan) => Value;

/** An object's properties at one time. */
export class Shape {
  readonly properties: ReadonlyMap<string, Property>;
  /** The code that may have added further properties. Undefined if `properties` is complete. */
  readonly openAt: SourceSpan | undefined;
  /** Gives the further properties, if they are a copy of `process.env`. */
  readonly readVariable: VariableReader | undefined;

  constructor(
    properties: ReadonlyMap<string, Property> = new Map(),
    openAt?: SourceSpan,
    readVariable?: VariableReader,
  ) {
    this.readVariable = readVariable;
    this.properties = properties;
    this.openAt = openAt;
  }
}

export type CellContent = LeafValue | Deferred | readonly Item[] | Shape;

/** Speculatively evaluates code that may run at any time, and any number of times. */
export interface Probe {
  readonly run: () => void;
  isRunning: boolean;
  isStale: boolean;
}

/** Mutable storage: a variable, or the content of a list or an object. Only `AbstractInterpreter` accesses it. */
export interface HeapCell<CellValue extends CellContent = CellContent> {
  content: Forked<CellValue>;
  readonly createdAt: number;
  /** The code that may change the cell at any time, which makes its content permanently unknown. */
  invalidatedAt?: SourceSpan;
  readers?: Set<Probe>;
}

/** An array, or a `Set`. */
export class List {
  readonly cell: HeapCell<readonly Item[]>;
  readonly span: SourceSpan;
  readonly isSet: boolean;

  constructor(cell: HeapCell<readonly Item[]>, span: SourceSpan, isSet = false) {
    this.cell = cell;
    this.span = span;
    this.isSet = isSet;
  }
}

/** A `Map`. It is iterated like a `Set` of pairs of a key and a value. */
export class EntryList extends List {}

/** The result of a `Map`'s `keys`, `values` or `entries`. It has no array methods, so it is modelled as a `Set`. */
export class EntryIterator extends List {
  readonly map: EntryList;
  /** The content of `map` that the items are copied from. Undefined once they have been consumed. */
  mapContent: Forked<readonly Item[]> | undefined;

  constructor(cell: HeapCell<readonly Item[]>, span: SourceSpan, map: EntryList) {
    super(cell, span, true);
    this.map = map;
    this.mapContent = map.cell.content;
  }
}

export class Dictionary {
  readonly cell: HeapCell<Shape>;
  readonly span: SourceSpan;
  /** Whether it represents a `URL`, whose properties depend on each other. */
  readonly isUrl: boolean;
  hasGetter = false;

  constructor(cell: HeapCell<Shape>, span: SourceSpan, isUrl = false) {
    this.cell = cell;
    this.span = span;
    this.isUrl = isUrl;
  }
}

export class Callable {
  readonly span: SourceSpan;
  readonly invoke: (args: readonly Item[], self: Value, span: SourceSpan) => Value;
  /** Invalidates everything that the function's code references. Used when the function cannot be evaluated. */
  readonly invalidateReferences: () => void;
  readonly isAsync: boolean;
  /** Set only for a function of a package model. */
  members?: Dictionary;

  constructor(
    span: SourceSpan,
    invoke: (args: readonly Item[], self: Value, span: SourceSpan) => Value,
    invalidateReferences: () => void = () => {},
    isAsync = false,
  ) {
    this.span = span;
    this.invoke = invoke;
    this.invalidateReferences = invalidateReferences;
    this.isAsync = isAsync;
  }
}

/** An import, whose module is loaded only when its value is needed. */
export class Deferred {
  readonly force: () => Value;
  readonly file: URI;

  constructor(force: () => Value, file: URI) {
    this.force = force;
    this.file = file;
  }
}

export type Primitive = number | boolean | null | undefined;
export type LeafValue = Primitive | Text | List | Dictionary | Callable | Unknown;
export type Value = Forked<LeafValue | Deferred>;

export const isPrimitive = (value: unknown): value is Primitive => typeof value !== "object" || value === null;

export const isNullish = (value: unknown): value is null | undefined => value === undefined || value === null;

export const hasNoGap = (items: readonly Item[]): items is readonly Value[] =>
  !items.some((item) => item instanceof Gap);

/** Creates text that the code at `span` produces but does not contain verbatim. */
export const createText = (span: SourceSpan, text: string): Text =>
  new Text(text ? [{ kind: "literal", text, span, isVerbatim: false }] : [], span);

/** The whole text of a file. */
export function createFileText(file: URI, source: string): Text {
  const span = { file, source, start: 0, end: source.length };
  return new Text([{ kind: "literal", text: source, span, isVerbatim: true }], span);
}

export const createPromise = (value: Value, span: SourceSpan): Unknown => new Unknown(span, { promised: { value } });

/** The JavaScript value of a primitive or of a string without holes. */
export function findConstant(value: LeafValue): { readonly value: Primitive | string } | undefined {
  if (isPrimitive(value)) return { value };
  return value instanceof Text && value.staticText !== undefined ? { value: value.staticText } : undefined;
}
