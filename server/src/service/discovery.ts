import type { URI } from "vscode-uri";
import manifest from "../../../package.json" with { type: "json" };
import { getFileName, isHtmlFileName } from "../data/file-names.ts";
import { findGeneratorByPath, getCodeFileStem } from "../frameworks/registry.ts";
import { splitFilePath } from "../frameworks/toolkit/project-paths.ts";
import { isSiteRobotsFile } from "../site/layout.ts";
import { findRobotsHandler } from "../site/robots-handler.ts";
import { formatHandlerReason, getServedRobots } from "../site/served-robots.ts";
import type { SiteLayout } from "../site/site.ts";
import { quoteText } from "../util/text-format.ts";
import { getParentUri, getRelativePath, getUriKey, joinUri } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { findDirectoryLayout, type ProjectManager } from "./projects.ts";

/** The file names and patterns that the editor associates with the robots.txt language. */
const ROBOTS_NAMES = manifest.contributes.languages.flatMap(({ filenames }) => filenames);
const ROBOTS_GLOBS = manifest.contributes.languages
  .flatMap(({ filenamePatterns }) => filenamePatterns)
  .map((pattern) => (pattern.startsWith("**/") ? pattern : `**/${pattern}`));

/** Files whose directory may be part of a site. Hidden directories contain tool configuration instead. */
const SITE_MARKER =
  /^(?!(?:.*\/)?\.(?!vitepress\/)[^/]*\/)(?:.*\/)?(?:(?:package|angular)\.json|Gemfile|artisan|routes\.rb|(?:manage|app|wsgi)\.py|(?:hugo|zola|mkdocs|\.eleventy|[^/]*config)\.\w+|index\.(?:html?|php))$/;

async function isRobotsName(path: string): Promise<boolean> {
  if (ROBOTS_NAMES.includes(getFileName(path).toLowerCase())) return true;
  if (!/\.txt$/i.test(path)) return false;
  const { default: picomatch } = await import("picomatch");
  return picomatch.isMatch(path, ROBOTS_GLOBS, { dot: true, nocase: true });
}

/** Finds the site of `directory`, and the sites that the marker files in `paths` belong to. */
export const findLayouts = (
  projects: ProjectManager,
  directory: URI,
  paths: readonly string[],
): Promise<SiteLayout[]> => projects.cache.read((files) => files.memoize(readLayouts, directory, paths));

async function readLayouts(files: QueryContext, directory: URI, paths: readonly string[]): Promise<SiteLayout[]> {
  const markers = paths.filter((path) => SITE_MARKER.test(path));
  const layouts = new Set<SiteLayout>();
  const robotsPaths = new Set(paths.filter((path) => path.endsWith("robots.txt")));
  let servedPrefixes: string[] = [];
  for (const marker of ["", ...markers]) {
    const { directory: prefix, stem } = splitFilePath(marker);
    // A large site has thousands of index pages, and only one beside a robots.txt may start another site.
    const isPage = stem === "index" && !robotsPaths.has(`${prefix}robots.txt`);
    if (isPage && servedPrefixes.some((servedPrefix) => prefix.startsWith(servedPrefix))) continue;
    const layout = await findDirectoryLayout(files, joinUri(directory, prefix.slice(0, -1)));
    if (layout?.isCertain || (layout && !prefix)) layouts.add(layout);
    if (layout?.isCertain) servedPrefixes = getServedPrefixes(layout, directory);
  }
  return [...layouts];
}

/** The paths, relative to `directory`, of the directories that `layout` serves as a whole. */
const getServedPrefixes = ({ served }: SiteLayout, directory: URI): string[] =>
  served.flatMap(({ uri, kind }) => {
    const path = kind === "whole" || kind === "output" ? getRelativePath(directory, uri) : undefined;
    return path === undefined ? [] : [path && `${path}/`];
  });

/** Returns those of `paths`, relative to `directory`, that a framework routes to /robots.txt or that are named so. */
export async function filterRobotsSources(
  projects: ProjectManager,
  directory: URI,
  paths: readonly string[],
): Promise<string[]> {
  const layouts = await findLayouts(projects, directory, paths);
  const routedPaths = new Set(
    layouts.flatMap(({ robotsFiles }) => robotsFiles.map(({ uri }) => getRelativePath(directory, uri))),
  );
  const isCandidate = (path: string): boolean =>
    routedPaths.has(path) ||
    /robot/i.test(path) ||
    findGeneratorByPath({ path: `${directory.path}/${path}` }) !== undefined;
  const isGenerator = async (file: URI): Promise<boolean> =>
    findGeneratorByPath(file) !== undefined &&
    projects.cache.read(async (files) => isSiteRobotsFile(files, file, await projects.findLayout(getParentUri(file))));
  const sourcePaths: string[] = [];
  for (const path of paths.filter(isCandidate)) {
    const isCode = getCodeFileStem(path) !== undefined;
    if (routedPaths.has(path) || (await (isCode ? isGenerator(joinUri(directory, path)) : isRobotsName(path))))
      sourcePaths.push(path);
  }
  return sourcePaths;
}

/** A site whose robots.txt comes from none of the checked files. */
export interface UncheckedSite {
  readonly directory: URI;
  /** What it serves instead. */
  readonly reason: string;
  /** Whether that is known to allow every URL. Otherwise the site has rules that were not read, or may have. */
  readonly isKnown: boolean;
  /** False if only a handler indicates a site. */
  readonly isRecognised: boolean;
}

export async function findUncheckedSites(
  projects: ProjectManager,
  directory: URI,
  paths: readonly string[],
  checkedFiles: readonly URI[],
): Promise<UncheckedSite[]> {
  const checkedKeys = new Set(checkedFiles.map(getUriKey));
  // A bundler's project without an entry page is a library, or builds the assets of a server.
  const isLibrary = async (layout: SiteLayout): Promise<boolean> =>
    layout.config.hasEntryPages === true &&
    layout.robotsFiles.length === 0 &&
    !(await projects.cache.read((files) => files.list(layout.directory)))?.some(({ name }) => isHtmlFileName(name));
  const sites: UncheckedSite[] = [];
  for (const layout of await findLayouts(projects, directory, paths)) {
    if (await isLibrary(layout)) continue;
    const served = await projects.cache.read((files) => files.memoize(getServedRobots, layout));
    const source = served.uri ?? layout.robots[0];
    if (source && layout.robots.includes(source) && checkedKeys.has(getUriKey(source))) continue;
    const reason =
      served.kind === "source"
        ? `Its source ${quoteText(getRelativePath(layout.directory, served.uri) ?? served.uri.path)} was not checked.`
        : `${served.reason} ${served.assumption ?? ""}`.trim();
    const isKnown = served.kind === "none" || served.kind === "built-in";
    sites.push({ directory: layout.directory, reason, isKnown, isRecognised: true });
  }
  if (checkedFiles.length > 0 || sites.some(({ isKnown }) => !isKnown)) return sites;
  // A server outside the sites' directories may answer /robots.txt for them.
  const handler = await projects.cache.read((files) => files.memoize(findRobotsHandler, directory));
  if (!handler) return sites;
  const reason = formatHandlerReason(quoteText(getRelativePath(directory, handler) ?? handler.path));
  return [{ directory, reason, isKnown: false, isRecognised: sites.length > 0 }];
}
