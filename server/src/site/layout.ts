import type { URI } from "vscode-uri";
import { isHtmlFileName } from "../data/file-names.ts";
import type { Framework, Layout, RobotsFile } from "../frameworks/framework.ts";
import { Project } from "../frameworks/project.ts";
import { findGeneratorByPath } from "../frameworks/registry.ts";
import { findGeneratorFiles } from "../frameworks/toolkit/generators/route-files.ts";
import { joinPaths } from "../frameworks/toolkit/project-paths.ts";
import { fileMayMatchPattern } from "../frameworks/toolkit/source-code.ts";
import { quoteText } from "../util/text-format.ts";
import { containsUri, getRelativePath, getUriKey, isSameUri } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import type { SiteLayout, SiteRobotsFile } from "./site.ts";
import { isIndexName, isSitemapName } from "./urls/served-names.ts";
import type { ServedDirectory } from "./urls/web-root.ts";

/** Names that only a web root has. */
export const WEB_ROOT_NAME = /^(?:public|static|wwwroot|public_html|htdocs|httpdocs|docroot|_site)$/i;
const PROJECT_MARKER =
  /^(?:package\.json|composer\.json|Gemfile|pyproject\.toml|go\.mod|Cargo\.toml|\.git|.*\.csproj)$/;

export const isProjectRoot = (directory: Project): boolean => directory.hasEntry(PROJECT_MARKER);
export const hasRobotsFile = (directory: Project): boolean =>
  hasMatchingFile(directory, (name) => name === "robots.txt");
export const hasPageFiles = (directory: Project): boolean =>
  hasMatchingFile(directory, (name) => isHtmlFileName(name) || isIndexName(name) || isSitemapName(name));
export const hasMatchingFile = ({ entries }: Project, test: (name: string) => boolean): boolean =>
  entries.some(({ name, kind }) => kind === "file" && test(name));

/** Determines which of the directories and robots sources in `config` exist. */
export async function resolveLayout(project: Project, config: Layout, framework?: Framework): Promise<SiteLayout> {
  const served: ServedDirectory[] = [];
  for (const path of config.served) {
    if ((await project.readEntryKind(path)) !== "folder") continue;
    const isMixed = path === "." && !WEB_ROOT_NAME.test(project.name) && (framework || isProjectRoot(project));
    served.push({ uri: project.resolveUri(path), kind: isMixed ? "project" : "whole" });
  }
  const outputs: string[] = [];
  for (const path of config.outputs ?? []) {
    const output =
      (await project.readEntryKind(path)) === "folder" && (await Project.load(project.files, project.resolveUri(path)));
    // A bundler's `dist` may contain a library or a server instead of a site.
    if (!output || !(hasRobotsFile(output) || hasPageFiles(output) || WEB_ROOT_NAME.test(output.name))) continue;
    if (served.some(({ uri, kind }) => kind === "output" && containsUri(output.directory, uri))) continue;
    outputs.push(path);
    served.push({ uri: output.directory, kind: "output" });
  }
  if (config.hasEntryPages) served.push({ uri: project.directory, kind: "entry-pages" });

  const robotsFiles = await listRobotsFiles(project, config, outputs, framework);
  const robots = robotsFiles.flatMap(({ uri, remedy }) => (remedy ? [] : [uri]));
  return { directory: project.directory, framework, config, served, robots, robotsFiles, isCertain: true };
}

/** Lists the robots files that exist, in order of precedence. Of two entries for one file, the framework's applies. */
async function listRobotsFiles(
  project: Project,
  config: Layout,
  outputs: readonly string[],
  framework: Framework | undefined,
): Promise<SiteRobotsFile[]> {
  const listed = config.robots ?? [];
  const isUnlisted = ({ path }: RobotsFile): boolean => !listed.some((file) => joinPaths(file.path) === path);
  const toStaticFile = (directory: string): RobotsFile => ({ path: joinPaths(directory, "robots.txt") });
  const conventional: RobotsFile[] = [];
  for (const generator of framework?.generators ?? []) {
    // An invalid config may route the file.
    const remedy = config.problems?.length ? undefined : generator.unlistedRemedy;
    for (const file of await findGeneratorFiles(project, generator.paths, generator))
      conventional.push({ ...file, remedy });
  }
  const candidates = [
    ...config.served.map(toStaticFile).filter(isUnlisted),
    ...listed,
    ...conventional.filter(isUnlisted),
    // A build's output may be stale, and the framework's own text is current.
    ...(config.fallbackRobots?.text === undefined ? outputs.map(toStaticFile) : []),
  ];
  const getRank = ({ generator }: RobotsFile): number => (generator?.overridesStaticFile ? 0 : 1);
  const found = new Map<string, SiteRobotsFile>();
  for (const { path, ...file } of candidates.sort((a, b) => getRank(a) - getRank(b))) {
    const uri = project.resolveUri(path);
    const pattern = file.generator?.contentPattern;
    if (found.has(getUriKey(uri)) || (await project.readEntryKind(path)) !== "file") continue;
    if (!pattern || (await project.files.memoize(fileMayMatchPattern, uri, pattern)))
      found.set(getUriKey(uri), { ...file, uri });
  }
  return [...found.values()];
}

export const findRobotsFile = (site: SiteLayout | undefined, file: URI | undefined): SiteRobotsFile | undefined =>
  file && site?.robotsFiles.find(({ uri }) => isSameUri(uri, file));

/** The site's generator that overwrites a file at each build. */
export function findOverwritingGenerator({ robotsFiles, directory }: SiteLayout, file: URI): URI | undefined {
  const path = getRelativePath(directory, file);
  return path === undefined
    ? undefined
    : robotsFiles.find(({ generator, remedy }) => !remedy && generator?.outputPath === path)?.uri;
}

/** The quoted path of `file` relative to the site's directory, for a message. */
export const formatSitePath = ({ directory }: SiteLayout, file: URI): string =>
  quoteText(getRelativePath(directory, file) ?? file.path);

/** Whether `file` is a robots source of `site`. Outside a framework project, code must be at a conventional path. */
export async function isSiteRobotsFile(files: QueryContext, file: URI, site: SiteLayout | undefined): Promise<boolean> {
  if (site?.framework) return findRobotsFile(site, file) !== undefined;
  const generator = findGeneratorByPath(file);
  if (!generator?.contentPattern) return generator !== undefined;
  return files.memoize(fileMayMatchPattern, file, generator.contentPattern);
}

/** The layout of a site that has no files. */
export const createEmptyLayout = (directory: URI): SiteLayout => ({
  directory,
  config: { served: [] },
  served: [],
  robots: [],
  robotsFiles: [],
  isCertain: false,
});

export const isInBuildOutput = ({ served }: SiteLayout, file: URI): boolean =>
  served.some(({ uri, kind }) => kind === "output" && containsUri(uri, file));
