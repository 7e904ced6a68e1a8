import type { AssignmentExpression, Node, Statement, VariableDeclaration } from "@babel/types";
import { memoizeByObject } from "../../util/memo.ts";

/** The variable usage and control flow of a syntax node, found without evaluating it. */
export interface NodeSummary {
  /** The variables that it references, including `this`. */
  readonly names: ReadonlySet<string>;
  readonly assigned: ReadonlySet<string>;
  /** Whether it may return from the enclosing function. */
  readonly hasReturn: boolean;
  /** The number of its `return`, `throw`, `break` and `continue` statements, excluding those in functions. */
  readonly jumpCount: number;
}

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === "string";

/** Returns `root` and its descendants, skipping the children of nodes for which `shouldEnter` is false. */
function collectDescendants(root: Node, shouldEnter: (node: Node) => boolean): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    if (!shouldEnter(node)) continue;
    for (const [key, value] of Object.entries(node)) {
      const isPropertyName = (key === "key" || key === "property") && "computed" in node && !node.computed;
      if (!isPropertyName)
        for (const child of Array.isArray(value) ? value : [value]) if (isNode(child)) nodes.push(child);
    }
  }
  return nodes;
}

const canContainStatements = ({ type }: Node): boolean =>
  /^(?:Program|SwitchCase|CatchClause|ExportNamedDeclaration)$|(?<!Expression|Return)Statement$/.test(type);

function collectVariableNames(nodes: readonly Node[]): Set<string> {
  const names = nodes.flatMap((node) => {
    if (node.type === "ThisExpression") return ["this"];
    return node.type === "Identifier" || node.type === "JSXIdentifier" ? [node.name] : [];
  });
  return new Set(names);
}

/** The targets that `node` assigns to, excluding block-scoped declarations. */
function getAssignmentTargets(node: Node): Node[] {
  if (/^(?:AssignmentExpression|For(?:In|Of)Statement)$/.test(node.type)) return [(node as AssignmentExpression).left];
  if (node.type === "VariableDeclaration" && node.kind === "var") return node.declarations.map(({ id }) => id);
  if (node.type === "TSModuleDeclaration") return [node.id];
  return node.type === "UpdateExpression" ? [node.argument] : [];
}

export const summarizeNode = memoizeByObject((root: Node): NodeSummary => {
  const nodes = collectDescendants(root, () => true);
  const isPattern = ({ type }: Node): boolean => /Pattern$|^TS|^(?:RestElement|ObjectProperty)$/.test(type);
  const jumps = collectDescendants(root, canContainStatements).filter(({ type }) =>
    /^(?:Return|Throw|Break|Continue)Statement$/.test(type),
  );
  return {
    names: collectVariableNames(nodes),
    assigned: collectVariableNames(
      nodes.flatMap(getAssignmentTargets).flatMap((target) => collectDescendants(target, isPattern)),
    ),
    hasReturn: jumps.some(({ type }) => type === "ReturnStatement"),
    jumpCount: jumps.length,
  };
});

/** The names that a pattern binds. */
export function getBoundNames(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "AssignmentPattern":
      return getBoundNames(pattern.left);
    case "RestElement":
      return getBoundNames(pattern.argument);
    case "ArrayPattern":
      return pattern.elements.flatMap(getBoundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => getBoundNames(part.type === "ObjectProperty" ? part.value : part));
    case "VariableDeclaration":
      return getDeclaredNames(pattern);
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
      return getBoundNames(pattern.id ?? null);
    default:
      return [];
  }
}

const getDeclaredNames = memoizeByObject(({ declarations }: VariableDeclaration) =>
  declarations.flatMap(({ id }) => getBoundNames(id)),
);

/** The names that `var` declares anywhere in a function's body or a file. */
export const getHoistedNames = memoizeByObject((body: Node): string[] =>
  collectDescendants(body, canContainStatements).flatMap((node) =>
    node.type === "VariableDeclaration" && node.kind === "var" && !node.declare ? getBoundNames(node) : [],
  ),
);

/** The module that a statement imports values from. */
export function findImportSpecifier(node: Statement): string | undefined {
  if (node.type === "ImportDeclaration") return node.importKind === "type" ? undefined : node.source.value;
  const isExport = node.type === "ExportNamedDeclaration" || node.type === "ExportAllDeclaration";
  return isExport && node.exportKind !== "type" ? node.source?.value : undefined;
}
