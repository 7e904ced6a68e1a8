import type { SourceSpan } from "../../util/text-fragments.ts";
import type { AbstractInterpreter } from "../runtime/abstract-interpreter.ts";
import { EvaluationAborted } from "../runtime/branching-state.ts";
import { callValue } from "../runtime/calls.ts";
import { branchOnTruthiness, evaluateEquality } from "../runtime/operators.ts";
import { convertToText, joinItems, withItems } from "../runtime/text.ts";
import {
  Callable,
  createText,
  EntryIterator,
  Fork,
  type Forked,
  findConstant,
  Gap,
  hasNoGap,
  type Item,
  type LeafValue,
  List,
  Text,
  Unknown,
  type Value,
} from "../runtime/values.ts";
import { type BuiltinResult, getSliceBounds, type Invocation, UNSUPPORTED } from "./builtin.ts";

interface ListCall extends Invocation {
  readonly self: List;
  readonly items: readonly Item[];
}

type Method = (invocation: ListCall) => BuiltinResult;

/** Concatenates groups of items, each of which may depend on conditions. */
export function concatenateItems(
  interpreter: AbstractInterpreter,
  itemGroups: readonly Forked<readonly Item[]>[],
): Forked<readonly Item[]> {
  const widenToGap = (fork: Fork<readonly Item[]>): Item[] => {
    interpreter.escapeValue(fork, fork.span);
    return [new Gap(fork.span)];
  };
  return interpreter.mapCombinations(interpreter.limitCombinations(itemGroups, widenToGap), (resolvedGroups) => {
    const itemCount = resolvedGroups.reduce((count, group) => count + group.length, 0);
    interpreter.checkItemCount(itemCount);
    interpreter.spendOnCopy(itemCount);
    return resolvedGroups.flat();
  });
}

/** Aborts evaluation if `run` mutates `list`, since loops iterate over a snapshot of it. */
export function withMutationCheck<Result>(list: LeafValue, run: () => Result): Result {
  const cell = list instanceof EntryIterator ? list.map.cell : list instanceof List ? list.cell : undefined;
  const [content, invalidatedAt] = [cell?.content, cell?.invalidatedAt];
  const result = run();
  if (cell?.content !== content || cell?.invalidatedAt !== invalidatedAt) throw new EvaluationAborted();
  return result;
}

/** Calls the callback on each item, and collects the items that `selectItems` returns for each result. */
function collectResults(
  { interpreter, self, items, args: [callback, thisArgument], span }: ListCall,
  selectItems: (result: Value, item: Value) => Forked<readonly Item[]>,
): Forked<readonly Item[]>[] {
  let isIndexKnown = true;
  const visit = (item: Item, index: number): Forked<readonly Item[]> => {
    const callOn = (element: Value): Value =>
      callValue(interpreter, callback, [element, isIndexKnown ? index : new Unknown(span), self], span, thisArgument);
    if (!(item instanceof Gap)) return selectItems(callOn(item), item);
    isIndexKnown = false;
    const run = (): void => interpreter.escapeValue(callOn(new Unknown(item.span)), span);
    interpreter.registerProbe(run, span, () => interpreter.escapeValue([callback, self, thisArgument], span));
    return [item];
  };
  return withMutationCheck(self, () => items.map(visit));
}

const createCollectMethod =
  (selectItems: (invocation: ListCall, result: Value, item: Value) => Forked<readonly Item[]>): Method =>
  (invocation) => {
    const { interpreter, args, span } = invocation;
    if (!(args[0] instanceof Callable)) return UNSUPPORTED;
    const itemGroups = collectResults(invocation, (result, item) => selectItems(invocation, result, item));
    return interpreter.createList(concatenateItems(interpreter, itemGroups), span);
  };

/** An array's items, or any other value alone, as `concat` and `flat` take them. */
function flattenItem(interpreter: AbstractInterpreter, item: Item): Forked<readonly Item[]> {
  if (item instanceof Gap) return [item];
  return interpreter.mapLeaves(item, (leaf): Forked<readonly Item[]> => {
    if (leaf instanceof List && !leaf.isSet) return withItems(interpreter, leaf, (items) => items);
    if (!(leaf instanceof Unknown)) return [leaf];
    interpreter.escapeValue(leaf, leaf.span);
    return [new Gap(leaf.span, leaf.hints.origin)];
  });
}

