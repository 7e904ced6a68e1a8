import type { URI } from "vscode-uri";
import type { PageContent } from "../framework.ts";
import type { Project } from "../project.ts";
import { Data } from "../toolkit/data.ts";
import { readDataConfig } from "../toolkit/data-file.ts";
import { type ContentFile, readContentFiles } from "../toolkit/front-matter.ts";
import { createGlobMatcher, listProjectFiles } from "../toolkit/project-paths.ts";
import type { RouteList } from "../toolkit/route-list.ts";

/** The inputs for computing a content plugin's routes. Paths are relative to the base URL and the locale. */
export interface PluginContext {
  readonly project: Project;
  readonly options: Data;
  readonly configFile: URI;
  readonly list: Pick<RouteList, "addPage" | "addEndpoint" | "addProblems" | "markIncomplete">;
}

const DEFAULT_EXCLUDE = /(?:^|\/)_|\.test\.[jt]sx?$/;

/** Lists the files in `directory` that pass the plugin's `include` and `exclude` options. */
export async function listIncludedFiles(
  { project, options }: PluginContext,
  directory: string,
  defaultInclude: RegExp,
): Promise<string[]> {
  const createPathFilter = async (globs: Data, defaultPattern: RegExp): Promise<(path: string) => boolean> =>
    globs.exists && !globs.hasUnknown ? createGlobMatcher(globs.texts) : (path) => defaultPattern.test(path);
  const isIncluded = await createPathFilter(options.get("include"), defaultInclude);
  const isExcluded = await createPathFilter(options.get("exclude"), DEFAULT_EXCLUDE);
  return (await listProjectFiles(project, directory)).filter((path) => isIncluded(path) && !isExcluded(path));
}

export const DOCUSAURUS_MARKDOWN_FILE = /\.mdx?$/;

/** Reads the Markdown files in `directory`, excluding drafts. */
export async function readPublishedPages(context: PluginContext, directory: string): Promise<ContentFile[]> {
  const paths = (await listIncludedFiles(context, directory, DOCUSAURUS_MARKDOWN_FILE)).filter((path) =>
    DOCUSAURUS_MARKDOWN_FILE.test(path),
  );
  const { pages, problems } = await readContentFiles(context.project, directory, paths);
  context.list.addProblems(problems);
  return pages.filter(({ data }) => !data.get("draft").flag);
}

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+(?:st|nd|rd|th)\b|\d+|\p{L}+/gu;

/** Equivalent to lodash's `kebabCase`. */
export const toKebabCase = (text: string): string =>
  (
    text
      .replace(/[\u00c0-\u017f]/g, (letter) => letter.normalize("NFD").charAt(0))
      .replace(/['’]/g, "")
      .match(WORD) ?? []
  )
    .join("-")
    .toLowerCase();

/** Marks a generated page that lists the documents of `directory`. Its route has the source of one of them. */
export const createListContent = (directory: string): PageContent => ({
  path: `${directory}/`,
  data: Data.NONE,
  kind: "list",
});

/** The URL prefix that the plugin's `routeBasePath` option gives, which may be empty. */
export const getRouteBasePath = (options: Data, defaultPath: string): string =>
  options.get("routeBasePath").raw === "" ? "" : (options.get("routeBasePath").text ?? defaultPath);

/** Adds the tag index and each tag's page. Returns the number of documents by tag page path. */
export async function addTags(
  { project, options, list }: PluginContext,
  directory: string,
  base: string,
  pages: readonly ContentFile[],
): Promise<Map<string, number>> {
  const tagDefinitions = await readDataConfig(project, `${directory}/${options.get("tags").text ?? "tags.yml"}`);
  list.addProblems(tagDefinitions.problems);
  const tagsBasePath = `${base}/${options.get("tagsBasePath").text ?? "tags"}`;
  const pageCounts = new Map<string, number>();
  const content = createListContent(directory);
  for (const { data, source } of pages) {
    for (const tag of data.get("tags").items) {
      const name = tag.text ?? "";
      const path = `${tagsBasePath}/${tag.get("permalink").or(tagDefinitions.data.get(name, "permalink")).text ?? toKebabCase(name)}`;
      if (!tag.get("permalink").exists && !name) continue;
      if (pageCounts.size === 0) list.addPage(tagsBasePath, source, content);
      if (!pageCounts.has(path)) list.addPage(path, source, content);
      pageCounts.set(path, (pageCounts.get(path) ?? 0) + 1);
    }
  }
  return pageCounts;
}
