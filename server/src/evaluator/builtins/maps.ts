import { callUnknown, callValue } from "../runtime/calls.ts";
import { iterateItems } from "../runtime/members.ts";
import {
  Callable,
  EntryIterator,
  EntryList,
  findConstant,
  Gap,
  type Item,
  type LeafValue,
  List,
  Unknown,
  type Value,
} from "../runtime/values.ts";
import { type BuiltinResult, type Invocation, UNSUPPORTED } from "./builtin.ts";
import { withMutationCheck } from "./lists.ts";

type Entries = Map<unknown, readonly [key: LeafValue, value: Value]>;

/** Indexes `pairs` by key. Returns undefined unless each is a known pair whose key is a constant. */
function indexEntries({ interpreter }: Invocation, pairs: readonly Item[]): Entries | undefined {
  const entries: Entries = new Map();
  interpreter.spendSteps(pairs.length);
  for (const pair of pairs) {
    const items = pair instanceof List && !pair.isSet ? interpreter.readCell(pair.cell) : undefined;
    if (!Array.isArray(items) || items.some((item) => item instanceof Gap)) return undefined;
    const constant = findConstant(items[0]);
    if (!constant) return undefined;
    entries.set(constant.value, [items[0], items[1]]);
  }
  return entries;
}

const createPairs = ({ interpreter, span }: Invocation, entries: Entries): List[] =>
  [...entries.values()].map((entry) => interpreter.createList(entry, span));

export function constructMap(invocation: Invocation): BuiltinResult {
  const { interpreter, args, span } = invocation;
  return iterateItems(interpreter, args[0] ?? interpreter.createList([], span), span, (pairs): Value => {
    const entries = indexEntries(invocation, pairs);
    if (entries) return new EntryList(interpreter.createCell(createPairs(invocation, entries)), span, true);
    return callUnknown(interpreter, new Unknown(span), pairs, span);
  });
}

export function callMapMethod(
  invocation: Invocation,
  self: EntryList,
  pairs: readonly Item[],
  name: string,
): BuiltinResult {
  const { interpreter, args, span } = invocation;
  const entries = indexEntries(invocation, pairs);
  if (!entries) return UNSUPPORTED;
  const createIterator = (items: readonly Value[]): List =>
    new EntryIterator(interpreter.createCell(items), span, self);
  if (name === "entries") return createIterator(createPairs(invocation, entries));
  if (name === "keys" || name === "values")
    return createIterator([...entries.values()].map(([key, value]) => (name === "keys" ? key : value)));
  if (name === "forEach" && args[0] instanceof Callable)
    return withMutationCheck(self, () => {
      for (const [key, value] of entries.values()) callValue(interpreter, args[0], [value, key, self], span, args[1]);
      return undefined;
    });
  const constant = findConstant(args[0]);
  if (!constant) return UNSUPPORTED;
  if (name === "get") return entries.get(constant.value)?.[1];
  if (name === "has") return entries.has(constant.value);
  if (name !== "set") return UNSUPPORTED;
  interpreter.writeCell(self.cell, createPairs(invocation, entries.set(constant.value, [args[0], args[1]])));
  return self;
}
