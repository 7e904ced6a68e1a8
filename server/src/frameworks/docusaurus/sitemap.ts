import type { Route } from "../framework.ts";
import type { Project } from "../project.ts";
import type { Data } from "../toolkit/data.ts";
import { createGlobMatcher, listMatchingPaths } from "../toolkit/project-paths.ts";
import { CODE_FILE, fileMayMatchPattern, filterFilesByContent } from "../toolkit/source-code.ts";

const NOINDEX_PATTERN = /no_?index|^unlisted:/im;

/** https://docusaurus.io/docs/api/plugins/@docusaurus/plugin-sitemap. It omits each page with a `noindex` tag. */
export async function filterByDocusaurusSitemap(
  project: Project,
  pages: readonly Route[],
  options: Data,
  configPath: string,
): Promise<Route[]> {
  const patterns = options.get("ignorePatterns");
  if (patterns.hasUnknown || options.get("createSitemapItems").exists) return [];
  const themeFiles = await listMatchingPaths(project, "src/theme", CODE_FILE);
  if ((await filterFilesByContent(project, [configPath, ...themeFiles], NOINDEX_PATTERN)).length > 0) return [];
  const isIgnored = await createGlobMatcher(patterns.texts);
  const listed: Route[] = [];
  for (const page of pages) {
    // The search page has the tag from its theme.
    if (isIgnored(page.url) || /\/search\/?$/.test(page.url)) continue;
    if (!(await project.files.memoize(fileMayMatchPattern, page.source, NOINDEX_PATTERN))) listed.push(page);
  }
  return listed;
}
