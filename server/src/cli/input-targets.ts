import { join, resolve } from "node:path";
import { listSearchableFiles } from "../node/search.ts";
import { type Input, isPagePath } from "../service/input.ts";
import { NoRobotsOutputError } from "../service/types.ts";
import { UserError } from "../util/user-error.ts";
import { readInput } from "./input.ts";
import { batchService, formatSearchPaths, readPathKind, toFileUri } from "./paths.ts";
import { printError, printWarning } from "./terminal.ts";

/** A file that was given as an argument, or found in a directory that was. */
export interface InputTarget {
  readonly name: string;
  /** The searched directory. Undefined for a file that was given as an argument. */
  readonly directory?: string;
}

const filesByDirectory = new Map<string, Promise<string[]>>();

/** Lists the searchable files of `directory` once per run. */
export function listDirectoryFiles(directory: string): Promise<string[]> {
  const files = filesByDirectory.get(directory) ?? listSearchableFiles(directory);
  filesByDirectory.set(directory, files);
  return files;
}

/** Expands `paths`, which are files or directories, to a list of distinct files. */
export async function resolveTargets(paths: readonly string[], withPages: boolean): Promise<InputTarget[]> {
  const targets = new Map<string, InputTarget>();
  const addTarget = (target: InputTarget): unknown =>
    targets.has(resolve(target.name)) || targets.set(resolve(target.name), target);
  for (const path of paths.length > 0 ? paths : ["."]) {
    if (readPathKind(path) !== "folder") {
      addTarget({ name: path });
      continue;
    }
    // The directory's own config is evaluated while git lists the files.
    const [all] = await Promise.all([listDirectoryFiles(path), batchService.projects.findLayout(toFileUri(path))]);
    for (const relativePath of [
      ...(await batchService.filterRobotsSources(toFileUri(path), all)),
      ...(withPages ? await batchService.filterPages(toFileUri(path), all) : []),
    ]) {
      // Skip deleted files, which git still lists, and pipes, which would block forever.
      if (readPathKind(join(path, relativePath)) === "file")
        addTarget({ name: join(path, relativePath), directory: path });
    }
  }
  return [...targets.values()];
}

/** Prints the `UserError` of a target that fails, and continues with the others. Resolves to whether all succeeded. */
export async function forEachInput(
  targets: readonly InputTarget[],
  visit: (input: Input, target: InputTarget) => Promise<void>,
  read: (name: string) => Promise<Input> = readInput,
): Promise<boolean> {
  let isComplete = true;
  for (const target of targets) {
    let input: Input | undefined;
    try {
      input = await read(target.name);
      await visit(input, target);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (error instanceof NoRobotsOutputError && target.directory !== undefined) continue;
      // A search also finds huge HTML reports and dumps, which must not fail the command.
      const isSkippable = !input && target.directory !== undefined && isPagePath(target.name);
      (isSkippable ? printWarning : printError)(error.message);
      isComplete &&= isSkippable;
    }
  }
  return isComplete;
}

export const createNoSourcesError = (paths: readonly string[]): UserError =>
  new UserError(
    `Found no robots.txt, and no code that generates one, in ${formatSearchPaths(paths)}. Name the file, or check the live site: robots-lens check https://example.com`,
  );
