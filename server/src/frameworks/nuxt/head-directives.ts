import type { DirectiveProvider } from "../directive-provider.ts";
import type { Route } from "../framework.ts";
import type { Project } from "../project.ts";
import { getPageSourcePaths, provideChainDirectives } from "../toolkit/directive-values.ts";
import { findFirstExistingPath, joinPaths, listMatchingPaths } from "../toolkit/project-paths.ts";
import {
  evaluateMatchingFiles,
  filterFilesByContent,
  type ModuleExtractor,
  projectFileMayMatchPattern,
} from "../toolkit/source-code.ts";
import { listNuxtLayers, readNuxtConfig } from "./config.ts";
import { extractNuxtComponentHead } from "./head.ts";
import { nuxt } from "./index.ts";
import { findPageMeta } from "./overrides.ts";

const HEAD_CONTENT_PATTERN = /\brobots\b(?!\.txt)|no-?index|useRobotsRule/i;
const LAYOUT_CONTENT_PATTERN = /definePageMeta\(\s*\{[\s\S]{0,2000}?\blayout\s*:/;

/** https://nuxt.com/docs/getting-started/seo-meta. A later robots tag replaces an earlier one. */
export const provideNuxtHeadDirectives: DirectiveProvider = async (project, { framework, routes }) => {
  if (framework !== nuxt) return undefined;
  const { head } = await readNuxtConfig(project);
  const chains = await readNuxtChains(project, routes);
  return provideChainDirectives(project, chains, extractNuxtComponentHead, HEAD_CONTENT_PATTERN, head);
};

/** Maps each page to the components that render it, outermost first. A layout without a tag may be omitted. */
export async function readNuxtChains(project: Project, routes: readonly Route[]): Promise<Map<string, string[]>> {
  const directories = (await listNuxtLayers(project)).flatMap(({ sourceDirectories }) => sourceDirectories);
  const resolvePaths = (path: string): string[] => directories.map((directory) => joinPaths(directory, path));
  const layouts: string[] = [];
  for (const directory of resolvePaths("layouts"))
    layouts.push(...(await listMatchingPaths(project, directory, /\.vue$/)));
  const hasLayoutTag = (await filterFilesByContent(project, layouts, HEAD_CONTENT_PATTERN)).length > 0;
  const pages = getPageSourcePaths(project, routes).filter((path) => path.endsWith(".vue"));
  const layoutNames = await evaluateMatchingFiles(
    project,
    hasLayoutTag ? pages : [],
    extractLayoutName,
    LAYOUT_CONTENT_PATTERN,
  );
  const app = await findFirstExistingPath(project, ...resolvePaths("app.vue"));
  const pageSet = new Set(pages);
  const chains = new Map<string, string[]>();
  for (const page of pages) {
    const name = layoutNames.has(page) ? layoutNames.get(page) : "default";
    // The page is unknown, unless it sets the tag itself.
    if (name === undefined && !(await projectFileMayMatchPattern(project, page, HEAD_CONTENT_PATTERN))) continue;
    const layout = resolvePaths(`layouts/${name}.vue`).find((path) => layouts.includes(path));
    // `pages/account.vue` renders the pages in `pages/account/`.
    const parents = page.split("/").map((_, index, names) => `${names.slice(0, index).join("/")}.vue`);
    const chain = [app, layout, ...parents.filter((parent) => pageSet.has(parent)), page];
    chains.set(page, [...new Set(chain.filter((path) => path !== undefined))]);
  }
  return chains;
}

/** Undefined if the name is not known. */
const extractLayoutName: ModuleExtractor<string | undefined> = (module) => {
  const layout = findPageMeta(module)?.get("layout");
  return !layout || layout.isAbsent ? "default" : layout.toPlainValue()?.toString();
};
extractLayoutName.isConclusive = (name) => name !== undefined;
