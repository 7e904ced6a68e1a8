import { listDirectoryNames } from "../../evaluator/manifest.ts";
import { forEachWithYield } from "../../util/task.ts";
import { listFilesRecursively } from "../../workspace/query-context.ts";
import type { Project } from "../project.ts";

/** Lists the entry names of a project directory. Empty if it is missing or unreadable. */
export async function listEntryNames(project: Project, directory: string): Promise<string[]> {
  if ((await project.readEntryKind(directory)) !== "folder") return [];
  return listDirectoryNames(project.files, project.resolveUri(directory));
}

/** Joins and normalises project-relative paths from a config, such as `./docs/`. The project directory is `.`. */
export function joinPaths(...parts: string[]): string {
  const names: string[] = [];
  for (const name of parts.join("/").split(/[/\\]/)) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return names.join("/") || ".";
}

/** Lists the files in a project directory recursively. `shouldEnter` selects the subdirectories to traverse. */
export async function listProjectFiles(
  project: Project,
  directory: string,
  shouldEnter?: (path: string) => boolean,
): Promise<string[]> {
  return (await project.readEntryKind(directory)) === "folder"
    ? listFilesRecursively(project.files, project.resolveUri(directory), shouldEnter)
    : [];
}

/** Like `listProjectFiles`, but only the paths that match `includePattern` and do not match `excludePattern`. */
export async function listMatchingFiles(
  project: Project,
  directory: string,
  includePattern: RegExp,
  excludePattern?: RegExp,
): Promise<string[]> {
  const paths = await listProjectFiles(project, directory);
  return paths.filter((path) => includePattern.test(path) && !excludePattern?.test(path));
}

/** Like `listMatchingFiles`, but the paths are relative to the project. */
export const listMatchingPaths: typeof listMatchingFiles = async (project, directory, ...patterns) =>
  (await listMatchingFiles(project, directory, ...patterns)).map((file) => joinPaths(directory, file));

/** The first of these paths that exists. */
export async function findFirstExistingPath(project: Project, ...paths: string[]): Promise<string | undefined> {
  for (const path of paths) if (await project.readEntryKind(path)) return path;
  return undefined;
}

/** Yields to the event loop between items, so that pending requests can run. */
export async function* iterateTimeSliced<Item>({ files }: Project, items: Iterable<Item>): AsyncGenerator<Item> {
  for (const item of items) {
    await files.yieldIfNeeded();
    yield item;
  }
}

/** Like `iterateTimeSliced`, for a synchronous `visit`. */
export const forEachTimeSliced = <Item>(
  { files }: Project,
  items: readonly Item[],
  visit: (item: Item) => void,
): Promise<void> => files.runTask(forEachWithYield(items, visit));

export const stripExtension = (file: string): string => file.replace(/\.[^./]+$/, "");

export interface PathParts {
  /** Includes the trailing slash. Empty for a top-level file. */
  readonly directory: string;
  readonly stem: string;
  /** Includes the leading dot. */
  readonly extension: string;
}

export function splitFilePath(path: string): PathParts {
  const start = path.lastIndexOf("/") + 1;
  const dot = path.lastIndexOf(".");
  const end = dot > start ? dot : path.length;
  return { directory: path.slice(0, start), stem: path.slice(start, end), extension: path.slice(end) };
}

/** The ancestor directories of `path`, root first: ``, `a/` and `a/b/` for `a/b/c`. */
export function getAncestorDirectories(path: string): string[] {
  const directories = [""];
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
    directories.push(path.slice(0, slash + 1));
  return directories;
}

/** Returns a predicate that tests a path against `globs`. Loads picomatch only if a glob has a wildcard. */
export async function createGlobMatcher(
  globs: readonly string[],
  options: { bash?: boolean } = {},
): Promise<(path: string) => boolean> {
  const literals = new Set(globs);
  const patterns = globs.filter((glob) => /[*?[{(]/.test(glob));
  const matchesGlob =
    patterns.length > 0 ? (await import("picomatch")).default(patterns, { dot: true, ...options }) : undefined;
  return (path) => literals.has(path) || matchesGlob?.(path) === true;
}

/** Returns a predicate that tests a path against `lines` in `.gitignore` syntax. */
export async function createIgnoreMatcher(lines: string): Promise<(path: string) => boolean> {
  if (!lines.trim()) return () => false;
  const { default: ignore } = await import("ignore");
  const rules = ignore({ allowRelativePaths: true }).add(lines);
  return (path) => rules.ignores(path);
}
