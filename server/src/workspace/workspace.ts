import type { URI } from "vscode-uri";
import { formatMegabytes } from "../util/text-format.ts";
import { UserError } from "../util/user-error.ts";

export interface DirectoryEntry {
  readonly name: string;
  /** For a symbolic link, the kind of its target. */
  readonly kind: "file" | "folder";
  readonly isLink?: boolean;
}

/**
 * File system access. Node reads the disk directly, and a web worker sends requests to the editor.
 * Methods throw a `UserError` for a file that exists but cannot be read.
 */
export interface Workspace {
  /** Returns undefined if `file` does not exist. May call `assertSize` with `maxBytes`, to avoid a large read. */
  read(file: URI, maxBytes?: number): Promise<Uint8Array | undefined>;
  /** Returns undefined if `directory` does not exist. */
  list(directory: URI): Promise<readonly DirectoryEntry[] | undefined>;
  /** Returns the size in bytes, or undefined if `file` does not exist. */
  getSize(file: URI): Promise<number | undefined>;
  /** Streams an existing file without loading all of it into memory. */
  stream?(file: URI): AsyncIterable<Uint8Array>;
  /** Resolves symbolic links. Returns undefined if `target` does not exist. */
  getRealPath?(target: URI): Promise<URI | undefined>;
}

export class FileTooLargeError extends UserError {}

export function assertSize(size: number, maxBytes = Infinity): void {
  if (size > maxBytes) throw new FileTooLargeError(`it is larger than the limit of ${formatMegabytes(maxBytes)}`);
}

/** Yields the bytes of `file`, streamed if `workspace` supports it. */
export async function* readChunks(workspace: Workspace, file: URI): AsyncGenerator<Uint8Array> {
  if (workspace.stream) yield* workspace.stream(file);
  else yield (await workspace.read(file)) ?? new Uint8Array();
}

/** Resolves symbolic links, if `workspace` has any. */
export const resolveRealPath = async (workspace: Workspace, target: URI): Promise<URI | undefined> =>
  workspace.getRealPath ? workspace.getRealPath(target) : target;
