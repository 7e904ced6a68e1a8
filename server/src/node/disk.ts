import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { URI } from "vscode-uri";
import { getErrorMessage, UserError } from "../util/user-error.ts";
import { assertSize, type DirectoryEntry, type Workspace } from "../workspace/workspace.ts";

// The calls are synchronous, because a site has thousands of small files, and a round trip through Node's thread pool
// costs several times as much as reading one. The cache yields to the event loop between calls.

const NOT_FOUND_CODES = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"]);
const PERMISSION_CODES = new Set(["EACCES", "EPERM"]);
const CHUNK_BYTES = 256 * 1024;

function runIfExists<Result>(target: URI, operation: (path: string) => Result): Result | undefined {
  if (target.scheme !== "file") return undefined;
  try {
    return operation(target.fsPath);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (NOT_FOUND_CODES.has(code)) return undefined;
    throw new UserError(PERMISSION_CODES.has(code) ? "permission denied" : getErrorMessage(error));
  }
}

/** Returns undefined for pipes and devices, because reading one may block forever. */
function readFileSize(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
}

async function* streamFile(file: URI): AsyncGenerator<Uint8Array> {
  let remainingBytes = runIfExists(file, readFileSize) ?? 0;
  const descriptor = remainingBytes > 0 ? runIfExists(file, (path) => openSync(path, "r")) : undefined;
  if (descriptor === undefined) return;
  try {
    while (remainingBytes > 0) {
      const chunk = Buffer.allocUnsafe(Math.min(remainingBytes, CHUNK_BYTES));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      remainingBytes -= length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function toEntries(directory: string, item: Dirent): DirectoryEntry[] {
  const isLink = item.isSymbolicLink();
  try {
    const target = isLink ? statSync(join(directory, item.name)) : item;
    const kind = target.isFile() ? "file" : target.isDirectory() ? "folder" : undefined;
    return kind ? [{ name: item.name, kind, isLink }] : [];
  } catch {
    // A dangling symbolic link.
    return [];
  }
}

/** The local file system. A URI with a scheme other than `file:` is treated as nonexistent. */
export const diskWorkspace: Workspace = {
  async read(file, maxBytes) {
    const size = runIfExists(file, readFileSize);
    if (size === undefined) return undefined;
    assertSize(size, maxBytes);
    return runIfExists(file, (path) => readFileSync(path));
  },
  list: async (directory) =>
    runIfExists(directory, (path) =>
      readdirSync(path, { withFileTypes: true }).flatMap((item) => toEntries(path, item)),
    ),
  getSize: async (file) => runIfExists(file, readFileSize),
  stream: streamFile,
  getRealPath: async (target) => runIfExists(target, (path) => URI.file(realpathSync.native(path))),
};
