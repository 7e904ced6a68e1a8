import type * as Prism from "@ruby/prism";
import type { URI } from "vscode-uri";
import { UserError } from "../../util/user-error.ts";
import {
  type CodeNode,
  createIfNode,
  createListNode,
  createOperationNode,
  createSumNode,
  createSyntaxError,
  EMPTY_NODE,
  UNKNOWN_NODE,
} from "../toolkit/server-routes/code-node.ts";

let prismParser: ReturnType<typeof Prism.loadPrism> | undefined;

export async function parseRuby(text: string, source: URI): Promise<CodeNode> {
  const prism = await import("@ruby/prism");
  prismParser ??= prism.loadPrism();
  const parse = await prismParser;
  let result: ReturnType<typeof parse>;
  try {
    result = parse(new TextEncoder().encode(text), { partial_script: true });
  } catch {
    // A stack overflow leaves the WebAssembly instance unusable.
    prismParser = undefined;
    throw new UserError("it is nested too deeply");
  }
  const [error] = result.errors;
  if (error) throw createSyntaxError(error.location.startLine());
  return convertTree(prism, result.value.statements, source);
}

function convertTree(prism: typeof Prism, root: Prism.Node, source: URI): CodeNode {
  function convert(node: Prism.Node | null): CodeNode {
    if (!node || node instanceof prism.ClassNode || node instanceof prism.ModuleNode) return EMPTY_NODE;
    // A call of the method is unknown, so its definition needs no mark.
    if (node instanceof prism.DefNode) return EMPTY_NODE;
    if (node instanceof prism.StatementsNode) return createListNode(node.body.map(convert));
    if (node instanceof prism.ArrayNode) return createListNode(node.elements.map(convert));
    if (node instanceof prism.CallNode) return convertCall(node);
    if (node instanceof prism.StringNode) return { kind: "literal", value: node.unescaped.value };
    if (node instanceof prism.SymbolNode) return { kind: "literal", value: node.unescaped.value, isSymbol: true };
    if (node instanceof prism.TrueNode) return { kind: "literal", value: true };
    if (node instanceof prism.FalseNode) return { kind: "literal", value: false };
    if (node instanceof prism.NilNode) return { kind: "literal", value: null };
    if (node instanceof prism.RegularExpressionNode) return { kind: "regexp", source: node.unescaped.value };
    if (node instanceof prism.InterpolatedRegularExpressionNode) return { kind: "regexp", source: "" };
    if (node instanceof prism.InterpolatedStringNode) return node.parts.map(convert).reduce(createSumNode);
    if (node instanceof prism.ConstantReadNode || node instanceof prism.LocalVariableReadNode)
      return { kind: "name", name: node.name };
    if (node instanceof prism.ConstantPathNode) return { kind: "name", name: node.location.slice().replace(/^::/, "") };
    if (node instanceof prism.LocalVariableWriteNode || node instanceof prism.ConstantWriteNode)
      return { kind: "assignment", name: node.name, value: convert(node.value) };
    if (node instanceof prism.HashNode) return { kind: "map", entries: convertArguments([node]).options };
    if (node instanceof prism.AndNode || node instanceof prism.OrNode)
      return createOperationNode(node instanceof prism.OrNode ? "or" : "and", convert(node.left), convert(node.right));
    if (node instanceof prism.IfNode) return convertIf(node.predicate, node.statements, node.subsequent);
    if (node instanceof prism.UnlessNode) return convertIf(node.predicate, node.elseClause, node.statements);
    if (node instanceof prism.ElseNode || node instanceof prism.BeginNode) return convert(node.statements);
    if (node instanceof prism.LambdaNode) return { kind: "function", body: convert(node.body) };
    if (node instanceof prism.ParenthesesNode && node.body instanceof prism.StatementsNode)
      return convert(node.body.body.at(-1) ?? null);
    return UNKNOWN_NODE;
  }

  const convertIf = (condition: Prism.Node, consequent: Prism.Node | null, alternate: Prism.Node | null): CodeNode =>
    createIfNode(convert(condition), convert(consequent), convert(alternate));

  function convertCall(node: Prism.CallNode): CodeNode {
    const { args, options } = convertArguments(node.arguments_?.arguments_ ?? []);
    const receiver = node.receiver ? convert(node.receiver) : undefined;
    if (receiver && node.name === "!") return createOperationNode("not", receiver);
    if (receiver && /^[=!]=$/.test(node.name)) return createOperationNode(node.name, receiver, ...args);
    const block = node.block
      ? convert(node.block instanceof prism.BlockNode ? node.block.body : node.block)
      : undefined;
    const line = (node.messageLoc ?? node.location).startLine() - 1;
    return { kind: "call", receiver, name: node.name, args, options, block, source, line };
  }

  /** Rails reads `"path" => target` as `"path", to: target`. */
  function convertArguments(nodes: readonly Prism.Node[]): { args: CodeNode[]; options: Map<string, CodeNode> } {
    const args: CodeNode[] = [];
    const options = new Map<string, CodeNode>();
    const isHash = (node: Prism.Node) => node instanceof prism.KeywordHashNode || node instanceof prism.HashNode;
    for (const node of nodes.flatMap((node) => (isHash(node) ? node.elements : [node]))) {
      if (!(node instanceof prism.AssocNode)) args.push(convert(node));
      else if (node.key instanceof prism.SymbolNode) options.set(node.key.unescaped.value, convert(node.value));
      else {
        args.push(convert(node.key));
        options.set("to", convert(node.value));
      }
    }
    return { args, options };
  }

  return convert(root);
}
