import type { RobotsFile, RobotsLayout, RobotsWrapper } from "../framework.ts";
import type { Project } from "../project.ts";
import type { Data } from "../toolkit/data.ts";
import { isMarkdown, readContentFiles } from "../toolkit/front-matter.ts";
import { findPermalinkFiles, isRobotsPermalink } from "../toolkit/generators/permalink-files.ts";
import { findLayoutWrapper, MARKDOWN_WRAPPER } from "../toolkit/generators/wrappers.ts";
import { joinPaths, listEntryNames, listProjectFiles, stripExtension } from "../toolkit/project-paths.ts";
import { Collections } from "./collections.ts";
import {
  createDefaultsResolver,
  createEntryFilter,
  getJekyllDirectories,
  getJekyllSiteUrl,
  getJekyllSubdirectory,
  hasJekyllTheme,
  JEKYLL_CONFIG_NAME,
  readJekyllPlugins,
} from "./config.ts";
import { getJekyllPagePath } from "./permalinks.ts";

const PAGE_FILE = /\.(?:txt|text|liquid|html?|md|markdown|xml)$/i;

/** Finds the pages that are published as /robots.txt. Jekyll renders a file only if it has front matter. */
export async function findJekyllRobots(project: Project, config: Data): Promise<RobotsLayout> {
  const { root, output } = getJekyllDirectories(config);
  const filter = await createEntryFilter(config);
  const collections = new Collections(config);
  const getDefaults = await createDefaultsResolver(config);
  const isOutputCollection = (path: string): boolean => {
    const { collection = "posts", path: memberPath } = collections.findMembership(`${path}/`) ?? {};
    return memberPath === "" && collection !== "posts" && collections.hasOutput(collection);
  };
  const paths = await listProjectFiles(
    project,
    root,
    (path) => joinPaths(root, path) !== output && (filter.isRead(path) || isOutputCollection(path)),
  );

  const findTemplates = async (candidates: readonly string[]): Promise<RobotsFile[]> => {
    const found: RobotsFile[] = [];
    for (const page of (await readContentFiles(project, root, candidates)).pages) {
      const data = page.data.mergeOver(
        getDefaults(page.path, collections.findMembership(page.path)?.collection ?? "pages"),
      );
      const isRouted = isRobotsPermalink(getJekyllPagePath(page.path, data, config));
      if (!page.isPresent || !(isRouted || page.path === "robots.txt")) continue;
      const remedy = !isRouted
        ? 'Its permalink is another URL. Set "permalink: /robots.txt".'
        : page.data.get("published").flag === false
          ? 'Remove "published: false" from its front matter.'
          : undefined;
      const wrapper = isMarkdown(page.path)
        ? MARKDOWN_WRAPPER
        : await findWrapper(project, config, data.get("layout").text);
      found.push({ path: joinPaths(root, page.path), isTemplate: true, remedy, wrapper });
    }
    return found;
  };
  const isExcluded = filter.isExcluded("robots.txt");
  const remedy = 'Jekyll leaves this file out. Remove it from "exclude" in the site\'s config.';
  const pagePaths = paths.filter((path) => PAGE_FILE.test(path) && filter.isRead(path));
  return {
    robots: [
      ...(await findPermalinkFiles(pagePaths, pagePaths.includes("robots.txt"), findTemplates)),
      ...(isExcluded ? [{ path: joinPaths(root, "robots.txt"), isTemplate: true, remedy }] : []),
    ],
    fallbackRobots: await findSitemapPluginRobots(project, config),
  };
}

/** Jekyll ignores a layout that does not exist. */
async function findWrapper(
  project: Project,
  config: Data,
  name: string | undefined,
): Promise<RobotsWrapper | undefined> {
  if (!name || /^(?:none|nil|false)$/.test(name)) return undefined;
  const directory = getJekyllSubdirectory(config, "layouts");
  const file = (await listEntryNames(project, directory)).find((entry) => stripExtension(entry) === name);
  return file || hasJekyllTheme(config)
    ? findLayoutWrapper(project, name, file && joinPaths(directory, file))
    : undefined;
}

/** https://github.com/jekyll/jekyll-sitemap/blob/master/lib/robots.txt */
async function findSitemapPluginRobots(project: Project, config: Data): Promise<RobotsLayout["fallbackRobots"]> {
  if (!(await readJekyllPlugins(project, config)).has("jekyll-sitemap")) return undefined;
  const { origin = "", basePath = "" } = getJekyllSiteUrl(config);
  return {
    path: project.findEntryName(JEKYLL_CONFIG_NAME) ?? "",
    text: `Sitemap: ${origin}${basePath}/sitemap.xml\n`,
    reason: "jekyll-sitemap writes its built-in robots.txt, which allows every URL.",
  };
}
