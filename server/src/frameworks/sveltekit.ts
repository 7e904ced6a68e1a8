import type { StaticModule } from "../evaluator/evaluate-file.ts";
import { listPathPrefixes } from "../util/uris.ts";
import type { Framework, Routes } from "./framework.ts";
import type { Project } from "./project.ts";
import type { ConventionalGenerator } from "./toolkit/generators/generator.ts";
import { createResponseRenderer } from "./toolkit/generators/response.ts";
import { findGeneratorFiles, listRootRouteDirectories } from "./toolkit/generators/route-files.ts";
import { mayHostAddUrls } from "./toolkit/hosts.ts";
import { iterateTimeSliced, joinPaths, listEntryNames, listMatchingPaths } from "./toolkit/project-paths.ts";
import { RouteList } from "./toolkit/route-list.ts";
import type { RoutePath } from "./toolkit/route-path.ts";
import { isRouteGroup, joinRoutePath, parseBracketSegment } from "./toolkit/route-path.ts";
import { parseSiteUrl } from "./toolkit/site-url.ts";
import {
  CODE_FILE,
  evaluateConfigFile,
  evaluateMatchingFiles,
  findConfigFile,
  hasStaticValues,
  type LoadedConfig,
  projectFileMayMatchPattern,
} from "./toolkit/source-code.ts";
import { expandRoutePath, parseStaticParams, type StaticParams } from "./toolkit/static-params.ts";

const endpointGenerator: ConventionalGenerator = {
  paths: ["src/routes/robots.txt/+server"],
  unlistedRemedy: 'SvelteKit routes only the directory that "files.src" or "files.routes" sets. Move the file there.',
  render: createResponseRenderer("GET", "fallback"),
};

const HASH_ROUTER_REMEDY = "SvelteKit's hash router has no server routes. Put a robots.txt in the static directory.";

export const svelteKit: Framework = {
  name: "SvelteKit",
  isUsedBy: (project) =>
    project.dependsOn("@sveltejs/kit") || (project.hasEntry(/^svelte\.config\./) && project.hasEntry(/^static$/)),
  async readLayout(project) {
    const { source, routes, assets, output, hasHashRouter, basePath, origin, problems } =
      await readSvelteKitConfig(project);
    const isPathless = (name: string): boolean => isRouteGroup(name) || /^\[\[[^\]]*\]\]$/.test(name);
    const stems = (await listRootRouteDirectories(project, routes, isPathless)).map(
      (path) => `${path}/robots.txt/+server`,
    );
    const robots = (await findGeneratorFiles(project, stems, endpointGenerator)).map((file) =>
      hasHashRouter ? { ...file, remedy: HASH_ROUTER_REMEDY } : file,
    );
    return {
      served: [assets],
      outputs: [`${output}/client`, output],
      sources: [source],
      robots,
      basePath,
      origin,
      problems,
    };
  },
  readRoutes: readSvelteKitRoutes,
  generators: [endpointGenerator],
};

interface KitConfig {
  readonly source: string;
  readonly routes: string;
  /** If true, routes are URL fragments, so `/` is the only page. */
  readonly hasHashRouter?: boolean;
  readonly assets: string;
  readonly output: string;
  readonly origin?: string;
  readonly basePath?: string;
  readonly isFullyResolved: boolean;
}

const PLUGIN_OPTIONS = /\bsveltekit\(\s*[^\s)]/;
const DEFAULTS: KitConfig = {
  source: "src",
  routes: "src/routes",
  assets: "static",
  output: "build",
  isFullyResolved: true,
};

/** SvelteKit takes its options from its Vite plugin. Before version 3, it also reads a config file of its own. */
export async function readSvelteKitConfig(project: Project): Promise<LoadedConfig<KitConfig>> {
  const vitePath = findConfigFile(project, "vite.config");
  const hasPluginOptions = vitePath && (await projectFileMayMatchPattern(project, vitePath, PLUGIN_OPTIONS));
  const stems = hasPluginOptions ? ["vite.config"] : ["svelte.config", "vite.config"];
  return evaluateConfigFile(project, stems, extractSvelteKitConfig, DEFAULTS);
}

