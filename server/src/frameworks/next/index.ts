import type { Framework, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { mayHostAddUrls } from "../toolkit/hosts.ts";
import { RouteList } from "../toolkit/route-list.ts";
import { evaluateProjectFile, projectFileMayMatchPattern } from "../toolkit/source-code.ts";
import { addAppRoutes } from "./app-router.ts";
import { extractNextSitemapConfig, readNextConfig } from "./config.ts";
import { readIntlLanguages } from "./intl.ts";
import { evaluateNextMiddleware, findMiddlewareFile, readSourcePrefix } from "./middleware.ts";
import { addPageRoutes } from "./pages-router.ts";
import { findNextRobots, nextGenerators } from "./robots-files.ts";
import { findSitemapConfigFile, selectNextSitemapPages } from "./sitemap-pages.ts";

/** Identifies a component library, which also depends on Next.js but is not a site. */
const LIBRARY_MANIFEST_PATTERN = /"peerDependencies"/;

export const next: Framework = {
  name: "Next.js",
  configStems: ["next.config"],
  isUsedBy: async (project) =>
    project.hasEntry(/^next\.config\./) ||
    (project.dependsOn("next") &&
      !(await projectFileMayMatchPattern(project, "package.json", LIBRARY_MANIFEST_PATTERN))),
  async readLayout(project) {
    const { basePath, output, languages, problems } = await readNextConfig(project);
    const plugin = await evaluateProjectFile(project, findSitemapConfigFile(project), extractNextSitemapConfig);
    return {
      served: ["public"],
      outputs: [output],
      ...(await findNextRobots(project)),
      sources: ["src", "app", "pages"],
      origin: plugin.value?.origin,
      basePath,
      locales: [...languages.codes, ...(await readIntlLanguages(project)).map(({ code }) => code)],
      problems,
    };
  },
  selectSitemapPages: selectNextSitemapPages,
  readRoutes: readNextRoutes,
  evaluateMiddleware: evaluateNextMiddleware,
  generators: nextGenerators,
};

async function readNextRoutes(project: Project): Promise<Routes> {
  const config = await readNextConfig(project);
  const routeList = new RouteList(project, { ...config, isHomeBare: config.ending !== "/" });
  const prefix = await readSourcePrefix(project);
  await addPageRoutes(routeList, `${prefix}pages`, config);
  await addAppRoutes(routeList, `${prefix}app`, config, await readIntlLanguages(project));

  const pluginFile = findSitemapConfigFile(project);
  const plugin = await routeList.evaluateFile(pluginFile, extractNextSitemapConfig);
  if (pluginFile) for (const path of plugin?.paths ?? []) routeList.addRoute(path, "endpoint", pluginFile);

  const hasMiddleware = await findMiddlewareFile(project);
  if (!config.isFullyResolved || hasMiddleware || (await mayHostAddUrls(project, "public"))) routeList.markIncomplete();
  return routeList.toRoutes();
}