/** The result for the first item that passes the test. */
function searchItems(
  { interpreter, items, span }: Omit<ListCall, "self" | "args">,
  test: (item: Value, index: number) => Value,
  getResult: (item: Value, index: number) => Value,
  defaultResult: Value,
): BuiltinResult {
  if (!hasNoGap(items)) return UNSUPPORTED;
  const searchFrom = (start: number): Value => {
    for (let index = start; index < items.length; index++) {
      const item = items[index];
      const passes = interpreter.resolveValue(
        branchOnTruthiness(interpreter, test(item, index), span, (isTrue) => isTrue),
      );
      if (passes !== false)
        return interpreter.mapLeaves(passes, (isTrue) => (isTrue ? getResult(item, index) : searchFrom(index + 1)));
    }
    return defaultResult;
  };
  return searchFrom(0);
}

const createPredicateSearch =
  (expected: boolean, getResult: (item: Value, index: number) => Value, defaultResult: Value): Method =>
  (invocation) => {
    const { interpreter, self, args, span } = invocation;
    if (!(args[0] instanceof Callable)) return UNSUPPORTED;
    const test = (item: Value, index: number): Value =>
      branchOnTruthiness(
        interpreter,
        callValue(interpreter, args[0], [item, index, self], span, args[1]),
        span,
        (isTrue) => isTrue === expected,
      );
    return withMutationCheck(self, () => searchItems(invocation, test, getResult, defaultResult));
  };

const createValueSearch =
  (getResult: (item: Value, index: number) => Value, defaultResult: Value): Method =>
  (invocation) => {
    const { interpreter, args, span } = invocation;
    if (args.length !== 1 || Number.isNaN(args[0])) return UNSUPPORTED;
    return searchItems(
      invocation,
      (item) => evaluateEquality(interpreter, item, args[0], span),
      getResult,
      defaultResult,
    );
  };

const reduceItems: Method = ({ interpreter, self, items, args, span }) => {
  if (!hasNoGap(items) || args.length < 2 || !(args[0] instanceof Callable)) return UNSUPPORTED;
  const step = (accumulator: Value, item: Value, index: number): Value =>
    callValue(interpreter, args[0], [accumulator, item, index, self], span);
  return withMutationCheck(self, () => items.reduce(step, args[1]));
};

/** Returns undefined if an item is not a single constant, since it then cannot be compared with the others. */
function findConstantItems(
  interpreter: AbstractInterpreter,
  items: readonly Item[],
): { item: LeafValue; value: unknown }[] | undefined {
  const entries = items.map((unresolved) => {
    const item = unresolved instanceof Gap ? unresolved : interpreter.resolveValue(unresolved);
    const constant = item instanceof Gap || item instanceof Fork ? undefined : findConstant(item);
    return constant && { item: item as LeafValue, value: constant.value };
  });
  return entries.every((entry) => entry !== undefined) ? entries : undefined;
}

/** The items that a `Set` keeps. */
export function deduplicateItems(interpreter: AbstractInterpreter, items: readonly Item[]): Item[] | undefined {
  const seen = new Set<unknown>();
  return findConstantItems(interpreter, items)
    ?.filter(({ value }) => !seen.has(value) && seen.add(value))
    .map(({ item }) => item);
}

function sortItems({ interpreter, items, args }: ListCall): Item[] | undefined {
  const entries = args.length === 0 ? findConstantItems(interpreter, items) : undefined;
  if (!entries?.every(({ item }) => item instanceof Text)) return undefined;
  interpreter.spendSteps(items.length);
  const compareStrings = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  return entries.sort((a, b) => compareStrings(a.value as string, b.value as string)).map(({ item }) => item);
}

const createCopyingMethod =
  (copy: (invocation: ListCall) => Forked<readonly Item[]> | undefined): Method =>
  (invocation) => {
    const items = copy(invocation);
    return items ? invocation.interpreter.createList(items, invocation.span) : UNSUPPORTED;
  };

const createMutatingMethod =
  (change: (invocation: ListCall) => readonly Item[] | undefined): Method =>
  (invocation) => {
    const items = change(invocation);
    if (!items) return UNSUPPORTED;
    invocation.interpreter.writeCell(invocation.self.cell, items);
    return invocation.self;
  };

