import type { SyntaxNode } from "@lezer/common";
import type { URI } from "vscode-uri";
import { findPartitionPoint } from "../../util/sorted.ts";
import {
  type CallNode,
  type CodeNode,
  createIfNode,
  createListNode,
  createOperationNode,
  createSumNode,
  createSyntaxError,
  EMPTY_NODE,
  UNKNOWN_NODE,
} from "../toolkit/server-routes/code-node.ts";

type TextRange = Pick<SyntaxNode, "from" | "to">;

/**
 * An import becomes an assignment of a dotted name, with leading dots if it is relative: `from .a import b` is
 * `b = .a.b`, and `from a import *` is `* = a`. `a += b` becomes `a = a + b`.
 */
export async function parsePython(rawText: string, source: URI): Promise<CodeNode> {
  // The grammar lacks the `lazy` imports of Python 3.15.
  const text = rawText.replace(/\r\n?/g, "\n").replace(/^([ \t]*)lazy +(?=from |import )/gm, "$1");
  const lineEnds = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const getText = ({ from, to }: TextRange): string => text.slice(from, to);
  const getLine = ({ from }: TextRange): number => findPartitionPoint(lineEnds, (end) => end < from);
  const tree = (await import("@lezer/python")).parser.parse(text);
  tree.iterate({
    enter(node) {
      // A recovered tree may put a route under the wrong prefix.
      if (node.type.isError) throw createSyntaxError(getLine(node) + 1);
      // A function's body is not read, and the grammar rejects some valid ones, such as those with a bare `yield`.
      return node.name !== "Body" || !node.matchContext(["FunctionDefinition"]);
    },
  });

  function convert(node: SyntaxNode | undefined): CodeNode {
    if (!node) return EMPTY_NODE;
    const children = getSyntaxChildren(node);
    const [first, second, third] = children;
    switch (node.name) {
      case "Script":
      case "Body":
      case "StatementGroup":
      case "ArrayExpression":
      case "TupleExpression":
        // An unpacked list stays nested, and so keeps its items.
        return createListNode(children.filter(({ name }) => name !== "*").map(convert));
      case "ExpressionStatement":
      case "ParenthesizedExpression":
        return convert(first);
      case "String":
      case "FormatString":
        return convertString(node, children);
      case "ContinuedString":
        return children.map(convert).reduce(createSumNode);
      case "Boolean":
        return { kind: "literal", value: getText(node) === "True" };
      case "VariableName":
        return { kind: "name", name: getText(node) };
      case "MemberExpression": {
        const object = convert(first);
        return object.kind === "name" && third
          ? { kind: "name", name: `${object.name}.${getText(third)}` }
          : UNKNOWN_NODE;
      }
      case "CallExpression":
        return convertCall(first as SyntaxNode, getSyntaxChildren(second));
      case "BinaryExpression": {
        const operator = getText(second as SyntaxNode);
        return /^(?:\+|and|or|[=!]=)$/.test(operator)
          ? createOperationNode(operator, convert(first), convert(third))
          : UNKNOWN_NODE;
      }
      case "UnaryExpression":
        return first?.name === "not" ? createOperationNode("not", convert(second)) : UNKNOWN_NODE;
      case "ConditionalExpression":
        return createIfNode(convert(third), convert(first), convert(children[4]));
      case "LambdaExpression":
        return { kind: "function", body: convert(children.at(-1)) };
      case "AssignStatement":
        return convertAssignment(children);
      case "UpdateStatement": {
        const isAppend = getText(second as SyntaxNode) === "+=";
        const value = createOperationNode("+", convert(first), isAppend ? convert(third) : UNKNOWN_NODE);
        return { kind: "assignment", name: getText(first as SyntaxNode), value };
      }
      case "ImportStatement":
        return convertImport(children.map(getText), node);
      case "IfStatement":
        return convertIf(children);
      case "ClassDefinition":
        // django-configurations declares the settings in a class.
        return convert(children.at(-1));
      case "TryStatement":
      case "WithStatement":
      case "ForStatement":
      case "WhileStatement":
        return { kind: "unknown", body: createListNode(node.getChildren("Body").map(convert)) };
      default:
        return UNKNOWN_NODE;
    }
  }

  function convertString(node: SyntaxNode, children: readonly SyntaxNode[]): CodeNode {
    const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|["'])/.exec(getText(node)) ?? [];
    const convertText = (from: number, to: number): CodeNode => {
      const rawText = getText({ from, to });
      const unescapedText = /r/i.test(prefix) ? rawText : rawText.replace(/\\([\\"'])/g, "$1");
      return { kind: "literal", value: /f/i.test(prefix) ? unescapedText.replace(/([{}])\1/g, "$1") : unescapedText };
    };
    const parts: CodeNode[] = [];
    let offset = node.from + opening.length;
    for (const replacement of children.filter(({ name }) => name === "FormatReplacement")) {
      parts.push(convertText(offset, replacement.from), convert(getSyntaxChildren(replacement)[0]));
      offset = replacement.to;
    }
    return [...parts, convertText(offset, node.to - quote.length)].reduce(createSumNode);
  }

  /** The callee is the `receiver`, so that it is resolved like any other name. */
  function convertCall(callee: SyntaxNode, argumentNodes: readonly SyntaxNode[]): CallNode {
    const args: CodeNode[] = [];
    const options = new Map<string, CodeNode>();
    for (let index = 0; index < argumentNodes.length; index++) {
      const node = argumentNodes[index] as SyntaxNode;
      if (argumentNodes[index + 1]?.name === "AssignOp") {
        index += 2;
        options.set(getText(node), convert(argumentNodes[index]));
      } else if (node.name !== "*") args.push(convert(node));
    }
    return { kind: "call", receiver: convert(callee), name: "", args, options, source, line: getLine(callee) };
  }

  function convertAssignment(children: readonly SyntaxNode[]): CodeNode {
    const [target] = children as [SyntaxNode];
    const valueNodes = children.slice(children.findLastIndex(({ name }) => name === "AssignOp") + 1);
    const value = valueNodes.length === 1 ? convert(valueNodes[0]) : createListNode(valueNodes.map(convert));
    const sliced = /^(\w+)\[/.exec(getText(target))?.[1];
    return sliced
      ? { kind: "assignment", name: sliced, value: createListNode([{ kind: "name", name: sliced }, value]) }
      : { kind: "assignment", name: getText(target), value };
  }

  function convertImport(tokens: readonly string[], node: SyntaxNode): CodeNode {
    const keywordIndex = tokens.indexOf("import");
    const module = tokens.slice(1, Math.max(keywordIndex, 1)).join("");
    const prefix = module === "" || module.endsWith(".") ? module : `${module}.`;
    const clauses = getText({ from: (node.getChild("import") as SyntaxNode).to, to: node.to });
    return createListNode(
      [...clauses.replace(/#.*/g, "").matchAll(/([\w.*]+)(?:\s+as\s+(\w+))?/g)].map(([, name = "", alias = name]) => ({
        kind: "assignment",
        name: alias,
        value: { kind: "name", name: name === "*" ? module : prefix + name },
      })),
    );
  }

  function convertIf([keyword, ...rest]: readonly SyntaxNode[]): CodeNode {
    if (!keyword || keyword.name === "else") return convert(rest[0]);
    return createIfNode(convert(rest[0]), convert(rest[1]), convertIf(rest.slice(2)));
  }

  return convert(tree.topNode);
}

/** The children of `node`, without comments, brackets and separators. */
function getSyntaxChildren(node: SyntaxNode | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling)
    if (!/^(?:Comment|[()[\]{},;:])$/.test(child.name)) children.push(child);
  return children;
}
