import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { Framework, Routes } from "../framework.ts";
import type { Project } from "../project.ts";
import { mayHostAddUrls } from "../toolkit/hosts.ts";
import { readMajorVersion } from "../toolkit/package-version.ts";
import { createGlobMatcher, forEachTimeSliced, listMatchingFiles } from "../toolkit/project-paths.ts";
import { RouteList } from "../toolkit/route-list.ts";
import type { RoutePath } from "../toolkit/route-path.ts";
import { createRouteParameter, getFileRoutePath, joinRoutePath, parseBracketSegment } from "../toolkit/route-path.ts";
import { getPluginPath } from "../toolkit/sitemap-pages.ts";
import { findConfigFile, getNonEmptyFragments } from "../toolkit/source-code.ts";
import { readGatsbyConfig } from "./config.ts";
import { renderGatsbyRobotsTxt } from "./robots-plugin.ts";

export const gatsby: Framework = {
  name: "Gatsby",
  configStems: ["gatsby-config"],
  isUsedBy: (project) => project.hasEntry(/^gatsby-config\./),
  async readLayout(project) {
    const { origin, basePath, problems } = await readGatsbyConfig(project);
    return { served: ["static"], outputs: ["public"], sources: ["src"], origin, basePath, problems };
  },
  async selectSitemapPages(project, pages, { basePath }) {
    const excludes = (await readGatsbyConfig(project)).sitemap?.excludes;
    if (!excludes) return [];
    const isExcluded = await createGlobMatcher(excludes.map((glob) => glob.replace(/(?<=.)\/$/, "")));
    return pages.filter((page) => !isExcluded(getPluginPath(page, basePath)));
  },
  readRoutes: readGatsbyRoutes,
  generators: [
    {
      paths: ["gatsby-config"],
      contentPattern: /gatsby-plugin-robots-txt/,
      overridesStaticFile: true,
      render: renderGatsbyRobotsTxt,
    },
  ],
};

const NON_ROUTE_FILE = /(?:^|\/)(?:_|template-)|\.(?:test|spec|d)\.\w+$|^(?:404|500)[./]/;
/** Plugins that add no pages. */
const PAGELESS_PLUGIN =
  /^gatsby-(?:source-filesystem|transformer-.+|plugin-(?:image|sharp|sass|postcss|emotion|styled-components|react-helmet|manifest|sitemap|robots-txt|typescript|mdx|google-.+))$/;

/** https://www.gatsbyjs.com/docs/reference/routing/creating-routes/ */
async function readGatsbyRoutes(project: Project): Promise<Routes> {
  const {
    file: config,
    basePath,
    plugins,
    hasTrailingSlash,
    sitemap,
    hasKnownPlugins,
  } = await readGatsbyConfig(project);
  const routeList = new RouteList(project, { basePath, ending: hasTrailingSlash ? "/" : "" });
  const pageFile = plugins.includes("gatsby-plugin-mdx") ? /\.(?:[jt]sx?|mdx)$/ : /\.[jt]sx?$/;
  await forEachTimeSliced(project, await listMatchingFiles(project, "src/pages", pageFile, NON_ROUTE_FILE), (file) =>
    routeList.addRoute(getFileRoutePath(file, parseGatsbySegment), "page", `src/pages/${file}`),
  );
  await forEachTimeSliced(project, await listMatchingFiles(project, "src/api", /\.[jt]s$/), (file) =>
    routeList.addRoute(joinRoutePath("api", getFileRoutePath(file)), "endpoint", `src/api/${file}`),
  );

  const nodeFile = findConfigFile(project, "gatsby-node");
  const createdPaths = (await routeList.evaluateFile(nodeFile, extractCreatedPages)) ?? [];
  if (nodeFile) for (const path of createdPaths) routeList.addRoute(path, "page", nodeFile);
  if (config && sitemap) {
    for (const path of await readSitemapPaths(project, sitemap.directory)) routeList.addRoute(path, "endpoint", config);
  }
  const isFullyResolved = !nodeFile && hasKnownPlugins && plugins.every((name) => PAGELESS_PLUGIN.test(name));
  if (!isFullyResolved || (await mayHostAddUrls(project, "static"))) routeList.markIncomplete();
  return routeList.toRoutes();
}

/** `{Post.slug}` creates a page for each post, and the field's value may contain slashes. */
const parseGatsbySegment = (name: string): RoutePath =>
  parseBracketSegment(
    name.replace(/\{.*?([a-z\d]+)\}/gi, "[...$1]").replace("[...]", "[...path]"),
    name.includes("{") ? "+" : "*",
  );

async function readSitemapPaths(project: Project, output?: string): Promise<RoutePath[]> {
  const version = (await readMajorVersion(project, "gatsby-plugin-sitemap")) ?? Infinity;
  if (version <= 3) return [joinRoutePath(output ?? "sitemap.xml")];
  return ["index", "0"].map((part) => joinRoutePath(output ?? (version <= 5 ? "sitemap" : ""), `sitemap-${part}.xml`));
}

/**
 * The paths that `createPages` passes to `createPage`. A partly known path, such as `/blog/${slug}`, becomes a pattern.
 */
function extractCreatedPages(module: StaticModule): RoutePath[] {
  module.getExport("createPages").call(module.createUnknown("gatsby"));
  return module
    .getCalls()
    .filter(({ name }) => name.endsWith(".createPage"))
    .flatMap(({ args: [page] }) => {
      const fragments = page ? getNonEmptyFragments(page.get("path")) : [];
      const path = joinRoutePath(
        fragments
          .map((fragment) => (fragment.kind === "literal" ? fragment.text : createRouteParameter("part", "+")))
          .join(""),
      );
      return fragments[0]?.kind === "literal" && !path.startsWith("/\0") ? [path] : [];
    });
}
