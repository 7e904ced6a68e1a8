import { singularize } from "inflection";
import {
  type CodeNode,
  getMapEntries,
  getStringLiteral,
  isLiteral,
  type NodeMap,
} from "../toolkit/server-routes/code-node.ts";

/** The state of Rails's route mapper inside a block. */
export interface RailsScope {
  readonly path: string;
  /** The prefix of a shallow resource's members: `path` without the parent resources. */
  readonly shallowPath: string;
  /** The inherited options, such as `only`, `shallow` and `via`. */
  readonly options: NodeMap;
  readonly pathNames: NodeMap;
  /** Constraints on parameters, the format and the host. */
  readonly constraints: NodeMap;
  readonly module: string;
  readonly resource?: RailsResource;
  /** Set directly inside a resource's block, where a route is relative to the resource. */
  readonly isResourceBlock?: boolean;
  /** The files and concerns that are being read, to detect a cycle. */
  readonly includeStack: readonly string[];
}

interface RailsResource {
  readonly path: string;
  readonly parameter: string;
  /** The parameter's name in nested routes, such as `post_id`. */
  readonly nestedParameter: string;
  readonly isSingleton: boolean;
}

export const ROOT_SCOPE: RailsScope = {
  path: "",
  shallowPath: "",
  options: new Map(),
  pathNames: new Map(),
  constraints: new Map(),
  module: "",
  includeStack: [],
};

const INHERITED_OPTIONS = ["shallow", "via", "to", "controller", "format"];

/** Applies the `options` of a scope, resource or route, except those that change the path. */
export function applyScopeOptions(scope: RailsScope, options: NodeMap): RailsScope {
  const pickOptions = (from: NodeMap, keys: readonly string[]): [string, CodeNode][] =>
    [...from].filter(([key]) => keys.includes(key));
  const module = getStringLiteral(options.get("module"));
  return {
    ...scope,
    options: new Map([
      ...scope.options,
      ...pickOptions(getMapEntries(options.get("defaults")), ["format"]),
      ...pickOptions(options, INHERITED_OPTIONS),
    ]),
    pathNames: new Map([...scope.pathNames, ...getMapEntries(options.get("path_names"))]),
    constraints: new Map([
      ...scope.constraints,
      ...[...options].filter(([key, { kind }]) => kind === "regexp" || key === "subdomain"),
      ...getMapEntries(options.get("constraints")),
    ]),
    module: module ? `${scope.module}${module}/` : scope.module,
  };
}

export function createResource(name: string, options: NodeMap, isSingleton: boolean): RailsResource {
  const parameter = getStringLiteral(options.get("param")) ?? "id";
  return {
    path: getStringLiteral(options.get("path")) ?? name,
    parameter,
    nestedParameter: `${singularize(getStringLiteral(options.get("as")) ?? name)}_${parameter}`,
    isSingleton,
  };
}

export const getActionPath = ({ pathNames }: RailsScope, action: string): string =>
  getStringLiteral(pathNames.get(action)) ?? action;

/** Enters the `collection`, `new`, `member` or `nested` level of the scope's resource. */
export function enterResourceLevel(scope: RailsScope, level: string): RailsScope {
  const { resource } = scope;
  if (!resource || !scope.isResourceBlock) return scope;
  const inner = { ...scope, isResourceBlock: false };
  const collectionPath = `${scope.path}/${resource.path}`;
  if (level === "new") return { ...inner, path: `${collectionPath}/${getActionPath(scope, "new")}` };
  if (level === "collection" || resource.isSingleton) return { ...inner, path: collectionPath };
  const prefix = isLiteral(scope.options.get("shallow"), true) ? scope.shallowPath : scope.path;
  const parameter = level === "member" ? resource.parameter : resource.nestedParameter;
  const constraint = scope.constraints.get(resource.parameter);
  return {
    ...inner,
    path: `${prefix}/${resource.path}/:${parameter}`,
    constraints: constraint ? new Map([...scope.constraints, [parameter, constraint]]) : scope.constraints,
  };
}
