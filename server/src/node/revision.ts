import { readlinkSync } from "node:fs";
import { posix } from "node:path";
import type { URI } from "vscode-uri";
import { getRelativePath, joinUri, listPathPrefixes } from "../util/uris.ts";
import type { RevisionPair } from "../workspace/revision.ts";
import type { DirectoryEntry, Workspace } from "../workspace/workspace.ts";
import { diskWorkspace } from "./disk.ts";
import { GitTree, type TreeEntry } from "./git-tree.ts";
import { resolveMergeBase } from "./merge-base.ts";

const MAX_SYMLINK_DEPTH = 40;

/**
 * Pairs the working tree with the merge base of `revision` and HEAD. Neither side lists the files that git ignores,
 * since a build's output belongs to one of them only. Both can read such a file where a setting or an import names it.
 */
export async function openRevisionPair(directory: URI, revision: string): Promise<RevisionPair> {
  const { root, commit } = await resolveMergeBase(directory, revision);
  const tree = new GitTree();
  await tree.addCommit(root.fsPath, commit);
  const isIgnored = (target: URI): boolean => tree.ignoredPaths.has(getRelativePath(root, target) ?? "");
  const head: Workspace = {
    ...diskWorkspace,
    list: async (parent) => (await diskWorkspace.list(parent))?.filter(({ name }) => !isIgnored(joinUri(parent, name))),
  };
  return {
    name: revision,
    root,
    key: [root, commit, ...tree.ignoredPaths].join("\0"),
    base: new CommitWorkspace(root, tree),
    head,
    changedPaths: includeLinkAliases(root, tree).map((path) => joinUri(root, path)),
    notes: tree.notes,
    isExcluded: (file) =>
      listPathPrefixes(getRelativePath(root, file) ?? "").some((path) => tree.ignoredPaths.has(path)),
    close() {
      for (const reader of tree.blobReaders) reader.close();
    },
  };
}

/** Returns undefined for a link that is checked out as a plain file, as on Windows. */
function readDiskLink(link: URI): string | undefined {
  try {
    return readlinkSync(link.fsPath).replaceAll("\\", "/");
  } catch {
    return undefined;
  }
}

const resolveLinkTarget = (link: URI, target: string): URI =>
  link.with({ path: posix.resolve(posix.dirname(link.path), target) });

/** Returns the changed paths, and the unchanged symbolic links through which one of them can be read. */
function includeLinkAliases(root: URI, { entries, changedPaths }: GitTree): string[] {
  const targetsByLink = new Map<string, string>();
  for (const [path, { kind, readBlob }] of changedPaths.size > 0 ? entries : []) {
    const rawTarget = kind === "link" && !readBlob && readDiskLink(joinUri(root, path));
    const target = rawTarget ? getRelativePath(root, resolveLinkTarget(joinUri(root, path), rawTarget)) : undefined;
    if (target !== undefined) targetsByLink.set(path, target);
  }
  const paths = new Set(changedPaths);
  for (const path of paths) {
    for (const [link, target] of targetsByLink)
      if (!target || `${path}/`.startsWith(`${target}/`) || target.startsWith(`${path}/`)) paths.add(link);
  }
  return [...paths];
}

/** A commit's files, at the URIs that they have in the working tree. Unchanged files are read from the disk. */
class CommitWorkspace implements Workspace {
  private readonly root: URI;
  private readonly tree: GitTree;
  private pathsByParent: Map<string, string[]> | undefined;

  constructor(root: URI, tree: GitTree) {
    this.root = root;
    this.tree = tree;
  }

  async read(file: URI, maxBytes?: number): Promise<Uint8Array | undefined> {
    const found = await this.resolveEntry(file);
    return found && found.kind !== "directory"
      ? (found.readBlob?.() ?? diskWorkspace.read(found.uri, maxBytes))
      : undefined;
  }

  async getSize(file: URI): Promise<number | undefined> {
    const found = await this.resolveEntry(file);
    if (!found || found.kind === "directory") return undefined;
    return found.readBlob ? (await found.readBlob()).length : diskWorkspace.getSize(found.uri);
  }

  async getRealPath(target: URI): Promise<URI | undefined> {
    const found = await this.resolveEntry(target);
    if (!found || found.kind === "disk") return found && diskWorkspace.getRealPath?.(found.uri);
    const realRoot = (await diskWorkspace.getRealPath?.(this.root)) ?? this.root;
    return joinUri(realRoot, getRelativePath(this.root, found.uri) as string);
  }

  async list(directory: URI): Promise<readonly DirectoryEntry[] | undefined> {
    const found = await this.resolveEntry(directory);
    if (found?.kind !== "directory") return found?.kind === "disk" ? diskWorkspace.list(found.uri) : undefined;
    this.pathsByParent ??= Map.groupBy(this.tree.entries.keys(), (path) => posix.dirname(path));
    const entries: DirectoryEntry[] = [];
    for (const path of this.pathsByParent.get(getRelativePath(this.root, found.uri) || ".") ?? []) {
      const entry = this.tree.entries.get(path);
      const isLink = entry?.kind === "link";
      const target = isLink || entry?.kind === "disk" ? await this.resolveEntry(joinUri(this.root, path)) : entry;
      const kind = target?.kind === "disk" ? await readDiskKind(joinUri(this.root, path), this) : target?.kind;
      if (kind) entries.push({ name: posix.basename(path), kind: kind === "directory" ? "folder" : "file", isLink });
    }
    return entries;
  }

  /** Follows the commit's symbolic links. Returns undefined if `target` does not exist in the commit. */
  private async resolveEntry(target: URI, depth = 0): Promise<(TreeEntry & { readonly uri: URI }) | undefined> {
    const path = getRelativePath(this.root, target);
    if (!path) return { kind: path === undefined ? "disk" : "directory", uri: target };
    let entry: TreeEntry | undefined;
    for (const prefix of listPathPrefixes(path)) {
      entry = this.tree.entries.get(prefix);
      if (!entry) return this.tree.ignoredPaths.has(prefix) ? { kind: "disk", uri: target } : undefined;
      if (entry.kind === "disk") break;
      if (entry.kind !== "link") continue;
      const link = joinUri(this.root, prefix);
      const rawTarget = entry.readBlob ? String(await entry.readBlob()) : readDiskLink(link);
      if (rawTarget === undefined) return { kind: "disk", uri: target };
      const resolved = resolveLinkTarget(link, rawTarget + path.slice(prefix.length));
      return depth < MAX_SYMLINK_DEPTH ? this.resolveEntry(resolved, depth + 1) : undefined;
    }
    return entry && { ...entry, uri: target };
  }
}

async function readDiskKind(target: URI, workspace: Workspace): Promise<"file" | "directory" | undefined> {
  if ((await workspace.getSize(target)) !== undefined) return "file";
  return (await workspace.list(target)) && "directory";
}
