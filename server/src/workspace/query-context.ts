import type { URI } from "vscode-uri";
import { limits } from "../data/limits.ts";
import type { Task } from "../util/task.ts";
import { joinUri } from "../util/uris.ts";
import { UserError } from "../util/user-error.ts";
import { assertSize, type DirectoryEntry, FileTooLargeError, type Workspace } from "./workspace.ts";

export type QueryFunction<Args extends readonly unknown[], Value> = (
  files: QueryContext,
  ...args: Args
) => Promise<Value>;

/**
 * File access for one cached computation. Each read is recorded as a dependency, so a change on disk invalidates the
 * cached value. After invalidation every method throws, which cancels the computation.
 */
export interface QueryContext extends Required<Workspace> {
  /** With `namePattern`, returns only the matching entries, and depends on no other. */
  list(directory: URI, namePattern?: RegExp): Promise<readonly DirectoryEntry[] | undefined>;
  /**
   * Caches the result of `compute` until one of its dependencies changes. `compute` must be a top-level function.
   * A URI in `args` is compared by its key, and any other object by identity.
   */
  memoize<Args extends readonly unknown[], Value>(compute: QueryFunction<Args, Value>, ...args: Args): Promise<Value>;
  /** Returns the result of `memoize` synchronously, if it is already computed. */
  peek<Args extends readonly unknown[], Value>(
    compute: QueryFunction<Args, Value>,
    ...args: Args
  ): { readonly value: Value } | undefined;
  /** Yields to pending requests if the time slice has expired. Reads do this automatically. */
  yieldIfNeeded(): Promise<void>;
  /** Runs `task` in time slices. */
  runTask<Result>(task: Task<Result>): Promise<Result>;
}

/** A file that cannot be read counts as absent. */
export function ignoreReadError<Value>(promise: Promise<Value>): Promise<Value | undefined> {
  return promise.catch((error) => (error instanceof UserError ? undefined : Promise.reject(error)));
}

/** Returns undefined if `file` does not exist. Throws a `UserError` if it is unreadable or exceeds `maxBytes`. */
export async function readBytes(workspace: Workspace, file: URI, maxBytes: number): Promise<Uint8Array | undefined> {
  const bytes = await workspace.read(file, maxBytes);
  assertSize(bytes?.length ?? 0, maxBytes);
  return bytes;
}

/** Like `readBytes`, but returns the first `maxBytes` of a larger file. */
export async function readPrefix(files: QueryContext, file: URI, maxBytes: number): Promise<Uint8Array | undefined> {
  try {
    return (await files.read(file, maxBytes))?.subarray(0, maxBytes);
  } catch (error) {
    if (!(error instanceof FileTooLargeError)) throw error;
  }
  const prefix = new Uint8Array(maxBytes);
  let length = 0;
  for await (const chunk of files.stream(file)) {
    prefix.set(chunk.subarray(0, maxBytes - length), length);
    length += chunk.length;
    if (length >= maxBytes) break;
  }
  return prefix.subarray(0, length);
}

const decoder = new TextDecoder();

/** Like `readBytes`, but decodes UTF-8 and removes a byte order mark. */
export async function readText(workspace: Workspace, file: URI, maxBytes: number): Promise<string | undefined> {
  const bytes = await readBytes(workspace, file, maxBytes);
  return bytes && decoder.decode(bytes);
}

/** Like `readText`, but a file that is missing, unreadable or too large is empty. */
export const readTextOrEmpty = async (
  workspace: Workspace,
  file: URI,
  maxBytes: number = limits.codeBytes,
): Promise<string> => (await ignoreReadError(readText(workspace, file, maxBytes))) ?? "";

/**
 * Returns the sorted relative paths of all files under `directory`. Skips symlinked directories, `node_modules` and
 * directories for which `shouldEnter` is false. An unreadable directory is treated as empty.
 */
export async function listFilesRecursively(
  workspace: Workspace,
  directory: URI,
  shouldEnter: (path: string) => boolean = (path) => !/(?:^|\/)\.(?!well-known$)[^/]*$/.test(path),
): Promise<string[]> {
  const paths: string[] = [];
  const directories = [""];
  for (const prefix of directories) {
    const entries = await workspace.list(prefix ? joinUri(directory, prefix) : directory).catch(() => undefined);
    for (const { name, kind, isLink } of entries ?? []) {
      if (kind === "file") paths.push(prefix + name);
      else if (!isLink && name !== "node_modules" && shouldEnter(prefix + name)) directories.push(`${prefix}${name}/`);
    }
  }
  return paths.sort();
}
