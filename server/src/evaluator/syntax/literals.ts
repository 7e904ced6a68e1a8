import type * as t from "@babel/types";
import type { Literal, SourceSpan } from "../../util/text-fragments.ts";
import { concatenateItems } from "../builtins/lists.ts";
import { EvaluationAborted } from "../runtime/branching-state.ts";
import { callValue } from "../runtime/calls.ts";
import { iterateItems, spreadInto, withComputedProperty, withProperties } from "../runtime/members.ts";
import { convertToText, findStaticText, interpolateValues } from "../runtime/text.ts";
import { type Forked, Gap, type Item, type Property, Shape, Text, Unknown, type Value } from "../runtime/values.ts";
import { summarizeNode } from "./node-summary.ts";
import { evaluateKey } from "./patterns.ts";
import type { Scope } from "./scope.ts";

/** Source text that differs from its value: an escape sequence, or a line ending that a template normalises to LF. */
const ESCAPE_SEQUENCE = /(\\(?:u\{\w+\}|u\w{4}|x\w\w|[0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|.)|\r\n?)/s;

/** `span` excludes the quotes. The text is split at escape sequences, so that the parts between them are verbatim. */
function createLiteralText(span: SourceSpan, value: string, quote: Literal["quote"]): Text {
  // Most strings have no escape sequence. An empty one keeps its span, since completion starts there.
  if (value.length === span.end - span.start && !value.includes("\n"))
    return new Text([{ kind: "literal", text: value, span, isVerbatim: true, quote }], span);
  const parts: Literal[] = [];
  let [start, offset] = [span.start, 0];
  for (const [index, rawText] of span.source.slice(span.start, span.end).split(ESCAPE_SEQUENCE).entries()) {
    const isVerbatim = index % 2 === 0;
    const text = value.slice(offset, offset + (isVerbatim ? rawText.length : getDecodedLength(rawText)));
    const end = start + rawText.length;
    if (text) parts.push({ kind: "literal", text, span: { ...span, start, end }, isVerbatim, quote });
    [start, offset] = [end, offset + text.length];
  }
  return new Text(parts.length ? parts : [{ kind: "literal", text: "", span, isVerbatim: false, quote }], span);
}

function getDecodedLength(sequence: string): number {
  if (/^\\[\r\n\u2028\u2029]/.test(sequence)) return 0;
  return sequence.startsWith("\\u{") && Number.parseInt(sequence.slice(3), 16) > 0xffff ? 2 : 1;
}

export function evaluateStringLiteral(node: t.StringLiteral, scope: Scope): Text {
  const span = scope.getSpan(node);
  scope.interpreter.spendOnCopy(span.end - span.start);
  const quote = span.source[span.start] as Literal["quote"];
  return createLiteralText(scope.getSpan({ start: span.start + 1, end: span.end - 1 }), node.value, quote);
}

export function evaluateTemplateElement(node: t.TemplateElement, scope: Scope): Text {
  scope.interpreter.spendOnCopy(node.value.raw.length);
  if (typeof node.value.cooked !== "string") throw new EvaluationAborted();
  return createLiteralText(scope.getSpan(node), node.value.cooked, "`");
}

export function evaluateTemplateLiteral(node: t.TemplateLiteral, scope: Scope): Value {
  const values = node.quasis.flatMap((quasi, index) => {
    const expression = node.expressions[index];
    const text = evaluateTemplateElement(quasi, scope);
    return expression
      ? [text, convertToText(scope.interpreter, scope.evaluate(expression), scope.getSpan(expression))]
      : [text];
  });
  return interpolateValues(scope.interpreter, values, scope.getSpan(node));
}

/** The elements of an array, or the arguments of a call. */
export function evaluateItems(
  parent: t.Node,
  nodes: readonly (t.Node | null)[],
  scope: Scope,
): Forked<readonly Item[]> {
  const { interpreter } = scope;
  if (nodes.every((node) => node && node.type !== "SpreadElement"))
    return nodes.map((node) => scope.evaluate(node as t.Node));
  const itemGroups = nodes.map((node): Forked<readonly Item[]> => {
    // An array elision is a gap: array methods skip it, and loops do not.
    if (!node) return [new Gap(scope.getSpan(parent))];
    if (node.type !== "SpreadElement") return [scope.evaluate(node)];
    return iterateItems(interpreter, scope.evaluate(node.argument), scope.getSpan(node), (items) => items);
  });
  return concatenateItems(interpreter, itemGroups);
}

export function evaluateObjectLiteral(node: t.ObjectExpression, scope: Scope): Value {
  const { interpreter } = scope;
  const keys = new Map<string, Property>();
  // Outside strict mode, properties are also read without evaluation.
  const evaluatesGetters =
    interpreter.isStrict &&
    node.properties.every(
      (part) => part.type !== "SpreadElement" && !part.computed && !(isAccessor(part) && part.kind === "set"),
    );
  let shape: Forked<Shape> = new Shape();
  /** The properties since the last spread, which are added together. */
  let pendingProperties = new Map<string, Property>();
  const extendShape = (transform: (accumulated: Shape) => Forked<Shape>): void => {
    const properties = pendingProperties;
    pendingProperties = new Map();
    shape = interpreter.mapLeaves<Shape, Shape>(shape, (accumulated) =>
      transform(withProperties(interpreter, accumulated, properties)),
    );
  };
  for (const part of node.properties) {
    const span = scope.getSpan(part);
    if (part.type === "SpreadElement") {
      const spread = scope.evaluate(part.argument);
      extendShape((accumulated) => spreadInto(interpreter, accumulated, spread, span));
      continue;
    }
    const key = evaluateKey(part, scope);
    const value = isAccessor(part)
      ? new Unknown(span)
      : scope.evaluate(part.type === "ObjectMethod" ? part : part.value);
    const name = findStaticText(interpreter, key);
    const property = {
      key: scope.getSpan(part.key),
      value,
      getter: evaluatesGetters && isAccessor(part) ? createGetter(part, scope) : undefined,
      previousDuplicate: name === undefined ? undefined : keys.get(name),
    };
    if (name === undefined || name === "__proto__") {
      extendShape((accumulated) => withComputedProperty(interpreter, accumulated, key, property));
      continue;
    }
    pendingProperties.set(name, property);
    keys.set(name, property);
  }
  extendShape((accumulated) => accumulated);
  const object = interpreter.createDictionary(shape, scope.getSpan(node));
  object.hasGetter = evaluatesGetters && node.properties.some(isAccessor);
  for (const accessor of evaluatesGetters ? [] : node.properties.filter(isAccessor)) {
    interpreter.escapeValue(scope.evaluate(accessor), object.span);
    if (accessor.kind === "set" || summarizeNode(accessor).names.has("this"))
      interpreter.escapeValue(object, object.span);
  }
  return object;
}

function createGetter(node: t.ObjectMethod, scope: Scope): Property["getter"] {
  const callee = scope.evaluate(node);
  return { callee, call: (self, span) => callValue(scope.interpreter, callee, [], span, self) };
}

const isAccessor = (part: t.Node): part is t.ObjectMethod & { kind: "get" | "set" } =>
  part.type === "ObjectMethod" && part.kind !== "method";
