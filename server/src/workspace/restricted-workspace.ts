import type { URI } from "vscode-uri";
import { getRelativePath } from "../util/uris.ts";
import { UserError } from "../util/user-error.ts";
import { resolveRealPath, type Workspace } from "./workspace.ts";

class OutsideWorkspaceError extends UserError {
  constructor() {
    super("it is outside the workspace, which is not trusted");
  }
}

/** Wraps `workspace` to reject every path that is outside `getDirectories()` or links to a target outside them. */
export function restrictWorkspace(workspace: Workspace, getDirectories: () => readonly URI[]): Workspace {
  const resolveSymlinks = (target: URI): Promise<URI | undefined> => resolveRealPath(workspace, target);
  const isInside = (roots: readonly (URI | undefined)[], target: URI): boolean =>
    roots.some((directory) => directory && getRelativePath(directory, target) !== undefined);

  /** Checks the path before resolving it, because even a lookup of a network path makes Windows contact its host. */
  async function resolveAllowedPath(target: URI): Promise<URI | undefined> {
    if (!isInside(getDirectories(), target)) throw new OutsideWorkspaceError();
    const resolved = await resolveSymlinks(target);
    if (resolved && !isInside(await Promise.all(getDirectories().map(resolveSymlinks)), resolved))
      throw new OutsideWorkspaceError();
    return resolved;
  }

  const { stream } = workspace;
  return {
    read: async (file, maxBytes) => (await resolveAllowedPath(file)) && workspace.read(file, maxBytes),
    list: async (directory) => (await resolveAllowedPath(directory)) && workspace.list(directory),
    getSize: async (file) => (await resolveAllowedPath(file)) && workspace.getSize(file),
    getRealPath: resolveAllowedPath,
    stream:
      stream &&
      async function* (file) {
        if (await resolveAllowedPath(file)) yield* stream.call(workspace, file);
      },
  };
}
