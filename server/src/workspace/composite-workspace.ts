import type { URI } from "vscode-uri";
import { readChunks, resolveRealPath, type Workspace } from "./workspace.ts";

/** `file:` URIs come from the disk, and all others from the editor. */
export function createCompositeWorkspace(disk: Workspace, editor: Workspace): Workspace {
  const selectWorkspace = (uri: URI): Workspace => (uri.scheme === "file" ? disk : editor);
  return {
    read: (file, maxBytes) => selectWorkspace(file).read(file, maxBytes),
    list: (directory) => selectWorkspace(directory).list(directory),
    getSize: (file) => selectWorkspace(file).getSize(file),
    stream: (file) => readChunks(selectWorkspace(file), file),
    getRealPath: async (target) => (selectWorkspace(target) === disk ? resolveRealPath(disk, target) : target),
  };
}
