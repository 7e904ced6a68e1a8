import { readContentFiles } from "../toolkit/front-matter.ts";
import { iterateTimeSliced, listMatchingFiles } from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";
import type { RoutePath } from "../toolkit/route-path.ts";
import { getFileRoutePath } from "../toolkit/route-path.ts";
import { findConfigFile, projectFileMayMatchPattern } from "../toolkit/source-code.ts";

const CUSTOM_SOURCE_PATTERN = /\bprefix\s*:|\bcwd\s*:/;

/**
 * Adds the Nuxt Content Markdown files whose paths are under a catch-all route, such as `/docs/:slug*`.
 * https://content.nuxt.com/docs/collections/types
 */
export async function addNuxtContentRoutes(routeList: RouteList, pages: readonly RoutePath[]): Promise<void> {
  const { project } = routeList;
  const config = findConfigFile(project, "content.config");
  if (config && (await projectFileMayMatchPattern(project, config, CUSTOM_SOURCE_PATTERN))) return;
  const sections = pages.flatMap((path) => {
    const [head = "", name = "", tail] = path.split("\0");
    return tail === "" && head.endsWith("/") && (head !== "/" || name.endsWith("*")) ? [head] : [];
  });
  const getDocumentPath = (file: string): RoutePath =>
    getFileRoutePath(file.replace(/(^|\/)\d+\.(?!\d|md$)/g, "$1"), (name) => name.toLowerCase().replaceAll(" ", "-"));
  const files = (await listMatchingFiles(project, "content", /\.md$/)).filter(
    (file) =>
      !/(?:^|\/)_|\.draft\.md$/.test(file) && sections.some((section) => getDocumentPath(file).startsWith(section)),
  );
  const content = await readContentFiles(project, "content", files);
  for await (const { path, source, data } of iterateTimeSliced(project, content.pages)) {
    if (!data.get("draft").flag) routeList.addRoute(getDocumentPath(path), "page", source);
  }
  routeList.addProblems(content.problems);
}
