import type { Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { joinPaths } from "../toolkit/project-paths.ts";
import {
  type CallNode,
  type CodeNode,
  createListNode,
  getDottedName,
  getMapEntries,
  getStringLiteral,
  getStringLiterals,
  includesResourceAction,
  isLiteral,
  type NodeMap,
} from "../toolkit/server-routes/code-node.ts";
import { ServerRouteReader } from "../toolkit/server-routes/route-reader.ts";
import { isOtherSubdomain, parseRailsPath } from "../toolkit/server-routes/route-syntax.ts";
import { projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { parseRuby } from "./ruby.ts";
import {
  applyScopeOptions,
  createResource,
  enterResourceLevel,
  getActionPath,
  type RailsScope,
  ROOT_SCOPE,
} from "./scope.ts";

export const readRailsRoutes = (project: Project): Promise<Routes> => new RailsRouteReader(project, parseRuby).read();

const NO_GET_ROUTE = /^(?:post|put|patch|delete|options|direct|resolve|require|default_url_options)$/;
/** Blocks, mostly of Devise, that restrict who can use their routes and leave the paths unchanged. */
const TRANSPARENT_BLOCK = /^(?:(?:un)?authenticated?|devise_scope|as)$/;
/** Gems that add pages without a line in the routes file. */
const ROUTING_GEM =
  /^\s*gem[ (]+["'](?:high_voltage|clearance|rodauth-rails|sitepress-rails|route_translator|routing-filter|camaleon_cms)["']/m;
const CANONICAL_ACTION = /^(?:index|create|new|show|update|destroy)$/;
const GET_ACTION_LEVELS = { index: "collection", new: "new", edit: "member", show: "member" };

/** Follows `ActionDispatch::Routing::Mapper`: https://guides.rubyonrails.org/routing.html */
class RailsRouteReader extends ServerRouteReader {
  private readonly concerns = new Map<string, CodeNode>();

  protected async readEntryPoints(): Promise<void> {
    await this.visitFile("config/routes.rb", ROOT_SCOPE);
    if (await projectFileMayMatchPattern(this.project, "Gemfile", ROUTING_GEM)) this.routes.markIncomplete();
  }

  private async visitFile(path: string, scope: RailsScope): Promise<void> {
    await this.visitIncluded(path, await this.loadFile(path), scope);
  }

  private async visitIncluded(name: string, body: CodeNode | undefined, scope: RailsScope): Promise<void> {
    if (!body || scope.includeStack.includes(name)) this.routes.markIncomplete();
    else await this.visitBlock(body, { ...scope, includeStack: [...scope.includeStack, name] });
  }

  private async visitBlock(body: CodeNode | undefined, scope: RailsScope): Promise<void> {
    if (body) for await (const call of this.iterateCalls(body)) await this.visitCall(call, scope);
  }

  private async visitCall(call: CallNode, scope: RailsScope): Promise<void> {
    const { name, block, options } = call;
    if (/\.routes\.(?:draw|append|prepend)$/.test(getDottedName(call))) {
      // An engine's routes are relative to its mount path.
      return /Engine\.routes/.test(getDottedName(call)) ? this.routes.markIncomplete() : this.visitBlock(block, scope);
    }
    if (NO_GET_ROUTE.test(name)) return;
    const names = getStringLiterals(...call.args);
    if (call.receiver) return this.visitUnknownCall(call, scope);
    if (TRANSPARENT_BLOCK.test(name)) return this.visitBlock(block, scope);
    switch (name) {
      case "root":
      case "get":
      case "match":
        return this.addMatch(call, scope);
      case "collection":
      case "member":
      case "new":
      case "nested":
        return this.visitBlock(block, enterResourceLevel(scope, name));
      case "constraints":
      case "defaults":
        return this.visitBlock(block, applyScopeOptions(scope, new Map([[name, { kind: "map", entries: options }]])));
      case "shallow":
        return this.visitBlock(block, applyScopeOptions(scope, new Map([[name, { kind: "literal", value: true }]])));
      case "controller":
        return this.visitBlock(block, applyScopeOptions(scope, new Map(call.args.map((node) => [name, node]))));
    }
    if (!names || !hasLiteralPaths(options)) return this.routes.markIncomplete();
    switch (name) {
      case "scope":
      case "namespace":
        return this.visitScope(call, names.join("/"), scope);
      case "resources":
      case "resource":
        for (const resourceName of names) await this.visitResource(call, resourceName, scope);
        return;
      case "concern":
        if (block) this.concerns.set(names.join(), block);
        return;
      case "concerns":
        return this.visitConcerns(names, scope);
      case "draw":
        return this.visitFile(joinPaths("config/routes", `${names[0]}.rb`), scope);
      default:
        return this.visitUnknownCall(call, scope);
    }
  }

  /** A gem's helper, a mounted engine or a loop. The literal routes in its block are still listed. */
  private async visitUnknownCall({ name, block, options }: CallNode, scope: RailsScope): Promise<void> {
    this.routes.markIncomplete();
    if (!hasLiteralPaths(options) || options.has("path")) return;
    await this.visitBlock(block, name === "with_options" ? applyActionOptions(scope, options) : scope);
  }

  private async visitConcerns(names: readonly string[], scope: RailsScope): Promise<void> {
    for (const name of names) await this.visitIncluded(`:${name}`, this.concerns.get(name), scope);
  }

  private visitScope({ name, options, block }: CallNode, argument: string, outer: RailsScope): Promise<void> {
    const isNamespace = name === "namespace";
    const scope = applyActionOptions(isNamespace ? enterResourceLevel(outer, "nested") : outer, options);
    const pathOption = isLiteral(options.get("path"), null) ? "" : getStringLiteral(options.get("path"));
    const path = isNamespace ? (pathOption ?? argument) : argument || (pathOption ?? "");
    const shallowPath = getStringLiteral(options.get("shallow_path")) ?? (scope.resource && !isNamespace ? "" : path);
    return this.visitBlock(block, {
      ...scope,
      path: `${scope.path}/${path}`,
      shallowPath: `${scope.shallowPath}/${shallowPath}`,
      module: isNamespace && !options.has("module") ? `${scope.module}${argument}/` : scope.module,
    });
  }

  private async visitResource(call: CallNode, name: string, outer: RailsScope): Promise<void> {
    const { options } = call;
    const resource = createResource(name, options, call.name === "resource");
    const controller: CodeNode = options.get("controller") ?? { kind: "literal", value: name };
    const parent = applyScopeOptions(
      enterResourceLevel(outer, "nested"),
      new Map([...options, ["controller", controller]]),
    );
    const shallowPath = `${parent.shallowPath}/${getStringLiteral(options.get("shallow_path")) ?? ""}`;
    const scope: RailsScope = { ...parent, shallowPath, resource, isResourceBlock: true };
    await this.visitBlock(call.block, scope);
    await this.visitConcerns(getStringLiterals(options.get("concerns") ?? createListNode([])) ?? [""], scope);

    const actionOptions = options.has("only") || options.has("except") ? options : scope.options;
    for (const [action, level] of Object.entries(GET_ACTION_LEVELS)) {
      if (!includesResourceAction(actionOptions, action) || (action === "index" && resource.isSingleton)) continue;
      const inner = enterResourceLevel(scope, level);
      const path = action === "edit" ? `${inner.path}/${getActionPath(inner, action)}` : inner.path;
      this.addGetRoute(path, action, call, inner);
    }
  }

  private addMatch(call: CallNode, outer: RailsScope): void {
    const { name, options } = call;
    const isRoot = name === "root";
    const defaultLevel = isRoot ? "collection" : "nested";
    const level = getStringLiteral(options.get("on")) ?? defaultLevel;
    const routeOptions = isRoot && call.args[0] ? new Map([...options, ["to", call.args[0]]]) : options;
    const scope = applyScopeOptions(enterResourceLevel(outer, level), routeOptions);
    const via = scope.options.get("via");
    const methods = name === "match" ? via && getStringLiterals(via) : ["get"];
    if (!methods || !hasLiteralPaths(options)) this.routes.markIncomplete();
    else if (!methods.some((method) => /^(?:get|all)$/i.test(method))) return;
    else if (isRoot) this.addGetRoute(scope.path, "", call, scope);
    else {
      for (const node of call.args) {
        const action = getStringLiteral(node);
        if (action === undefined) {
          this.routes.markIncomplete();
          continue;
        }
        const isSymbol = node.kind === "literal" && node.isSymbol;
        const isNested = outer.isResourceBlock && level === "nested" && !outer.resource?.isSingleton;
        const isCanonical = scope.resource && !isNested && CANONICAL_ACTION.test(action);
        const actionPath = getStringLiteral(options.get("path")) ?? (isCanonical ? "" : getActionPath(scope, action));
        this.addGetRoute(`${scope.path}/${isSymbol ? actionPath : action}`, action, call, scope);
      }
    }
  }

  private addGetRoute(path: string, action: string, call: CallNode, scope: RailsScope): void {
    if (isForOtherHost(scope.constraints)) {
      this.routes.markIncomplete();
      return;
    }
    const target = scope.options.get("to");
    const targetText = getStringLiteral(target);
    const targetName = getDottedName(target);
    // The old default route, `:controller(/:action)`, stands for every action of the application.
    if (/:(?:controller|action)\b/.test(path)) this.routes.markIncomplete();
    const requiresFormat = isLiteral(scope.options.get("format"), true) && !path.includes(":format");
    const isEndpoint =
      (targetName !== "" && !targetName.endsWith(".action")) ||
      target?.kind === "function" ||
      /^rails\/|#(?:\w+_)?(?:not_found|404)$/.test(targetText ?? "") ||
      [scope.options.get("format"), scope.constraints.get("format")].some(isDataFormat);
    const controller = getStringLiteral(scope.options.get("controller")) ?? "";
    const view = targetText?.includes("#")
      ? targetText.replace("#", "/")
      : `${controller}/${targetText ?? getStringLiteral(call.options.get("action")) ?? action}`;
    const fullPath = `/${path}`
      .replace(/\/+/g, "/")
      .replace(/\/(\(+)\//g, "$1/")
      .replace(/(?<=.)\/$/, "");
    this.addRoutes(parseRailsPath(fullPath + (requiresFormat ? ".:format" : "")), call, {
      kind: isEndpoint ? "endpoint" : undefined,
      constraints: new Map(
        [...scope.constraints].map(([key, node]) => [key, node.kind === "regexp" ? node.source : ""]),
      ),
      view: scope.module + view,
    });
  }
}

/** Also inherits `only` and `except`, which a scope passes to its resources. */
function applyActionOptions(outer: RailsScope, options: NodeMap): RailsScope {
  const scope = applyScopeOptions(outer, options);
  const isActionOption = ([key]: [string, CodeNode]): boolean => key === "only" || key === "except";
  const actionOptions = [...options].filter(isActionOption);
  if (actionOptions.length === 0) return scope;
  return {
    ...scope,
    options: new Map([...[...scope.options].filter((entry) => !isActionOption(entry)), ...actionOptions]),
  };
}

/** Whether the options that determine paths are all literals. */
const hasLiteralPaths = (options: NodeMap): boolean =>
  [
    ...["path", "shallow_path", "only", "except", "param"].map((key) => options.get(key)),
    ...getMapEntries(options.get("path_names")).values(),
  ].every((node) => !node || isLiteral(node, null) || getStringLiterals(node));

function isDataFormat(node: CodeNode | undefined): boolean {
  const formats = node?.kind === "regexp" ? node.source : node && getStringLiterals(node)?.join();
  return !!formats && !formats.includes("html");
}

function isForOtherHost(constraints: NodeMap): boolean {
  const subdomain = getStringLiteral(constraints.get("subdomain"));
  return isOtherSubdomain(subdomain ? `${subdomain}.` : (getStringLiteral(constraints.get("host")) ?? ""));
}
