import type { URI } from "vscode-uri";
import { readChunks, resolveRealPath, type Workspace } from "./workspace.ts";

/** Reads a file's content from `findText` where that returns a text, and from `workspace` otherwise. */
export function createOverlayWorkspace(workspace: Workspace, findText: (file: URI) => string | undefined): Workspace {
  const findBytes = (file: URI): Uint8Array | undefined => {
    const text = findText(file);
    return text === undefined ? undefined : new TextEncoder().encode(text);
  };
  return {
    read: async (file, maxBytes) => findBytes(file) ?? workspace.read(file, maxBytes),
    getSize: async (file) => findBytes(file)?.length ?? workspace.getSize(file),
    list: (directory) => workspace.list(directory),
    stream: (file) => readChunks(workspace, file),
    getRealPath: (target) => resolveRealPath(workspace, target),
  };
}
