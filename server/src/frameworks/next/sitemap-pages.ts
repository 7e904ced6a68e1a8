import { type URI, Utils } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import { readCodeText } from "../../evaluator/loader.ts";
import { resolveImport } from "../../evaluator/resolve.ts";
import { createWildcardPattern, matchesPattern } from "../../robots/matching/pattern.ts";
import { getRelativePath, getUriKey } from "../../util/uris.ts";
import { ignoreReadError, type QueryContext } from "../../workspace/query-context.ts";
import type { Route, SitemapSelector } from "../framework.ts";
import type { Project } from "../project.ts";
import { isCommandRunByBuild } from "../toolkit/generators/build-scripts.ts";
import { findPatternList, getPluginPath, selectPagesByConfig } from "../toolkit/sitemap-pages.ts";
import { CODE_FILE, findConfigFile } from "../toolkit/source-code.ts";
import { readAppRouterChains } from "./app-router.ts";
import { readNextConfig } from "./config.ts";

export const findSitemapConfigFile = (project: Project): string | undefined =>
  findConfigFile(project, "next-sitemap.config") ?? findConfigFile(project, "next-sitemap");

/** next-sitemap lists the pages in the build's manifests, which lack an App Router page that renders per request. */
export const selectNextSitemapPages: SitemapSelector = async (project, pages) => {
  const file = findSitemapConfigFile(project);
  if (!file || !(await isCommandRunByBuild(project, "next-sitemap"))) return [];
  const { basePath, isExport, languages } = await readNextConfig(project);
  const kept = await selectPagesByConfig(project, file, (module) => {
    const config = module.getExport("default").resolveConfig();
    const [exclude, transform] = [config.get("exclude"), config.get("transform")];
    const globs = findPatternList(exclude.isFunction ? exclude.call() : exclude);
    if (!globs || globs.some((glob) => glob.startsWith("!"))) return [];
    const patterns = globs.map((glob) => createWildcardPattern(`${glob.toLowerCase()}$`));
    return pages.filter((page) => {
      const path = getPluginPath(page, basePath);
      // A translation is listed only if its page has static props.
      if (languages.codes.includes(path.split("/")[1] as string)) return false;
      if (patterns.some((pattern) => matchesPattern(pattern, path.toLowerCase()))) return false;
      return transform.isAbsent || transform.call(config, path).get("loc").text === path;
    });
  });
  if (isExport) return kept;
  const chains = await readAppRouterChains(project, kept);
  const listed: Route[] = [];
  for (const page of kept) {
    const path = getRelativePath(project.directory, page.source) ?? "";
    if (!/^(?:src\/)?app\//.test(path) || (await isPrerendered(project, chains.get(path) ?? [path]))) listed.push(page);
  }
  return listed;
};

/** Code that reads the request, or opts out of prerendering. */
const DYNAMIC_CODE =
  /next\/headers|next-auth|next-intl|@clerk\/|@auth0\/|@kinde|authkit|searchParams|force-dynamic|no-store|noStore|\bconnection\(|revalidate\s*[=:]\s*0\b|runtime\s*=\s*["']edge/;
/** Client components and server actions do not run while a page is prerendered on the server. */
const BOUNDARY_DIRECTIVE = /^\s*["']use (?:client|server)["']/m;
const IMPORT_SPECIFIER = /\bfrom\s*["']([^"'\n]+)["']/g;

/** Whether no server code in `entries`, which are a page and its layouts, or in their imports makes the page dynamic. */
async function isPrerendered(project: Project, entries: readonly string[]): Promise<boolean> {
  for (const entry of entries) if (await project.files.memoize(hasDynamicCode, project.resolveUri(entry))) return false;
  return true;
}

async function hasDynamicCode(files: QueryContext, entry: URI): Promise<boolean> {
  const modules = new Map([[getUriKey(entry), entry]]);
  for (const file of modules.values()) {
    const imports = await files.memoize(readServerImports, file, file === entry);
    if (!imports || modules.size > limits.codeFiles) return true;
    for (const imported of imports) if (!modules.has(getUriKey(imported))) modules.set(getUriKey(imported), imported);
  }
  return false;
}

/** The local code that `file` imports on the server. Undefined if `file` is dynamic or unreadable. */
async function readServerImports(files: QueryContext, file: URI, isEntry: boolean): Promise<URI[] | undefined> {
  const text = await ignoreReadError(files.memoize(readCodeText, file));
  const isBoundary = BOUNDARY_DIRECTIVE.test(text ?? "");
  if (text === undefined || ((isEntry || !isBoundary) && DYNAMIC_CODE.test(text))) return undefined;
  const imports: URI[] = [];
  for (const [, specifier = ""] of isBoundary ? [] : text.matchAll(IMPORT_SPECIFIER)) {
    const imported = await files.memoize(resolveImport, Utils.dirname(file), specifier);
    if (imported && CODE_FILE.test(imported.path)) imports.push(imported);
  }
  return imports;
}
