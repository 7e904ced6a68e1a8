import { type URI, Utils } from "vscode-uri";
import { limits } from "../data/limits.ts";
import { getAncestorUris, joinUri } from "../util/uris.ts";
import { type QueryContext, readTextOrEmpty } from "../workspace/query-context.ts";
import { findManifest, hasManifest, listDirectoryNames, type Manifest, toJsonRecord } from "./manifest.ts";

/** The number of directory levels that `**` matches in a workspace pattern. */
const MAX_GLOB_DEPTH = 3;

/** Finds the dependency `name` of `importer` among the packages of its monorepo. */
export async function findWorkspacePackage(
  files: QueryContext,
  importer: Manifest,
  name: string,
): Promise<Manifest | undefined> {
  // npm, Yarn and Bun link every workspace package into the root, so an undeclared one resolves too.
  const range = importer.dependencies[name] ?? "*";
  if (typeof range !== "string") return undefined;
  const path = /^(?:file|link):(\..*)/.exec(range)?.[1];
  if (path) return findPackageAt(files, Utils.resolvePath(importer.directory, path));
  for (const directory of [importer.directory, ...getAncestorUris(importer.directory)]) {
    // pnpm links a package only if the range has this protocol; npm, Yarn and Bun link by name.
    const packages = await files.memoize(readWorkspacePackages, directory, range.startsWith("workspace:"));
    if (packages.length > 0) return packages.find(({ json }) => json.name === name);
  }
  return undefined;
}

async function findPackageAt(files: QueryContext, directory: URI): Promise<Manifest | undefined> {
  return (await hasManifest(files, directory)) ? files.memoize(findManifest, directory) : undefined;
}

async function readWorkspacePackages(files: QueryContext, root: URI, includesPnpm: boolean): Promise<Manifest[]> {
  const { workspaces } = (await findPackageAt(files, root))?.json ?? {};
  const patterns = [toJsonRecord(workspaces).packages ?? workspaces].flat();
  if (includesPnpm) {
    const yaml = await readTextOrEmpty(files, joinUri(root, "pnpm-workspace.yaml"), limits.settingsBytes);
    const list = /^packages:.*(?:\r?\n(?:[ \t#-].*)?)*/m.exec(yaml)?.[0] ?? "";
    patterns.push(...(list.replace(/^packages:|#.*/g, "").match(/[!\w.*@][^\s"',\]]*/g) ?? []));
  }
  const packages: Manifest[] = [];
  for (const pattern of patterns) {
    if (typeof pattern !== "string" || pattern.startsWith("!")) continue;
    for (const directory of await expandDirectoryPattern(files, root, pattern)) {
      const manifest = await findPackageAt(files, directory);
      if (manifest) packages.push(manifest);
    }
  }
  return packages;
}

/** Returns a superset of the matches: a segment with a wildcard matches every name. */
async function expandDirectoryPattern(files: QueryContext, root: URI, pattern: string): Promise<URI[]> {
  const listChildren = async (parents: readonly URI[]): Promise<URI[]> => {
    const children: URI[] = [];
    for (const parent of parents)
      for (const name of await listDirectoryNames(files, parent, "folder"))
        if (!/^(?:\.|node_modules$)/.test(name)) children.push(joinUri(parent, name));
    return children;
  };
  let directories = [root];
  for (const segment of pattern.split("/")) {
    if (segment !== "**") {
      directories = segment.includes("*")
        ? await listChildren(directories)
        : directories.map((directory) => joinUri(directory, segment));
      continue;
    }
    for (let depth = 0, level = directories; depth < MAX_GLOB_DEPTH; depth++) {
      level = await listChildren(level);
      directories = directories.concat(level);
    }
  }
  return directories;
}
