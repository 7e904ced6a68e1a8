import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import { getRelativePath } from "../../util/uris.ts";
import type { Framework, Problem, RobotsFile, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import type { ConventionalGenerator } from "../toolkit/generators/generator.ts";
import { createResponseRenderer } from "../toolkit/generators/response.ts";
import { findGeneratorFiles } from "../toolkit/generators/route-files.ts";
import { mayHostAddUrls } from "../toolkit/hosts.ts";
import {
  createGlobMatcher,
  findFirstExistingPath,
  forEachTimeSliced,
  joinPaths,
  listEntryNames,
  listMatchingFiles,
} from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import type { RoutePath } from "../toolkit/route-path.ts";
import { joinRoutePath } from "../toolkit/route-path.ts";
import { parseSiteUrl } from "../toolkit/site-url.ts";
import {
  areKeysAbsent,
  CODE_FILE,
  evaluateConfigFile,
  evaluateProjectFile,
  type LoadedConfig,
  projectFileMayMatchPattern,
} from "../toolkit/source-code.ts";
import { getRouteFilePaths } from "./flat-routes.ts";
import { extractRouteConfig, type FileRoutes, parseFileRoutesOptions } from "./route-config.ts";

/** The `_seo` paths are an Epic Stack convention. */
const ROBOTS_ROUTES = ["robots[.]txt", "[robots.txt]"]
  .flatMap((name) => [name, `${name}/route`, `_seo/${name}`, `_seo+/${name}`])
  .map((file) => `app/routes/${file}`);

const loaderGenerator: ConventionalGenerator = {
  paths: ROBOTS_ROUTES,
  unlistedRemedy: 'No route maps /robots.txt to it. Add route("robots.txt", …) to the app\'s routes.ts.',
  render: createResponseRenderer("loader"),
};

/** React Router in framework mode, and its predecessor Remix. */
export const reactRouter: Framework = {
  name: "React Router",
  configStems: ["react-router.config", "remix.config"],
  isUsedBy: (project) =>
    project.dependsOn("@react-router/dev", "@remix-run/dev") || project.hasEntry(/^(?:react-router|remix)\.config\./),
  async readLayout(project) {
    const { app, build, problems } = await readReactRouterConfig(project);
    return {
      served: ["public"],
      robots: await findRobotsRoutes(project),
      outputs: [`${build}/client`],
      sources: [app],
      problems,
    };
  },
  readRoutes: readReactRouterRoutes,
  generators: [loaderGenerator],
};

interface ReactRouterConfig {
  readonly app: string;
  readonly build: string;
  /** Prefixes the routes, but not the files in `public`. */
  readonly basePath?: string;
  readonly fileRoutes: FileRoutes;
  readonly addsRoutes?: boolean;
}

const DEFAULTS: ReactRouterConfig = { app: "app", build: "build", fileRoutes: parseFileRoutesOptions(undefined) };

export const readReactRouterConfig = (project: Project): Promise<LoadedConfig<ReactRouterConfig>> =>
  evaluateConfigFile(
    project,
    ["react-router.config", "remix.config", "vite.config"],
    extractReactRouterConfig,
    DEFAULTS,
  );

function extractReactRouterConfig(module: StaticModule): ReactRouterConfig {
  const exported = module.getExport("default").resolveConfig();
  const config = module.getCalls().find(({ name }) => name === "vitePlugin")?.args[0] ?? exported;
  return {
    app: joinPaths(config.get("appDirectory").text ?? DEFAULTS.app),
    build: joinPaths(config.get("buildDirectory").text ?? DEFAULTS.build),
    basePath: parseSiteUrl(undefined, config.get("basename").text).basePath,
    // A config with a `routes` function ignores every file so that another convention can route them.
    fileRoutes: parseFileRoutesOptions(areKeysAbsent(config, "routes") ? config : undefined),
    addsRoutes: !areKeysAbsent(config, "routes"),
  };
}

const NESTING_PACKAGES = ["remix-flat-routes", "react-router-auto-routes", "@remix-run/v1-route-convention"];
const HAS_COMPONENT = /export\s+default|\bdefault\s*[,}]/;

interface RouteFiles {
  readonly routes: readonly { readonly path: RoutePath; readonly file: string }[];
  readonly isComplete: boolean;
  readonly problems: readonly Problem[];
}

async function listRouteFiles(project: Project): Promise<RouteFiles> {
  const { app, fileRoutes, addsRoutes } = await readReactRouterConfig(project);
  const name = (await listEntryNames(project, app)).find((entry) => /^routes\.[cm]?[jt]s$/.test(entry));
  const { value: config, problems } = await evaluateProjectFile(project, name && `${app}/${name}`, extractRouteConfig);
  const routes: { path: RoutePath; file: string }[] = [];
  for (const { path, file, scopes } of config?.routes ?? []) {
    const candidates = scopes.flatMap(({ module, directory }) =>
      [joinPaths(getRelativePath(project.directory, module) ?? "", ".."), ".", app].map((base) =>
        joinPaths(base, directory, file),
      ),
    );
    routes.push({ path, file: (await findFirstExistingPath(project, ...candidates)) ?? joinPaths(app, file) });
  }

  for (const { prefix, directory, ignored } of config?.directories ?? [fileRoutes]) {
    const root = joinPaths(app, directory);
    const isIgnored = await createGlobMatcher(ignored);
    const files = (await listMatchingFiles(project, root, /./)).filter(
      (file) => !isIgnored(file) && !isIgnored(`${directory}/${file}`),
    );
    // Only Remix 1 calls the home page `index`.
    const isNested = project.dependsOn(...NESTING_PACKAGES) || files.some((file) => /^index\.\w+$/.test(file));
    await forEachTimeSliced(project, files, (file) => {
      for (const path of getRouteFilePaths(file, isNested))
        routes.push({ path: joinRoutePath(prefix, path), file: `${root}/${file}` });
    });
  }
  return { routes, isComplete: !addsRoutes && config?.isComplete !== false, problems };
}

async function findRobotsRoutes(project: Project): Promise<RobotsFile[]> {
  const { routes, isComplete, problems } = await listRouteFiles(project);
  const { basePath } = await readReactRouterConfig(project);
  const remedy = basePath && 'The "basename" option puts this route under a path. Put a robots.txt in "public/".';
  const routed = routes.filter(({ path }) => path === "/robots.txt");
  const files =
    routed.length > 0 || (isComplete && problems.length === 0)
      ? routed.map(({ file }) => ({ path: file, generator: loaderGenerator }))
      : await findGeneratorFiles(project, ROBOTS_ROUTES, loaderGenerator);
  return files.map((file) => ({ ...file, remedy }));
}

async function readReactRouterRoutes(project: Project): Promise<Routes> {
  const routeList = new RouteList(project, await readReactRouterConfig(project));
  const { routes, isComplete, problems } = await listRouteFiles(project);
  routeList.addProblems(problems);
  for (const { path, file } of routes) {
    const isPage = !CODE_FILE.test(file) || (await projectFileMayMatchPattern(project, file, HAS_COMPONENT));
    routeList.addRoute(path, isPage ? "page" : "endpoint", file);
  }
  if (!isComplete || (await mayHostAddUrls(project, "public"))) routeList.markIncomplete();
  return routeList.toRoutes();
}
