import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { Framework, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { mayHostAddUrls } from "../toolkit/hosts.ts";
import { getLocalizedPaths, type LocaleRouting } from "../toolkit/locales.ts";
import { readMajorVersion } from "../toolkit/package-version.ts";
import { findFirstExistingPath, iterateTimeSliced, joinPaths, listMatchingFiles } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import type { RoutePath } from "../toolkit/route-path.ts";
import {
  createRouteParameter,
  expandRouterPath,
  getFileRoutePath,
  isRouteGroup,
  joinRoutePath,
  parseBracketSegment,
} from "../toolkit/route-path.ts";
import {
  evaluateMatchingFiles,
  findConfigFile,
  getStaticStrings,
  projectFileMayMatchPattern,
} from "../toolkit/source-code.ts";
import { listNuxtLayers, readNuxtConfig } from "./config.ts";
import { addNuxtContentRoutes } from "./content.ts";
import { findPageMeta } from "./overrides.ts";
import { findNuxtRobots, nuxtGenerators } from "./robots-files.ts";
import { selectNuxtSitemapPages } from "./sitemap.ts";

const SITEMAP_MODULES = ["@nuxtjs/sitemap", "@nuxtjs/seo", "nuxt-simple-sitemap"];

export const nuxt: Framework = {
  name: "Nuxt",
  configStems: ["nuxt.config"],
  isUsedBy: (project) => project.dependsOn("nuxt") || project.hasEntry(/^nuxt\.config\./),
  async readLayout(project) {
    const { srcDir = ".", publicDir, languages, origin, basePath, problems } = await readNuxtConfig(project);
    const directories = (publicDir ? [publicDir] : ["public", "static"]).flatMap((name) => [
      name,
      joinPaths(srcDir, name),
    ]);
    return {
      served: [...new Set(directories)],
      outputs: [".output/public"],
      robots: await findNuxtRobots(project),
      sources: ["app", "pages", "server", "assets", "src"],
      origin,
      basePath,
      locales: languages.codes,
      problems,
    };
  },
  selectSitemapPages: selectNuxtSitemapPages,
  readRoutes: readNuxtRoutes,
  generators: nuxtGenerators,
};

const ROUTE_EXTENSION_PATHS = [
  "layers",
  "modules",
  "server/middleware",
  "app/router.options.ts",
  "app/router.options.js",
];

async function readNuxtRoutes(project: Project): Promise<Routes> {
  const config = await readNuxtConfig(project);
  const routeList = new RouteList(project, config);
  const pages: RoutePath[][] = [];
  for (const { root, sourceDirectories } of await listNuxtLayers(project)) {
    const pagesDir = (root === "." && config.pagesDir) || "pages";
    pages.push(await addPages(routeList, sourceDirectories, pagesDir, config.languages));
    await addHandlers(routeList, joinPaths(root, "server/routes"), "/");
    await addHandlers(routeList, joinPaths(root, "server/api"), "/api");
  }
  if (config.modules.includes("@nuxt/content")) await addNuxtContentRoutes(routeList, pages.flat());
  if (config.file && SITEMAP_MODULES.some((name) => config.modules.includes(name))) {
    // With several locales, the module serves a sitemap index and redirects `sitemap.xml` to it.
    const names = config.languages.codes.length > 0 ? ["sitemap", "sitemap_index"] : ["sitemap"];
    for (const name of names) routeList.addRoute(`/${name}.xml`, "endpoint", config.file);
  }
  const isExtended =
    (await findFirstExistingPath(project, ...ROUTE_EXTENSION_PATHS)) || (await mayHostAddUrls(project, "public"));
  if (!config.isFullyResolved || isExtended) routeList.markIncomplete();
  return routeList.toRoutes();
}

/** https://nuxt.com/docs/directory-structure/server */
async function addHandlers(routeList: RouteList, directory: string, prefix: RoutePath): Promise<void> {
  const files = await listMatchingFiles(routeList.project, directory, /\.[cm]?[jt]s$/, NON_ROUTE_FILE);
  for await (const file of iterateTimeSliced(routeList.project, files)) {
    const normalizedFile = file.replace(HTTP_METHOD_SUFFIX, "").replace("[...]", "[...path]");
    routeList.addRoute(
      joinRoutePath(prefix, getFileRoutePath(normalizedFile, parseNuxtSegment)),
      "endpoint",
      `${directory}/${file}`,
    );
  }
}

const HTTP_METHOD_SUFFIX = /\.(?:get|post|put|patch|delete|head|options)(?=\.\w+$)/;
const NON_ROUTE_FILE = /(?:^|\/)-|\.(?:test|spec|stories|d)\.\w+$/;
/** The suffixes of a named view and of a rendering mode, which are not part of the path. */
const PAGE_SUFFIXES = /(?:(?<=[\w\]])@[\w-]+)?(?:\.(?:client|server))?(?=\.\w+$)/;
const NUXT_3_CONFIG = /defineNuxtConfig/;
const PAGE_META_PATTERN = /definePageMeta\(\s*\{[\s\S]{0,2000}?\b(?:path|alias)\s*:/;

/** https://nuxt.com/docs/directory-structure/app/pages */
async function addPages(
  routeList: RouteList,
  sourceDirectories: readonly string[],
  pagesDir: string,
  languages: LocaleRouting,
): Promise<RoutePath[]> {
  const { project } = routeList;
  const findSourcePath = (path: string): Promise<string | undefined> =>
    findFirstExistingPath(project, ...sourceDirectories.map((directory) => joinPaths(directory, path)));
  const root = await findSourcePath(pagesDir);
  const app = !root && (await findSourcePath("app.vue"));
  if (app) routeList.addRoute("/", "page", app);
  if (!root) return [];

  const files = await listMatchingFiles(project, root, /\.(?:vue|[jt]sx?)$/, NON_ROUTE_FILE);
  const pageMetaByFile = await evaluateMatchingFiles(
    project,
    files.map((file) => `${root}/${file}`),
    extractPageMeta,
    PAGE_META_PATTERN,
  );
  const parseSegment = (await isNuxt2(project)) ? parseNuxt2Segment : parseNuxtSegment;
  const pages: RoutePath[] = [];
  for await (const file of iterateTimeSliced(project, files)) {
    const source = `${root}/${file}`;
    const { paths = [], aliases = [] } = pageMetaByFile.get(source) ?? {};
    const primaryPaths = paths.length > 0 ? paths : [getFileRoutePath(file.replace(PAGE_SUFFIXES, ""), parseSegment)];
    for (const page of [...primaryPaths, ...aliases]) {
      pages.push(page);
      for (const translated of getLocalizedPaths(page, languages)) routeList.addRoute(translated, "page", source);
    }
  }
  return pages;
}

const parseNuxtSegment = (name: string): RoutePath =>
  isRouteGroup(name) || name === "index" ? "" : parseBracketSegment(name);

/** In Nuxt 2, `_slug` is a parameter and `_` is a catch-all. */
function parseNuxt2Segment(name: string): RoutePath {
  if (!/^_(?!_)\w*$/.test(name)) return parseNuxtSegment(name);
  return name === "_" ? createRouteParameter("path", "*") : createRouteParameter(name.slice(1));
}

/** Without a version in package.json, the config file decides: `defineNuxtConfig` came with Nuxt 3. */
async function isNuxt2(project: Project): Promise<boolean> {
  const version = await readMajorVersion(project, "nuxt");
  if (version) return version < 3;
  const config = findConfigFile(project, "nuxt.config");
  return config !== undefined && !(await projectFileMayMatchPattern(project, config, NUXT_3_CONFIG));
}

function extractPageMeta(module: StaticModule): { paths: RoutePath[]; aliases: RoutePath[] } {
  const meta = findPageMeta(module);
  const getAbsolutePaths = (key: string): RoutePath[] =>
    (meta ? getStaticStrings(meta.get(key)) : []).filter((path) => path.startsWith("/")).flatMap(expandRouterPath);
  return { paths: getAbsolutePaths("path"), aliases: getAbsolutePaths("alias") };
}
