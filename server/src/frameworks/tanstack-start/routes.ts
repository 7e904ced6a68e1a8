import type { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import { compileBoundedPattern } from "../../util/bounded-pattern.ts";
import { type QueryContext, readText } from "../../workspace/query-context.ts";
import type { Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import type { Data } from "../toolkit/data.ts";
import { mayHostAddUrls } from "../toolkit/hosts.ts";
import { iterateTimeSliced, joinPaths, listEntryNames, listMatchingFiles } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { joinRoutePath, type RoutePath } from "../toolkit/route-path.ts";
import { CODE_FILE, projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { readTanStackConfig } from "./config.ts";
import { parseTanStackRouteFile, parseTanStackSegments } from "./file-routes.ts";
import { extractVirtualRoutes, type VirtualRoutes } from "./virtual-routes.ts";

const TRAILING_SLASH_OPTION = /\btrailingSlash:\s*["']always/;
/** Router options that map other URLs to the routes. */
const URL_MAPPING_OPTION = /\b(?:rewrite|basepath)\s*[:,]/;

export async function readTanStackRoutes(project: Project): Promise<Routes> {
  const config = await readTanStackConfig(project);
  const { srcDirectory, routesDirectory, router, sitemap } = config;
  const entryNames = (await listEntryNames(project, srcDirectory)).filter((name) => CODE_FILE.test(name));
  const routerName = entryNames.find((name) => /^router\.\w+$/.test(name));
  const matchesRouterFile = async (pattern: RegExp): Promise<boolean> =>
    routerName !== undefined && projectFileMayMatchPattern(project, `${srcDirectory}/${routerName}`, pattern);
  const ending = (await matchesRouterFile(TRAILING_SLASH_OPTION)) ? "/" : "";
  const routeList = new RouteList(project, { basePath: config.basePath, ending });

  const virtualFile = router.get("virtualRouteConfig").text;
  const virtualRoutes =
    config.virtualRoutes ?? (await routeList.evaluateFile(virtualFile && joinPaths(virtualFile), extractVirtualRoutes));
  if (virtualFile || virtualRoutes) await addVirtualRoutes(routeList, router, routesDirectory, "/", virtualRoutes);
  else await addFileRoutes(routeList, router, routesDirectory, "/");

  if (config.file && sitemap.get("host").exists && sitemap.get("enabled").flag !== false)
    routeList.addEndpoint(sitemap.get("outputPath").text ?? "sitemap.xml", project.resolveUri(config.file));
  // A server entry or request middleware can answer any URL.
  const hasServerCode = entryNames.some((name) => /^(?:server|start)\.\w+$/.test(name));
  if (
    !config.isFullyResolved ||
    hasServerCode ||
    (await matchesRouterFile(URL_MAPPING_OPTION)) ||
    (await mayHostAddUrls(project, "public"))
  )
    routeList.markIncomplete();
  return routeList.toRoutes();
}

async function addVirtualRoutes(
  routeList: RouteList,
  options: Data,
  root: string,
  prefix: RoutePath,
  virtualRoutes: VirtualRoutes | undefined,
): Promise<void> {
  if (!virtualRoutes?.isComplete) routeList.markIncomplete();
  const { project } = routeList;
  for (const { path, file } of virtualRoutes?.routes ?? []) {
    const source = project.resolveUri(joinPaths(root, file));
    const kind = await project.files.memoize(readRouteFileKind, source);
    if (kind) routeList.addRoute(joinRoutePath(prefix, path), kind, source);
  }
  for (const { path, directory } of virtualRoutes?.directories ?? []) {
    const mounted = joinPaths(root, directory);
    // Mounting only subdirectories rules out a cycle.
    if (mounted.startsWith(`${root}/`)) await addFileRoutes(routeList, options, mounted, joinRoutePath(prefix, path));
    else routeList.markIncomplete();
  }
}

const ROUTE_FILE = /\.(?:[jt]sx?|vue)$/;
const VIRTUAL_CONFIG_FILE = /(?<=^|\/)__virtual\.[jt]s$/;

async function addFileRoutes(routeList: RouteList, options: Data, root: string, prefix: RoutePath): Promise<void> {
  const { project } = routeList;
  const isIncluded = createNameFilter(routeList, options);
  const files = (await listMatchingFiles(project, root, ROUTE_FILE)).filter((file) =>
    file.split("/").every(isIncluded),
  );
  const virtualDirectories: string[] = [];
  for (const file of files.filter((file) => VIRTUAL_CONFIG_FILE.test(file))) {
    const directory = file.replace(VIRTUAL_CONFIG_FILE, "");
    virtualDirectories.push(directory);
    const virtualRoutes = await routeList.evaluateFile(`${root}/${file}`, extractVirtualRoutes);
    const path = joinRoutePath(prefix, parseTanStackSegments(directory.split("/")));
    await addVirtualRoutes(routeList, options, joinPaths(root, directory), path, virtualRoutes);
  }
  const routes = files.flatMap((file) => {
    const route = parseTanStackRouteFile(file, options);
    const isVirtual = virtualDirectories.some((directory) => file.startsWith(directory));
    return route && !isVirtual ? [{ ...route, source: project.resolveUri(`${root}/${file}`) }] : [];
  });
  const componentIds = new Set(routes.filter(({ isComponent }) => isComponent).map(({ id }) => id));
  // An index route, not its layout, is the source of their shared URL, and a route's main file precedes its component.
  routes.sort((a, b) => Number(b.isIndex) - Number(a.isIndex) || Number(a.isComponent) - Number(b.isComponent));
  for await (const { path, id, source } of iterateTimeSliced(project, routes)) {
    const kind = componentIds.has(id) ? "page" : await project.files.memoize(readRouteFileKind, source);
    if (kind) routeList.addRoute(joinRoutePath(prefix, path), kind, source);
  }
}

/** A typical upper bound for the length of a route file's name. */
const MAX_NAME_LENGTH = 80;

/** Creates a predicate for the names of the files and directories that the route generator reads. */
function createNameFilter(routeList: RouteList, options: Data): (name: string) => boolean {
  const requiredPrefix = options.get("routeFilePrefix").text ?? "";
  const ignoreOption = options.get("routeFileIgnorePrefix");
  const ignorePrefix = ignoreOption.raw === "" ? undefined : (ignoreOption.text ?? "-");
  const patternSource = options.get("routeFileIgnorePattern").text;
  const ignorePattern = patternSource ? compileBoundedPattern(patternSource, "", MAX_NAME_LENGTH)?.pattern : undefined;
  if (patternSource && !ignorePattern) routeList.markIncomplete();
  return (name) =>
    !name.startsWith(".") &&
    name.startsWith(requiredPrefix) &&
    !(ignorePrefix && name.startsWith(ignorePrefix)) &&
    !ignorePattern?.test(name.slice(-MAX_NAME_LENGTH));
}

const ROUTE_EXPORT = /\bexport\s+(?:const\s+|\{[^{}]*\b)(?:Server|API)?Route\b/;
const COMPONENT_OPTION = /(?:^|[{,])[ \t]*component\s*[:,(}]/m;
const SERVER_HANDLER_OR_REDIRECT = /\bhandlers\s*[:,}]|\bcreate(?:Server|API)FileRoute\b|\bredirect\(/;
const UNCONDITIONAL_REDIRECT =
  /\b(?:beforeLoad|loader)\b[^()\n]*\([^()]*\)\s*(?:=>\s*)?\{\s*throw\s+(?:Route\.)?redirect\(/;

/** Undefined for a file that exports no route, which the route generator skips. A redirect is an endpoint. */
async function readRouteFileKind(files: QueryContext, file: URI): Promise<"page" | "endpoint" | undefined> {
  const text = await readText(files, file, limits.codeBytes).catch(() => "");
  if (text === undefined) return undefined;
  // The route generator fills an empty file with a page.
  if (!text.trim()) return "page";
  if (!ROUTE_EXPORT.test(text)) return undefined;
  const endpointPattern = COMPONENT_OPTION.test(text) ? UNCONDITIONAL_REDIRECT : SERVER_HANDLER_OR_REDIRECT;
  return endpointPattern.test(text) ? "endpoint" : "page";
}