/** Implements `pop` (`index` -1) or `shift` (`index` 0). */
const createRemovalMethod =
  (index: number): Method =>
  ({ interpreter, self, items }) => {
    if (!hasNoGap(items)) return UNSUPPORTED;
    interpreter.writeCell(self.cell, items.toSpliced(index, 1));
    return items.at(index);
  };

const spliceItems: Method = ({ interpreter, self, items, args: [start, count, ...added], span }) => {
  if (!hasNoGap(items) || typeof start !== "number" || typeof count !== "number") return UNSUPPORTED;
  const remaining = [...items];
  const removed = remaining.splice(start, count, ...added);
  interpreter.checkItemCount(remaining.length);
  interpreter.writeCell(self.cell, remaining);
  return interpreter.createList(removed, span);
};

const forEach: Method = (invocation) =>
  invocation.args[0] instanceof Callable ? void collectResults(invocation, () => []) : UNSUPPORTED;
const includes = createValueSearch(() => true, false);
const reverseItems = ({ items }: ListCall): Item[] => items.toReversed();

export const ARRAY_METHODS = new Map<string, Method>([
  ["at", ({ items, args: [index] }) => (hasNoGap(items) && typeof index === "number" ? items.at(index) : UNSUPPORTED)],
  [
    "concat",
    createCopyingMethod(({ interpreter, items, args }) =>
      concatenateItems(interpreter, [items, ...args.map((arg) => flattenItem(interpreter, arg))]),
    ),
  ],
  ["every", createPredicateSearch(false, () => false, true)],
  [
    "filter",
    createCollectMethod(({ interpreter, span }, result, item) =>
      branchOnTruthiness(interpreter, result, span, (isTrue) => (isTrue ? [item] : [])),
    ),
  ],
  ["find", createPredicateSearch(true, (item) => item, undefined)],
  ["findIndex", createPredicateSearch(true, (_, index) => index, -1)],
  [
    "flat",
    createCopyingMethod(({ interpreter, items, args }) =>
      args.length
        ? undefined
        : concatenateItems(
            interpreter,
            items.map((item) => flattenItem(interpreter, item)),
          ),
    ),
  ],
  ["flatMap", createCollectMethod(({ interpreter }, result) => flattenItem(interpreter, result))],
  ["forEach", forEach],
  ["includes", includes],
  ["indexOf", createValueSearch((_, index) => index, -1)],
  [
    "join",
    ({ interpreter, items, args: [separator], span }) =>
      interpreter.mapLeaves(
        separator === undefined ? createText(span, ",") : convertToText(interpreter, separator, span),
        (text) => joinItems(interpreter, items, text, span),
      ),
  ],
  ["map", createCollectMethod((_, result) => [result])],
  ["pop", createRemovalMethod(-1)],
  ["reduce", reduceItems],
  ["reverse", createMutatingMethod(reverseItems)],
  [
    "slice",
    createCopyingMethod(({ items, args }) => {
      const bounds = hasNoGap(items) || args.length === 0 ? getSliceBounds(args, items.length) : undefined;
      return bounds && items.slice(...bounds);
    }),
  ],
  ["shift", createRemovalMethod(0)],
  ["some", createPredicateSearch(true, () => true, false)],
  ["sort", createMutatingMethod(sortItems)],
  ["splice", spliceItems],
  ["toReversed", createCopyingMethod(reverseItems)],
  ["toSorted", createCopyingMethod(sortItems)],
]);

export const SET_METHODS = new Map<string, Method>([
  ["add", createMutatingMethod(({ interpreter, items, args }) => deduplicateItems(interpreter, [...items, args[0]]))],
  ["has", includes],
]);

/** Implements `push` and `unshift`, whose arguments may be unknown. */
export function insertItems(
  interpreter: AbstractInterpreter,
  list: List,
  added: readonly Item[],
  atEnd: boolean,
  span: SourceSpan,
): Value {
  return withItems(interpreter, list, (items) => {
    interpreter.checkItemCount(items.length + added.length);
    const newItems = atEnd ? [...items, ...added] : [...added, ...items];
    interpreter.writeCell(list.cell, newItems);
    return hasNoGap(newItems) ? newItems.length : new Unknown(span);
  });
}
