import type { SourceSpan } from "../../util/text-fragments.ts";
import type { AbstractInterpreter } from "../runtime/abstract-interpreter.ts";
import { createText, findConstant, type LeafValue, type Primitive, type Value } from "../runtime/values.ts";

/** A built-in returns this for arguments that it does not support, before it has any side effect. */
export const UNSUPPORTED = Symbol("unsupported");

export interface Invocation {
  readonly interpreter: AbstractInterpreter;
  readonly args: readonly LeafValue[];
  readonly span: SourceSpan;
}

export type BuiltinResult = Value | typeof UNSUPPORTED;

export type Builtin = (invocation: Invocation) => BuiltinResult;

export type Constant = Primitive | string;

/** Undefined unless all are primitives or known strings. */
export function findConstants(values: readonly LeafValue[]): Constant[] | undefined {
  const constants = values.map(findConstant);
  return constants.every((constant) => constant !== undefined) ? constants.map(({ value }) => value) : undefined;
}

export const convertConstantToValue = (constant: Constant, span: SourceSpan): LeafValue =>
  typeof constant === "string" ? createText(span, constant) : constant;

/** The start and end index of `slice(from, to)` for `length`. Undefined unless both are integers or omitted. */
export function getSliceBounds(args: readonly LeafValue[], length: number): [number, number] | undefined {
  const [from = 0, to = length] = args;
  if (!Number.isInteger(from) || !Number.isInteger(to)) return undefined;
  const clampIndex = (index: number): number => (index < 0 ? Math.max(length + index, 0) : Math.min(index, length));
  return [clampIndex(from as number), clampIndex(to as number)];
}
