import type { URI } from "vscode-uri";
import { allChecks } from "../../checks/registry.ts";
import { findNearestSettingsFile, type SettingsFile } from "../../settings/file.ts";
import { SETTINGS_FILE_NAME } from "../../settings/settings.ts";
import type { SiteLayout } from "../../site/site.ts";
import { findSiteLayout, isInSettingsScope } from "../../site/sites.ts";
import { containsUri, getParentUri, getRelativePath, isSameUri, joinUri } from "../../util/uris.ts";
import type { QueryContext } from "../../workspace/query-context.ts";
import { createPinError } from "./pins.ts";

/** The `robots-lens.json` that stores a site's pins. */
export interface SettingsLocation {
  readonly uri: string;
  /** The initial text, if the file does not exist yet. */
  readonly seed?: string;
  /** Whether it is a new file that the site may publish. */
  readonly isExposed: boolean;
}

const isAncestor = (outer: URI, inner: URI): boolean => Boolean(getRelativePath(outer, inner));

/**
 * Returns the nearest settings file, unless it belongs to another site or is shared with one of `otherSiteSources`.
 * A new file is never placed above `rootDirectory`.
 */
export async function resolveSettingsLocation(
  files: QueryContext,
  robots: URI,
  rootDirectory: URI | undefined,
  otherSiteSources: readonly URI[] = [],
): Promise<SettingsLocation> {
  const robotsDirectory = getParentUri(robots) as URI;
  const settingsFile = await findNearestSettingsFile(files, robots, allChecks);
  const { directory, isExposed } = chooseSettingsDirectory(
    robotsDirectory,
    await files.memoize(findSiteLayout, robotsDirectory, settingsFile),
    rootDirectory,
  );
  const uri = joinUri(directory, SETTINGS_FILE_NAME).toString();
  if (!settingsFile) return { uri, seed: "", isExposed };

  const isBound = await isInSettingsScope(files, robotsDirectory, settingsFile);
  const isNearer = isAncestor(settingsFile.directory, directory);
  const shared = await Promise.all(
    otherSiteSources.map((otherSource) => appliesToSource(files, settingsFile, otherSource)),
  );
  if (isBound && (!shared.includes(true) || !isNearer || isExposed))
    return { uri: settingsFile.uri.toString(), isExposed: false };
  if (isNearer) return { uri, seed: createInheritedSettings(settingsFile, directory, isBound), isExposed };
  if (!isBound && isAncestor(settingsFile.directory, robotsDirectory)) {
    return {
      uri: joinUri(robotsDirectory, SETTINGS_FILE_NAME).toString(),
      seed: createInheritedSettings(settingsFile, robotsDirectory, false),
      isExposed: true,
    };
  }
  throw createPinError(`The ${SETTINGS_FILE_NAME} beside this file is about another site: see its "site.root".`);
}

async function appliesToSource(files: QueryContext, settings: SettingsFile, robots: URI): Promise<boolean> {
  const nearest = await findNearestSettingsFile(files, robots, allChecks);
  return (
    !!nearest && isSameUri(nearest.uri, settings.uri) && isInSettingsScope(files, getParentUri(robots) as URI, nearest)
  );
}

/**
 * The site's directory, or else the nearest ancestor of its web root. A directory outside any site is treated as a web
 * root.
 */
function chooseSettingsDirectory(
  robotsDirectory: URI,
  site: SiteLayout | undefined,
  rootDirectory: URI | undefined,
): { directory: URI; isExposed: boolean } {
  const roots = site
    ? site.served.filter(({ kind }) => kind !== "entry-pages").map(({ uri }) => uri)
    : [robotsDirectory];
  const isServed = (directory: URI): boolean => roots.some((root) => containsUri(root, directory));
  const isTooDeep = (directory: URI): boolean =>
    isServed(directory) || (site !== undefined && isAncestor(site.directory, directory));
  let directory = robotsDirectory;
  while (rootDirectory && isAncestor(rootDirectory, directory) && isTooDeep(directory))
    directory = getParentUri(directory) as URI;
  return { directory, isExposed: isServed(directory) };
}

/** Only the nearest settings file applies, so a new, nearer file starts with a copy of the current settings. */
function createInheritedSettings(
  { settings, directory: outer }: SettingsFile,
  directory: URI,
  isBound: boolean,
): string {
  const relativePrefix = (getRelativePath(outer, directory) as string).replace(/[^/]+/g, "..");
  const rebasePath = (path: string): string => (/^(?:[\\/]|[a-z]:)/i.test(path) ? path : `${relativePrefix}/${path}`);
  const { site, expect } = isBound ? settings : { site: undefined, expect: undefined };
  const inheritedSettings = {
    checks: Object.keys(settings.checks).length > 0 ? settings.checks : undefined,
    site: site && {
      ...site,
      root: site.root && rebasePath(site.root),
      urls: site.urls?.map(rebasePath),
      logs: site.logs?.map(rebasePath),
    },
    expect,
  };
  return `${JSON.stringify(inheritedSettings, undefined, 2)}\n`;
}
