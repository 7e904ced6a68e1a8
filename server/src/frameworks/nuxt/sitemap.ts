import type { StaticModule } from "../../evaluator/evaluate-file.ts";
import type { Route, SitemapSelector } from "../framework.ts";
import { createGlobMatcher, listMatchingPaths } from "../toolkit/project-paths.ts";
import { findPatternList, getPluginPath } from "../toolkit/sitemap-pages.ts";
import {
  areKeysAbsent,
  CODE_FILE,
  evaluateProjectFile,
  fileMayMatchPattern,
  filterFilesByContent,
} from "../toolkit/source-code.ts";
import { readNuxtConfig } from "./config.ts";
import { resolveNuxtConfig } from "./overrides.ts";

const PRERENDER_PATTERN = /\bgenerate\b|prerender|preset:\s*["'](?:static|github)/;
const SITEMAP_PATTERN = /sitemap/i;
const SITEMAP_OR_ROBOTS_PATTERN = /sitemap|robots|noindex/i;

/**
 * https://nuxtseo.com/sitemap. The module omits what the robots module blocks, what a route rule marks, and a
 * prerendered page with a `noindex` tag. Where one of these may apply, the page's membership stays unknown.
 */
export const selectNuxtSitemapPages: SitemapSelector = async (project, pages) => {
  const { file, modules, languages, basePath, serverDirectory } = await readNuxtConfig(project);
  const hasOtherModule = modules.some((name) => /robots|\/seo$|^$/.test(name));
  if (!file || !modules.includes("@nuxtjs/sitemap") || hasOtherModule || languages.codes.length > 0) return [];
  const { value: excludes } = await evaluateProjectFile(project, file, extractExcludes);
  const plugins = await listMatchingPaths(project, `${serverDirectory}/plugins`, CODE_FILE);
  if (!excludes || (await filterFilesByContent(project, plugins, SITEMAP_PATTERN)).length > 0) return [];
  const mayPrerender = (await filterFilesByContent(project, [file, "package.json"], PRERENDER_PATTERN)).length > 0;
  const isExcluded = await createGlobMatcher(excludes);
  const listed: Route[] = [];
  for (const page of pages) {
    if (!page.source.path.endsWith(".vue") || isExcluded(getPluginPath(page, basePath))) continue;
    const pattern = mayPrerender ? SITEMAP_OR_ROBOTS_PATTERN : SITEMAP_PATTERN;
    if (!(await project.files.memoize(fileMayMatchPattern, page.source, pattern))) listed.push(page);
  }
  return listed;
};

/** The globs of the pages that the options or the route rules may omit. Undefined if they are unknown. */
function extractExcludes(module: StaticModule): string[] | undefined {
  const config = resolveNuxtConfig(module);
  const options = config.get("sitemap");
  const hasInlineOptions = config
    .get("modules")
    .getItems()
    .some((entry) => entry.getItems()[0]?.text === "@nuxtjs/sitemap");
  const excludes = findPatternList(options.get("exclude"));
  const tables = [config.get("routeRules"), config.get("nitro", "routeRules")].filter(({ isAbsent }) => !isAbsent);
  const isKnown =
    !hasInlineOptions &&
    (options.isAbsent || options.isObject) &&
    areKeysAbsent(options, "enabled", "include", "excludeAppSources", "sitemaps") &&
    tables.every(({ isComplete }) => isComplete);
  if (!excludes || !isKnown) return undefined;
  const mayOmit = ["sitemap", "robots", "index", "redirect", "headers"];
  return [
    ...excludes,
    ...tables.flatMap((rules) => rules.getKeys().filter((path) => !areKeysAbsent(rules.get(path), ...mayOmit))),
  ].map((glob) => glob.replace(/:\w+/g, "*").replace(/(?<=.)\/$/, ""));
}