/** https://svelte.dev/docs/kit/configuration */
function extractSvelteKitConfig(module: StaticModule): KitConfig {
  const config = module.getExport("default").resolveConfig();
  const kit = module.getCalls().find(({ name }) => name === "sveltekit")?.args[0] ?? config.get("kit");
  const adapter = kit.get("adapter").origin?.args[0];
  const source = joinPaths(kit.get("files", "src").text ?? DEFAULTS.source);
  // Before SvelteKit 3, the origin was a prerender option.
  const origin = kit.get("paths", "origin").text ?? kit.get("prerender", "origin").text;
  return {
    ...parseSiteUrl(origin, kit.get("paths", "base").text ?? ""),
    source,
    routes: joinPaths(kit.get("files", "routes").text ?? `${source}/routes`),
    hasHashRouter: kit.get("router", "type").text === "hash",
    assets: joinPaths(kit.get("files", "assets").text ?? DEFAULTS.assets),
    output: joinPaths(adapter?.get("pages").text ?? adapter?.get("out").text ?? DEFAULTS.output),
    isFullyResolved: hasStaticValues(kit.get("paths"), "base") && hasStaticValues(kit.get("files"), "routes", "src"),
  };
}

const ROUTE_FILE = /(?:^|\/)\+(page|layout|server)(?:@[^/.]*)?(?:\.server)?\.\w+$/;
const PAGE_OPTIONS_PATTERN = /export\s+(?:const|let|(?:async\s+)?function)\s+(?:trailingSlash|entries)\b/;

/** https://svelte.dev/docs/kit/routing */
async function readSvelteKitRoutes(project: Project): Promise<Routes> {
  const config = await readSvelteKitConfig(project);
  const routeList = new RouteList(project, config);
  const files = await listMatchingPaths(project, config.routes, ROUTE_FILE);
  const exported = await evaluateMatchingFiles(
    project,
    files.filter((file) => CODE_FILE.test(file)),
    extractPageOptions,
    PAGE_OPTIONS_PATTERN,
  );
  const options = new Map([...exported].map(([file, value]) => [file.replace(ROUTE_FILE, "/$1"), value]));
  const seen = new Set<string>();
  // Components sort first, so that a page's source is its component and not its load module.
  files.sort((a, b) => Number(CODE_FILE.test(a)) - Number(CODE_FILE.test(b)));
  for await (const file of iterateTimeSliced(project, files)) {
    const [directory, role] = [file.replace(ROUTE_FILE, ""), ROUTE_FILE.exec(file)?.[1]];
    if (role === "layout" || seen.has(directory)) continue;
    seen.add(directory);
    const routeOptions = options.get(`${directory}/${role}`);
    const layoutOptions = listPathPrefixes(directory).map((ancestor) => options.get(`${ancestor}/layout`));
    const trailingSlash = [...layoutOptions, routeOptions].findLast(
      (candidate) => candidate?.trailingSlash,
    )?.trailingSlash;
    const pattern = joinRoutePath(...directory.slice(config.routes.length).split("/").map(parseSvelteKitSegment));
    for (const path of expandRoutePath(pattern, routeOptions?.entries, false)) {
      if (config.hasHashRouter && path !== "/") continue;
      routeList.addRoute(path, role === "page" ? "page" : "endpoint", file, {
        ending: trailingSlash === "always" ? "/" : "",
      });
    }
  }
  const hasHooks = (await listEntryNames(project, config.source)).some((name) =>
    /^hooks(?:\.server)?\.\w+$/.test(name),
  );
  if (!config.isFullyResolved || hasHooks || (await mayHostAddUrls(project, config.assets))) routeList.markIncomplete();
  return routeList.toRoutes();
}

function parseSvelteKitSegment(name: string): RoutePath {
  const decoded = name.replace(/\[[xu]\+([\da-f]{2,5})\]/gi, (_, code) =>
    String.fromCodePoint(Number.parseInt(code, 16)),
  );
  return isRouteGroup(name) ? "" : parseBracketSegment(decoded);
}

function extractPageOptions(module: StaticModule): { trailingSlash?: string; entries: StaticParams } {
  const entries = module.getExport("entries").call();
  return { trailingSlash: module.getExport("trailingSlash").text, entries: parseStaticParams(entries) };
}
