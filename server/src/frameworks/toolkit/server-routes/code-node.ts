import type { URI } from "vscode-uri";
import { UserError } from "../../../util/user-error.ts";

/** The syntax that the routing DSLs of Ruby, Python and PHP share. Each language's parser converts its tree to this. */
export type CodeNode =
  | { readonly kind: "literal"; readonly value: string | boolean | null; readonly isSymbol?: boolean }
  | { readonly kind: "regexp"; readonly source: string }
  /** A variable, constant or dotted name. */
  | { readonly kind: "name"; readonly name: string }
  /** An array, or a sequence of statements. */
  | { readonly kind: "list"; readonly items: readonly CodeNode[] }
  | { readonly kind: "map"; readonly entries: NodeMap }
  | CallNode
  /** The operators that are read are `+` for concatenation, `and`, `or`, `not`, `==` and `!=`. */
  | { readonly kind: "operation"; readonly operator: string; readonly operands: readonly CodeNode[] }
  | { readonly kind: "if"; readonly condition: CodeNode; readonly consequent: CodeNode; readonly alternate: CodeNode }
  | { readonly kind: "assignment"; readonly name: string; readonly value: CodeNode }
  | { readonly kind: "function"; readonly body: CodeNode }
  /** Any other syntax. `body` contains the statements of a loop. */
  | { readonly kind: "unknown"; readonly body?: CodeNode };

export type NodeMap = ReadonlyMap<string, CodeNode>;

export interface CallNode {
  readonly kind: "call";
  readonly receiver?: CodeNode;
  readonly name: string;
  readonly args: readonly CodeNode[];
  /** The keyword arguments. */
  readonly options: NodeMap;
  /** The body of a Ruby block. */
  readonly block?: CodeNode;
  readonly source: URI;
  /** The 0-based line of `name`. */
  readonly line: number;
}

/** Throws a `UserError` if `text`, the content of `source`, has a syntax error. */
export type CodeParser = (text: string, source: URI) => Promise<CodeNode>;

export const createSyntaxError = (lineNumber: number): UserError =>
  new UserError(`it has a syntax error on line ${lineNumber}`);

export const UNKNOWN_NODE: CodeNode = { kind: "unknown" };
export const createListNode = (items: readonly CodeNode[]): CodeNode => ({ kind: "list", items });
export const EMPTY_NODE: CodeNode = createListNode([]);

export const createIfNode = (condition: CodeNode, consequent: CodeNode, alternate: CodeNode): CodeNode => ({
  kind: "if",
  condition,
  consequent,
  alternate,
});

export const createOperationNode = (operator: string, ...operands: CodeNode[]): CodeNode => ({
  kind: "operation",
  operator,
  operands,
});

/** Concatenates two string literals. Any other operands give an operation node. */
export function createSumNode(left: CodeNode, right: CodeNode): CodeNode {
  const [head, tail] = [getStringLiteral(left), getStringLiteral(right)];
  return head === undefined || tail === undefined || head.length + tail.length > MAX_STRING_LENGTH
    ? createOperationNode("+", left, right)
    : { kind: "literal", value: head + tail };
}

/** Repeated `a += a` would otherwise build a string of exponential length. */
const MAX_STRING_LENGTH = 2048;

export const getStringLiteral = (node: CodeNode | undefined): string | undefined =>
  node?.kind === "literal" && typeof node.value === "string" ? node.value : undefined;

export const isLiteral = (node: CodeNode | undefined, value: boolean | null): boolean =>
  node?.kind === "literal" && node.value === value;

export const toNodeArray = (node: CodeNode): readonly CodeNode[] => (node.kind === "list" ? node.items : [node]);

/** The strings in `nodes` and in the lists among them. Undefined if any item is not a string literal. */
export function getStringLiterals(...nodes: readonly CodeNode[]): string[] | undefined {
  const strings = nodes.flatMap(toNodeArray).map(getStringLiteral);
  return strings.every((text) => text !== undefined) ? strings : undefined;
}

/** Whether the `only` and `except` options of a resource let it have `action`. One that is no literal is ignored. */
export function includesResourceAction(options: NodeMap, action: string): boolean {
  const [only, except] = [options.get("only"), options.get("except")].map((node) => node && getStringLiterals(node));
  return only?.includes(action) !== false && !except?.includes(action);
}

export const getMapEntries = (node: CodeNode | undefined): NodeMap => (node?.kind === "map" ? node.entries : new Map());

/** The names in a chain of calls, joined by dots and without arguments: `Rails.env.test?`, `app.isLocal`. */
export function getDottedName(node: CodeNode | undefined): string {
  if (node?.kind === "name") return node.name;
  if (node?.kind !== "call") return "";
  return node.receiver ? `${getDottedName(node.receiver)}.${node.name}` : node.name;
}
