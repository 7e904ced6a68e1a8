import { URI } from "vscode-uri";
import { encodeUtf8 } from "../../server/src/robots/syntax/text.ts";
import type { DirectoryEntry, Workspace } from "../../server/src/workspace/workspace.ts";

export type FileContents = Record<string, string | Uint8Array>;

/** The URI of a path from the project's root, which is `/project`. An absolute path stays as it is. */
export const getProjectUri = (path = "") =>
  URI.file((path.startsWith("/") ? path : `/project/${path}`).replace(/\/$/, ""));

/** An in-memory workspace. Paths are resolved with `getProjectUri`. */
export class MemoryWorkspace implements Workspace {
  /** Every request so far, such as `list /project/public`. */
  readonly requests: string[] = [];
  private readonly files = new Map<string, Uint8Array>();

  constructor(files: FileContents = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  write(path: string, content: string | Uint8Array) {
    this.files.set(getProjectUri(path).path, typeof content === "string" ? encodeUtf8(content) : content);
    return getProjectUri(path);
  }

  delete(path: string) {
    this.files.delete(getProjectUri(path).path);
    return getProjectUri(path);
  }

  async read(file: URI) {
    this.requests.push(`${this.files.has(file.path) ? "read" : "missing"} ${file.path}`);
    return this.files.get(file.path);
  }

  async getSize(file: URI) {
    this.requests.push(`size ${file.path}`);
    return this.files.get(file.path)?.length;
  }

  async list(directory: URI) {
    this.requests.push(`list ${directory.path}`);
    const prefix = directory.path.replace(/\/?$/, "/");
    const entries = new Map<string, DirectoryEntry>();
    for (const path of this.files.keys()) {
      if (!path.startsWith(prefix)) continue;
      const [name = "", ...remainingSegments] = path.slice(prefix.length).split("/");
      entries.set(name, { name, kind: remainingSegments.length > 0 ? "folder" : "file" });
    }
    return entries.size > 0 ? [...entries.values()] : undefined;
  }
}
