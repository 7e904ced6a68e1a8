import type { URI } from "vscode-uri";
import { Project } from "../frameworks/project.ts";
import { getConfiguredRoot, getConfiguredUris, type SettingsFile } from "../settings/file.ts";
import { quoteText } from "../util/text-format.ts";
import {
  containsUri,
  deduplicateUris,
  getBasename,
  getParentUri,
  getRelativePath,
  isSameUri,
  joinUri,
} from "../util/uris.ts";
import { getErrorMessage } from "../util/user-error.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import { findSite, isConventionalDirectoryName } from "./find-site.ts";
import { createEmptyLayout, findRobotsFile, hasRobotsFile, isProjectRoot, WEB_ROOT_NAME } from "./layout.ts";
import type { Site, SiteLayout } from "./site.ts";
import { findServedPath } from "./urls/web-root.ts";

/** Finds the site that `directory` belongs to, with `settings` applied. */
export async function findSiteLayout(
  files: QueryContext,
  directory: URI,
  settings?: SettingsFile,
): Promise<SiteLayout | undefined> {
  const detectedLayout = await files.memoize(findSite, directory);
  if (!settings?.settings.site || !(await isInSettingsScope(files, directory, settings))) return detectedLayout;
  const root = getConfiguredRoot(settings);
  // With `site.root` set, every directory of the site must resolve to the same layout.
  return root
    ? files.memoize(resolveConfiguredSite, root, settings)
    : files.memoize(applySiteSettings, detectedLayout, detectedLayout?.directory ?? directory, settings);
}

/** Finds the URL at which `site` serves `file`. */
export function findServedUrl(site: Site, file: URI): string | undefined {
  const route = site.findRouteBySource(file);
  if (route) return route.isPattern ? undefined : route.url;
  const path = site.served.map((directory) => findServedPath(directory, file)).find(Boolean);
  return path && site.getFileUrl((site.config.basePath ?? "") + path);
}

/**
 * Whether the `site` and `expect` settings apply to `directory`. With `site.root` set, they apply only to that site.
 */
export async function isInSettingsScope(files: QueryContext, directory: URI, settings: SettingsFile): Promise<boolean> {
  const root = getConfiguredRoot(settings);
  if (!root || containsUri(root, directory) || !containsUri(settings.directory, root)) return true;
  // A typo in `site.root` must not disable the expectations.
  if (!(await Project.load(files, getSiteDirectory(root)))) return true;
  const detectedLayout = await files.memoize(findSite, directory);
  return (
    containsUri(
      detectedLayout?.framework ? detectedLayout.directory : getSiteDirectory(detectedLayout?.directory ?? directory),
      root,
    ) ||
    (!detectedLayout && containsUri(getSiteDirectory(root), directory))
  );
}

/** Strips trailing conventional directory names: returns `shop` for `shop/build/html`. */
function getSiteDirectory(directory: URI): URI {
  const parent = getParentUri(directory);
  return parent && isConventionalDirectoryName(getBasename(directory)) ? getSiteDirectory(parent) : directory;
}

async function applySiteSettings(
  _: QueryContext,
  detectedLayout: SiteLayout | undefined,
  directory: URI,
  settings: SettingsFile,
): Promise<SiteLayout> {
  const site = detectedLayout ?? createEmptyLayout(directory);
  const origin = settings.settings.site?.origin ?? site.config.origin;
  return { ...site, config: { ...site.config, origin }, urlLists: getConfiguredUris(settings, "urls") };
}

async function resolveConfiguredSite(files: QueryContext, uri: URI, settings: SettingsFile): Promise<SiteLayout> {
  const reason = await files
    .list(uri)
    .then((entries) => (entries ? undefined : "there is no such directory"), getErrorMessage);
  const root = await Project.load(files, uri);
  const siteDirectory =
    containsUri(settings.directory, getSiteDirectory(uri)) || !containsUri(settings.directory, uri)
      ? getSiteDirectory(uri)
      : settings.directory;
  const detectedSite = await files.memoize(findSite, siteDirectory);
  const site = await applySiteSettings(files, detectedSite?.framework && detectedSite, siteDirectory, settings);
  const message = `The web root ${quoteText(settings.settings.site?.root ?? "")} is not used: ${reason}.`;
  const problems = [...(site.config.problems ?? []), ...(reason ? [{ message, uri: settings.uri }] : [])];

  // A build may copy robots.txt into the web root from any of these directories.
  const candidates = await Promise.all(
    ["src", "public", "static", "templates"].map((name) => Project.load(files, joinUri(siteDirectory, name))),
  );
  const robots = deduplicateUris(
    [...candidates, root].flatMap((candidate) =>
      candidate && hasRobotsFile(candidate) ? [candidate.resolveUri("robots.txt")] : [],
    ),
  );
  const isMixed = root && !WEB_ROOT_NAME.test(root.name) && isProjectRoot(root);
  return {
    ...site,
    config: { ...site.config, problems },
    served: root ? [{ uri, kind: isMixed ? "project" : "whole" }] : [],
    ...(site.robotsFiles.length > 0 ? {} : { robots, robotsFiles: robots.map((file) => ({ uri: file })) }),
    isCertain: true,
  };
}

/** Finds the web root that `file` belongs in, if `site` does not serve it from its current location. */
export function findExpectedWebRoot(site: SiteLayout, file: URI): URI | undefined {
  const { directory, served, robotsFiles, config, framework } = site;
  const root = served.find(({ kind }) => kind === "whole" || kind === "project")?.uri;
  const expectedRoot = root ?? (framework && config.served[0] ? joinUri(directory, config.served[0]) : undefined);
  if (!expectedRoot || findRobotsFile(site, file)) return undefined;
  const path = getRelativePath(directory, file) ?? "";
  if (served.some(({ uri }) => isSameUri(uri, getParentUri(file) as URI) && uri !== directory)) return undefined;
  if (served.some(({ uri, kind }) => kind === "whole" && containsUri(uri, file))) return expectedRoot;
  if (config.sources?.some((source) => path.startsWith(`${source}/`))) return expectedRoot;
  // A script, or a build that has not run yet, may copy the file into the web root.
  const mayBeCopied = robotsFiles.length > 0 || /^(?:dist|build|out|_?site)$/.test(getBasename(expectedRoot));
  if (path === "robots.txt") return mayBeCopied ? undefined : expectedRoot;
  const isSource = path.split("/").some(isConventionalDirectoryName);
  return !isSource && served.some(({ uri, kind }) => kind === "project" && containsUri(uri, file))
    ? expectedRoot
    : undefined;
}
