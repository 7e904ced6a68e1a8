import type { URI } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { toLineRange } from "../robots/syntax/document.ts";
import { isUtf8 } from "../robots/syntax/saved-file.ts";
import { containsUri, getParentUri, joinUri, resolveConfiguredPath } from "../util/uris.ts";
import { getErrorMessage, UserError } from "../util/user-error.ts";
import { type QueryContext, readBytes } from "../workspace/query-context.ts";
import { type ParsedSettings, parseSettings } from "./parser.ts";
import { createSettingsSchema, type KnownCheck } from "./schema.ts";
import { EMPTY_SETTINGS, SETTINGS_FILE_NAME, type Settings } from "./settings.ts";

export interface SettingsFile extends ParsedSettings {
  readonly uri: URI;
  readonly directory: URI;
}

export const getConfiguredUris = (file: SettingsFile | undefined, key: "urls" | "logs"): URI[] =>
  file?.settings.site?.[key]?.map((path) => resolveConfiguredPath(file.directory, path)) ?? [];

export const getConfiguredRoot = ({ settings, directory }: SettingsFile): URI | undefined =>
  settings.site?.root ? resolveConfiguredPath(directory, settings.site.root) : undefined;

/** The nearest `robots-lens.json` at or above a file. */
export async function findNearestSettingsFile(
  files: QueryContext,
  file: URI,
  checks: readonly KnownCheck[],
): Promise<SettingsFile | undefined> {
  const directory = getParentUri(file);
  return directory && files.memoize(findSettingsFileFrom, directory, checks);
}

const findSettingsFileFrom = async (
  files: QueryContext,
  directory: URI,
  checks: readonly KnownCheck[],
): Promise<SettingsFile | undefined> =>
  (await files.memoize(readSettingsFile, directory, checks)) ?? findNearestSettingsFile(files, directory, checks);

const NO_CHECKS: readonly KnownCheck[] = [];

/**
 * The `site` settings of the project in `projectDirectory`, read from `directory` upwards. With `site.root`, they apply
 * only to the project that contains that root.
 */
export async function findSiteSettings(
  files: QueryContext,
  directory: URI,
  projectDirectory: URI | undefined,
): Promise<Settings["site"]> {
  const settingsFile = await findNearestSettingsFile(files, joinUri(directory, SETTINGS_FILE_NAME), NO_CHECKS);
  const root = settingsFile && getConfiguredRoot(settingsFile);
  const isApplicable =
    !root || containsUri(joinUri(root, ".."), directory) || (projectDirectory && containsUri(projectDirectory, root));
  return isApplicable ? settingsFile?.settings.site : undefined;
}

const readSettingsBytes = (files: QueryContext, file: URI): Promise<Uint8Array | undefined> =>
  readBytes(files, file, limits.settingsBytes);

export async function readSettingsFile(
  files: QueryContext,
  directory: URI,
  checks: readonly KnownCheck[],
): Promise<SettingsFile | undefined> {
  const uri = joinUri(directory, SETTINGS_FILE_NAME);
  // An inaccessible directory is treated as having no settings file.
  if ((await files.getSize(uri).catch(() => undefined)) === undefined) return undefined;
  try {
    const bytes = await files.memoize(readSettingsBytes, uri);
    if (bytes && (bytes.includes(0) || !isUtf8(bytes))) throw new UserError("it is not saved as UTF-8");
    return { uri, directory, ...(await parseSettings(new TextDecoder().decode(bytes), createSettingsSchema(checks))) };
  } catch (error) {
    const reason = error instanceof RangeError ? "it is nested too deeply" : getErrorMessage(error);
    const settingsError = { range: toLineRange(0, { start: 0, end: 0 }), message: `This file is ignored: ${reason}.` };
    return { uri, directory, settings: EMPTY_SETTINGS, errors: [settingsError], itemLines: new Map() };
  }
}
