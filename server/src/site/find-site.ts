import type { URI } from "vscode-uri";
import { isTemplateDirectory } from "../data/file-names.ts";
import { isCmsFramework } from "../frameworks/cms.ts";
import { Project } from "../frameworks/project.ts";
import { detectFramework } from "../frameworks/registry.ts";
import { containsUri, getParentUri, getRelativePath, isSameUri } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { hasMatchingFile, hasPageFiles, hasRobotsFile, isProjectRoot, resolveLayout, WEB_ROOT_NAME } from "./layout.ts";
import type { SiteLayout } from "./site.ts";
import { isIndexName, isSitemapName } from "./urls/served-names.ts";

/** Common web root names that a project directory may also have. */
const LIKELY_ROOT_NAME = /^(?:web|www|html|site|dist|build|out)$/i;
/** Names of directories that contain a site's source files. */
const SOURCE_NAME = /^(?:src|app|pages|server|config|resources|templates|_?layouts|views|_includes)$/i;
/** Home, temporary and download directories contain unrelated files, and are never treated as a site. */
const NON_SITE_DIRECTORY =
  /^(?:\/[a-z]:)?(?:\/root|\/(?:home|users)\/[^/]+)?$|\/(?:te?mp|downloads|desktop|documents)$|^(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T$/i;
const NESTED_WEB_ROOT_NAMES = [
  "public",
  "public_html",
  "htdocs",
  "httpdocs",
  "docroot",
  "wwwroot",
  "web",
  "www",
  "static",
];
const OUTPUT_DIRECTORY_NAMES = ["out", "dist", "build", "_site"];

/** Whether `name` describes a directory's role, such as `public` or `src`, and so does not identify a site. */
export const isConventionalDirectoryName = (name: string): boolean =>
  WEB_ROOT_NAME.test(name) || LIKELY_ROOT_NAME.test(name) || SOURCE_NAME.test(name);

/** Finds the site that the directory `uri` belongs to from the files alone, ignoring the settings. */
export async function findSite(files: QueryContext, uri: URI): Promise<SiteLayout | undefined> {
  const directory = NON_SITE_DIRECTORY.test(uri.path.replace(/\/$/, "")) ? undefined : await Project.load(files, uri);
  if (!directory) return undefined;
  const framework = await detectFramework(directory);
  if (framework) return resolveLayout(directory, await framework.readLayout(directory), framework);
  const parent = getParentUri(uri);
  const parentSite = parent && (await files.memoize(findSite, parent));
  return parentSite && belongsToSite(parentSite, directory) ? parentSite : findFrameworklessSite(directory);
}

function belongsToSite(
  { directory: siteDirectory, served, robots, robotsFiles, config, framework, isCertain }: SiteLayout,
  directory: Project,
): boolean {
  const { name, directory: uri } = directory;
  if (served.some((root) => isSameUri(root.uri, uri))) return true;

  // A Python package that contains the site's template may have a package.json for its assets.
  if (robotsFiles.some((file) => containsUri(uri, file.uri))) return true;
  // The modules, themes and libraries of a CMS have manifests of their own.
  if (isProjectRoot(directory)) return isCmsFramework(framework) && served.some((root) => containsUri(root.uri, uri));
  const path = `${getRelativePath(siteDirectory, uri)}/`;
  if (served.some((root) => containsUri(uri, root.uri))) return true;
  if (config.sources?.some((source) => path.startsWith(`${source}/`))) return true;
  if (served.some((root) => root.kind !== "entry-pages" && containsUri(root.uri, uri))) {
    // A directory that is named like a domain is a separate site.
    return hasRobotsFile(directory) ? isCertain && !name.includes(".") : isCertain || robots.length > 0;
  }
  return isCertain && SOURCE_NAME.test(path.split("/")[0] as string) && !WEB_ROOT_NAME.test(name);
}

/** Finds a site without a framework, whose web root is `directory` or one of its children. */
async function findFrameworklessSite(directory: Project): Promise<SiteLayout | undefined> {
  const { name } = directory;
  const isRoot = WEB_ROOT_NAME.test(name);
  if (!isRoot && isTemplateDirectory(directory.directory.path)) return undefined;
  const nestedRoot = isRoot || hasPageFiles(directory) ? undefined : await findNestedWebRoot(directory);
  if (nestedRoot) {
    const outputs = nestedRoot === "public" || nestedRoot === "static" ? OUTPUT_DIRECTORY_NAMES : [];
    // A server's `www` directory may contain several sites.
    const isCertain = WEB_ROOT_NAME.test(nestedRoot) || isProjectRoot(directory);
    return { ...(await resolveLayout(directory, { served: [nestedRoot], outputs })), isCertain };
  }
  if (
    isRoot ||
    hasPageFiles(directory) ||
    (LIKELY_ROOT_NAME.test(name) && hasRobotsFile(directory) && !isProjectRoot(directory))
  ) {
    const hasIndexPage = hasMatchingFile(directory, isIndexName);
    const isCertain = isRoot
      ? hasIndexPage || hasRobotsFile(directory)
      : hasIndexPage && (hasRobotsFile(directory) || hasMatchingFile(directory, isSitemapName));
    return { ...(await resolveLayout(directory, { served: ["."] })), isCertain };
  }
  return undefined;
}

async function findNestedWebRoot(directory: Project): Promise<string | undefined> {
  for (const name of NESTED_WEB_ROOT_NAMES) {
    const child =
      (await directory.readEntryKind(name)) === "folder" &&
      (await Project.load(directory.files, directory.resolveUri(name)));
    if (!child || isProjectRoot(child) || (await detectFramework(child))) continue;
    if (hasMatchingFile(child, isIndexName) || (WEB_ROOT_NAME.test(name) && hasRobotsFile(child))) return name;
    // Many servers publish `static` under `/static/`, not at the root.
    if (WEB_ROOT_NAME.test(name) && name !== "static" && isProjectRoot(directory)) return name;
  }
  return undefined;
}
