import { getRelativePath } from "../../util/uris.ts";
import type { Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { joinPaths, listEntryNames } from "../toolkit/project-paths.ts";
import {
  type CallNode,
  type CodeNode,
  createListNode,
  getDottedName,
  getMapEntries,
  getStringLiteral,
  getStringLiterals,
  isLiteral,
  type NodeMap,
  toNodeArray,
  UNKNOWN_NODE,
} from "../toolkit/server-routes/code-node.ts";
import { type RouteDetails, ServerRouteReader } from "../toolkit/server-routes/route-reader.ts";
import { isOtherSubdomain, parseLaravelPath } from "../toolkit/server-routes/route-syntax.ts";
import { filterFilesByContent, projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { parsePhp } from "./php.ts";
import { listResourcePaths } from "./resources.ts";

export const readLaravelRoutes = (project: Project): Promise<Routes> =>
  new LaravelRouteReader(project, parsePhp).read();

interface GroupScope {
  readonly prefix: string;
  readonly constraints: ReadonlyMap<string, string | undefined>;
  /** The files that are being read, to detect a cycle. */
  readonly includeStack: readonly string[];
  /** Set in a service provider and in `bootstrap/app.php`, where most calls are unrelated to routing. */
  readonly isBootstrap: boolean;
}

const ROUTER = /^(?:Route|Volt|\$router?|\$this\.router)$/;
const ROUTING_CODE = /\bRoute::|loadRoutesFrom|withRouting/;
/** A package can register routes through its own service provider, so only these are known to add no pages. */
const ROUTING_PACKAGE =
  /"require"\s*:\s*\{[^}]*"(?!laravel\/(?:framework|tinker|sanctum)"|guzzlehttp\/|inertiajs\/|tightenco\/ziggy")[\w.-]+\/[\w.-]+"\s*:/;
const GET_METHOD = /^(?:get|any|view|inertia|livewire|route|redirect|permanentRedirect|match)$/;
const RESOURCE_METHOD = /^(?:resource|apiResource|singleton|apiSingleton)s?$/;
const NO_GET_ROUTE = /^(?:post|put|patch|delete|options|model|bind|patterns?|middlewareGroup|aliasMiddleware)$/;
const REGISTERING_METHODS = [/^(?:group|fallback)$/, GET_METHOD, RESOURCE_METHOD, NO_GET_ROUTE];

/** https://laravel.com/docs/routing */
class LaravelRouteReader extends ServerRouteReader {
  private readonly visitedFiles = new Set<string>();
  /** The constraints that `Route::pattern` sets for all later routes. */
  private readonly globalConstraints = new Map<string, string | undefined>();

  protected async readEntryPoints(): Promise<void> {
    const scope: GroupScope = { prefix: "", constraints: new Map(), includeStack: [], isBootstrap: true };
    const providers = (await listEntryNames(this.project, "app/Providers")).map((name) => `app/Providers/${name}`);
    for (const path of await filterFilesByContent(this.project, ["bootstrap/app.php", ...providers], ROUTING_CODE))
      await this.visitFile(path, scope);
    if (![...this.visitedFiles].some((path) => /(?:^|\/)routes\b/i.test(path))) {
      // The provider is elsewhere, or computes its file names.
      this.routes.markIncomplete();
      await this.visitFile("routes/web.php", { ...scope, isBootstrap: false });
      await this.visitFile("routes/api.php", { ...scope, prefix: "api", isBootstrap: false });
    }
    if (await projectFileMayMatchPattern(this.project, "composer.json", ROUTING_PACKAGE)) this.routes.markIncomplete();
  }

  private async visitFile(path: string, scope: GroupScope): Promise<void> {
    if (scope.includeStack.includes(path)) return this.routes.markIncomplete();
    this.visitedFiles.add(path);
    await this.visitBlock(await this.loadFile(path), { ...scope, includeStack: [...scope.includeStack, path] });
  }

  /** `node` is a closure, the path of a routes file, or an array of them. */
  private async visitGroupBody(node: CodeNode | undefined, outer: GroupScope): Promise<void> {
    const scope = { ...outer, isBootstrap: false };
    for (const item of node ? toNodeArray(node) : []) {
      const path = this.resolveFilePath(item, scope);
      if (item.kind === "function") await this.visitBlock(item.body, scope);
      else if (path) await this.visitFile(path, scope);
      else if (!isLiteral(item, null)) this.routes.markIncomplete();
    }
  }

  private resolveFilePath(node: CodeNode, { includeStack }: GroupScope): string | undefined {
    const text = getStringLiteral(node.kind === "call" ? node.args[0] : node);
    if (text === undefined) return undefined;
    if (node.kind === "call" && /^(?:base|app)_path$/.test(node.name))
      return joinPaths(node.name === "app_path" ? "app" : "", text);
    if (node.kind === "call") return undefined;
    if (!text.startsWith("/")) return joinPaths(includeStack.at(-1) ?? "", "..", text);
    const path = getRelativePath(this.project.directory, this.project.directory.with({ path: text }));
    return path && joinPaths(path);
  }

  private async visitBlock(body: CodeNode, scope: GroupScope): Promise<void> {
    for await (const lastCall of this.iterateCalls(body)) {
      const chain = [lastCall];
      for (let node = lastCall.receiver; node?.kind === "call"; node = node.receiver) chain.push(node);
      const [first] = chain.reverse() as [CallNode];
      const routing = chain.find(({ name }) => name === "withRouting");
      if (routing) await this.visitRouting(routing, scope);
      else if (ROUTER.test(getDottedName(first.receiver))) await this.visitChain(chain, scope);
      else if (/^(?:require|\$this\.(?:routes|loadRoutesFrom))$/.test(getDottedName(first)))
        await this.visitGroupBody(first.args[0], scope);
      else if (!scope.isBootstrap) this.routes.markIncomplete();
    }
  }

  private async visitRouting(call: CallNode, scope: GroupScope): Promise<void> {
    const { options, args } = call;
    const using = options.get("using") ?? args[0];
    if (using && !isLiteral(using, null)) return this.visitGroupBody(using, scope);
    const apiPrefix = options.has("apiPrefix") ? getStringLiteral(options.get("apiPrefix")) : "api";
    if (apiPrefix === undefined || options.has("pages")) this.routes.markIncomplete();
    if (apiPrefix !== undefined) await this.visitGroupBody(options.get("api"), { ...scope, prefix: apiPrefix });
    const healthPath = getStringLiteral(options.get("health"));
    if (healthPath) this.addPaths([healthPath], call, scope, { kind: "endpoint" });
    await this.visitGroupBody(options.get("web"), scope);
    await this.visitGroupBody(options.get("then"), scope);
  }

  /** One call of `chain` registers routes, and the others set its attributes. */
  private async visitChain(chain: readonly CallNode[], outer: GroupScope): Promise<void> {
    const call = chain.find(({ name }) => REGISTERING_METHODS.some((pattern) => pattern.test(name)));
    if (!call) return this.routes.markIncomplete();
    const { name, args } = call;
    if (name.startsWith("pattern"))
      for (const [key, value] of listConstraints(call)) this.globalConstraints.set(key, value);
    if (NO_GET_ROUTE.test(name)) return;
    const isGroup = name === "group";
    const resourceOptions = RESOURCE_METHOD.test(name) ? args.at(name.endsWith("s") ? 1 : 2) : undefined;
    const attributeArray = isGroup && args.length > 1 ? args[0] : resourceOptions;
    const attributes = new Map(getMapEntries(attributeArray));
    for (const { name, args } of chain)
      attributes.set(name, args.length === 1 ? (args[0] as CodeNode) : createListNode(args));
    const prefix = getPrefix(attributes.get("prefix"));
    const hasUnknownAttributes = attributeArray && attributeArray.kind !== "map" && attributeArray.kind !== "list";
    if (prefix === undefined || hasUnknownAttributes || isForOtherHost(attributes)) return this.routes.markIncomplete();
    if (attributes.has("domain")) this.routes.markIncomplete();
    const constraints = new Map([
      ...outer.constraints,
      ...listMapConstraints(attributes.get("where")),
      ...chain.filter(({ name }) => name.startsWith("where")).flatMap(listConstraints),
    ]);
    const scope = { ...outer, prefix: `${outer.prefix}/${prefix}`, constraints };
    if (isGroup) await this.visitGroupBody(args.at(-1) ?? UNKNOWN_NODE, scope);
    else if (name === "fallback") this.addPaths(["{fallbackPlaceholder}"], call, scope, { kind: "endpoint" });
    else if (GET_METHOD.test(name)) this.addGetRoute(call, scope);
    else this.addResources(call, attributes, scope);
  }

  private addGetRoute(call: CallNode, scope: GroupScope): void {
    const { name, options } = call;
    const [uri = options.get("uri"), action = options.get("view")] = call.args.slice(name === "match" ? 1 : 0);
    const methods = name === "match" ? getStringLiterals(call.args[0] ?? UNKNOWN_NODE) : ["get"];
    if (methods?.every((method) => method.toLowerCase() !== "get")) return;
    const path = methods && getStringLiteral(uri);
    // The value that a closure returns, if that is all it does.
    const [result, ...rest] = action?.kind === "function" ? toNodeArray(action.body) : [];
    const isRedirect =
      /redirect/i.test(name) || (rest.length === 0 && /^(?:redirect|Redirect|to_route)\b/.test(getDottedName(result)));
    this.addPaths(path === undefined ? undefined : [path], call, scope, {
      kind: isRedirect ? "endpoint" : undefined,
      view: getStringLiteral(name === "view" ? action : findViewArgument(rest.at(-1) ?? result)),
    });
  }

  private addResources(call: CallNode, options: NodeMap, scope: GroupScope): void {
    const [first] = call.args;
    const name = getStringLiteral(first);
    const names = name === undefined ? [...getMapEntries(first).keys()] : [name];
    if (names.length === 0) this.routes.markIncomplete();
    for (const resourceName of names) this.addPaths(listResourcePaths(call.name, resourceName, options), call, scope);
  }

  /** `paths` is undefined if the declaration is not a literal. */
  private addPaths(
    paths: readonly string[] | undefined,
    call: CallNode,
    scope: GroupScope,
    details?: RouteDetails,
  ): void {
    if (!paths) this.routes.markIncomplete();
    const constraints = new Map([...this.globalConstraints, ...scope.constraints]);
    this.addRoutes(
      (paths ?? []).map((path) => parseLaravelPath(`${scope.prefix}/${path}`)),
      call,
      { ...details, constraints },
    );
  }
}

type Constraint = [parameter: string, source: string | undefined];

const listMapConstraints = (node: CodeNode | undefined): Constraint[] =>
  [...getMapEntries(node)].map(([name, value]) => [name, getStringLiteral(value)]);

/** Reads `where`, `pattern`, or a shorthand such as `whereNumber`. */
function listConstraints({ name, args: [parameters = UNKNOWN_NODE, value] }: CallNode): Constraint[] {
  const source = name === "where" || name === "pattern" ? getStringLiteral(value) : undefined;
  return getStringLiterals(parameters)?.map((key): Constraint => [key, source]) ?? listMapConstraints(parameters);
}

/** Undefined if `node` is computed. mcamara/laravel-localization's call gives the request's locale, if it has one. */
function getPrefix(node: CodeNode | undefined): string | undefined {
  if (getDottedName(node) === "LaravelLocalization.setLocale") return "{locale?}";
  return node ? getStringLiteral(node) : "";
}

function isForOtherHost(attributes: NodeMap): boolean {
  const domain = attributes.get("domain");
  return isOtherSubdomain(getStringLiteral(domain?.kind === "operation" ? domain.operands[0] : domain) ?? "");
}

/** The name in `view(name)`, `response()->view(name)` or `response(view(name))`, whatever is chained after it. */
function findViewArgument(node: CodeNode | undefined): CodeNode | undefined {
  if (node?.kind !== "call") return undefined;
  return node.name === "view" ? node.args[0] : (findViewArgument(node.receiver) ?? findViewArgument(node.args[0]));
}
