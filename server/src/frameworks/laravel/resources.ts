import { singularize } from "inflection";
import {
  type CodeNode,
  EMPTY_NODE,
  getMapEntries,
  getStringLiteral,
  getStringLiterals,
  includesResourceAction,
  isLiteral,
  type NodeMap,
} from "../toolkit/server-routes/code-node.ts";

/**
 * The GET paths that `Route::resource`, `apiResource`, `singleton` or `apiSingleton` registers, as `method` says.
 * Undefined if `only` or `except` is not a literal.
 */
export function listResourcePaths(method: string, name: string, options: NodeMap): string[] | undefined {
  const directory = name.slice(0, name.lastIndexOf("/") + 1);
  const names = name.slice(directory.length).split(".");
  const parameterNames = getMapEntries(options.get("parameters"));
  const formatMemberPath = (resource: string): string =>
    `${resource}/{${(getStringLiteral(parameterNames.get(resource)) ?? singularize(resource)).replaceAll("-", "_")}}`;
  const lastName = names.at(-1) as string;
  const parentPath = [directory, ...names.slice(0, -1).map(formatMemberPath)].join("/");
  const collectionPath = `${parentPath}/${lastName}`;
  const isSingleton = /singleton/i.test(method);
  const isEnabled = (node: CodeNode | undefined): boolean => !!node && !isLiteral(node, false);
  const memberPath = isSingleton
    ? collectionPath
    : `${isEnabled(options.get("shallow")) ? directory : parentPath}/${formatMemberPath(lastName)}`;

  if (!getStringLiterals(options.get("only") ?? EMPTY_NODE, options.get("except") ?? EMPTY_NODE)) return undefined;
  const hasForms = !method.startsWith("api");
  return Object.entries({
    index: !isSingleton && collectionPath,
    create: hasForms && (!isSingleton || options.has("creatable")) && `${collectionPath}/create`,
    show: memberPath,
    edit: hasForms && `${memberPath}/edit`,
  }).flatMap(([action, path]) => (path && includesResourceAction(options, action) ? [path] : []));
}
