import { type URI, Utils } from "vscode-uri";
import {
  type CallNode,
  type CodeNode,
  createIfNode,
  createListNode,
  createOperationNode,
  createSumNode,
  createSyntaxError,
  EMPTY_NODE,
  getDottedName,
  UNKNOWN_NODE,
} from "../toolkit/server-routes/code-node.ts";

/** The nodes of php-parser that are read. Its own declarations do not discriminate by `kind`. */
type PhpNode = { readonly loc: { readonly start: { readonly line: number } } } & (
  | { kind: "program" | "namespace" | "block" | "declare"; children: PhpNode[] }
  | { kind: "usegroup" | "noop" | "inline" | "function" | "classconstant" | "propertystatement" | "traituse" }
  | { kind: "nullkeyword" }
  | { kind: "class"; body: PhpNode[] }
  | { kind: "method" | "closure" | "arrowfunc" | "foreach" | "for" | "while" | "try"; body: PhpNode | null }
  | { kind: "expressionstatement"; expression: PhpNode }
  | { kind: "return"; expr: PhpNode | null }
  | { kind: "string" | "magic"; value: string }
  | { kind: "boolean"; value: boolean }
  | { kind: "name" | "identifier" | "variable"; name: unknown }
  | { kind: "staticlookup" | "propertylookup"; what: PhpNode; offset: PhpNode }
  | { kind: "array"; items: { key: PhpNode | null; value: PhpNode }[] }
  | { kind: "call"; what: PhpNode; arguments: PhpNode[] }
  | { kind: "namedargument"; name: string; value: PhpNode }
  | { kind: "include"; target: PhpNode }
  | { kind: "bin" | "assign"; type?: string; left: PhpNode; right: PhpNode }
  | { kind: "unary"; type: string; what: PhpNode }
  | { kind: "if"; test: PhpNode; body: PhpNode | null; alternate: PhpNode | null }
);

const OPERATORS: Readonly<Record<string, string>> = { "&&": "and", "||": "or", "===": "==", "!==": "!=" };

/**
 * A class name loses its namespace, and a class becomes the statements of its methods. `require` and its variants
 * become a call of `require`, and `__DIR__` the path of the directory's URI.
 */
export async function parsePhp(text: string, source: URI): Promise<CodeNode> {
  const { default: phpParser } = await import("php-parser");

  function convert(node: PhpNode | null): CodeNode {
    switch (node?.kind) {
      case "program":
      case "namespace":
      case "block":
      case "declare":
        return createListNode(node.children.map(convert));
      case undefined:
      case "usegroup":
      case "noop":
      case "inline":
      case "function":
      case "classconstant":
      case "propertystatement":
      case "traituse":
        return EMPTY_NODE;
      case "class":
        return createListNode(node.body.map(convert));
      case "method":
        return convert(node.body);
      case "closure":
      case "arrowfunc":
        return { kind: "function", body: convert(node.body) };
      case "foreach":
      case "for":
      case "while":
      case "try":
        return { kind: "unknown", body: convert(node.body) };
      case "expressionstatement":
        return convert(node.expression);
      case "return":
        return convert(node.expr);
      case "string":
      case "boolean":
        return { kind: "literal", value: node.value };
      case "nullkeyword":
        return { kind: "literal", value: null };
      case "magic":
        return node.value === "__DIR__" ? { kind: "literal", value: Utils.dirname(source).path } : UNKNOWN_NODE;
      case "name":
      case "identifier":
        return { kind: "name", name: String(node.name).replace(/^.*\\/, "") };
      case "variable":
        return { kind: "name", name: `$${node.name}` };
      case "staticlookup":
      case "propertylookup":
        return { kind: "name", name: `${getDottedName(convert(node.what))}.${getDottedName(convert(node.offset))}` };
      case "array":
        return node.items.some(({ key }) => key)
          ? {
              kind: "map",
              entries: new Map(
                node.items.map(({ key, value }) => [key?.kind === "string" ? key.value : "", convert(value)]),
              ),
            }
          : createListNode(node.items.map(({ value }) => convert(value)));
      case "call":
        return convertCall(node.what, node.arguments);
      case "include":
        return {
          kind: "call",
          name: "require",
          args: [convert(node.target)],
          options: new Map(),
          source,
          line: node.loc.start.line - 1,
        };
      case "bin": {
        const { type = "", left, right } = node;
        if (type === ".") return createSumNode(convert(left), convert(right));
        return createOperationNode(OPERATORS[type] ?? type, convert(left), convert(right));
      }
      case "unary":
        return node.type === "!" ? createOperationNode("not", convert(node.what)) : UNKNOWN_NODE;
      case "assign":
        return { kind: "assignment", name: getDottedName(convert(node.left)), value: convert(node.right) };
      case "if":
        return createIfNode(convert(node.test), convert(node.body), convert(node.alternate));
      default:
        return UNKNOWN_NODE;
    }
  }

  function convertCall(callee: PhpNode, argumentNodes: readonly PhpNode[]): CallNode {
    const isMethod = callee.kind === "staticlookup" || callee.kind === "propertylookup";
    const member = isMethod ? callee.offset : callee;
    return {
      kind: "call",
      receiver: isMethod ? convert(callee.what) : undefined,
      name: getDottedName(convert(member)),
      args: argumentNodes.filter(({ kind }) => kind !== "namedargument").map(convert),
      options: new Map(
        argumentNodes.flatMap((node) => (node.kind === "namedargument" ? [[node.name, convert(node.value)]] : [])),
      ),
      source,
      line: member.loc.start.line - 1,
    };
  }

  try {
    const engine = new phpParser.Engine({ parser: { version: "8.5" }, ast: { withPositions: true } });
    return convert(engine.parseCode(text, "") as unknown as PhpNode);
  } catch (error) {
    throw error instanceof SyntaxError && "lineNumber" in error ? createSyntaxError(Number(error.lineNumber)) : error;
  }
}
