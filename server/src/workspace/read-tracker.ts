import type { URI } from "vscode-uri";
import { getParentUri, getUriKey } from "../util/uris.ts";
import { getErrorMessage } from "../util/user-error.ts";
import { DependencyNode } from "./dependency-node.ts";
import type { DirectoryEntry, Workspace } from "./workspace.ts";

/** Reports changes to the entries of directories. */
export interface Watcher {
  /** Called before the first read in `directory`, so that no change is missed between reading and watching. */
  add(directory: URI): void;
  /** Stops watching each directory whose `getUriKey` is not in `keys`. */
  retainOnly(keys: ReadonlySet<string>): void;
}

type Entries = Promise<readonly DirectoryEntry[] | undefined>;

interface DirectoryListing {
  readonly directory: URI;
  entries: Entries;
  /** One node for each name pattern that was requested, keyed by its text. */
  readonly views: Map<string, { readonly node: DependencyNode; readonly namePattern: RegExp | undefined }>;
}

/** Tracks the files and directories that cached values have read. */
export class ReadTracker {
  private readonly workspace: Workspace;
  private readonly watcher: Watcher | undefined;
  private readonly files = new Map<string, DependencyNode>();
  private readonly listings = new Map<string, DirectoryListing>();

  constructor(workspace: Workspace, watcher?: Watcher) {
    this.workspace = workspace;
    this.watcher = watcher;
  }

  getFileNode(uri: URI): DependencyNode {
    const key = getUriKey(uri);
    let node = this.files.get(key);
    if (!node) {
      const directory = this.watcher && getParentUri(uri);
      if (directory) this.watcher?.add(directory);
      node = new DependencyNode(() => this.files.delete(key));
      this.files.set(key, node);
    }
    return node;
  }

  getListing(directory: URI, namePattern?: RegExp): { node: DependencyNode; entries: Entries } {
    const key = getUriKey(directory);
    const listing: DirectoryListing = this.listings.get(key) ?? {
      directory,
      entries: this.listSortedEntries(directory),
      views: new Map(),
    };
    this.listings.set(key, listing);
    const viewKey = String(namePattern);
    const removeView = (): void => {
      listing.views.delete(viewKey);
      if (listing.views.size === 0) this.listings.delete(key);
    };
    const view = listing.views.get(viewKey) ?? { node: new DependencyNode(removeView), namePattern };
    listing.views.set(viewKey, view);
    return { node: view.node, entries: filterEntries(listing.entries, namePattern) };
  }

  /**
   * Invalidates files at or below `targets`. Listings at, above or below them are read again, and invalidated if they
   * differ.
   */
  async invalidatePaths(targets: readonly URI[]): Promise<void> {
    const keys = new Set(targets.map(getUriKey));
    const ancestorKeys = includeAncestorKeys(keys);
    const lengths = [...new Set(Array.from(keys, ({ length }) => length))];
    const isAtOrBelowChange = (key: string): boolean =>
      lengths.some((length) => (key.length === length || key[length] === "/") && keys.has(key.slice(0, length)));
    const stale: DependencyNode[] = [];
    for (const [key, listing] of [...this.listings]) {
      if (!ancestorKeys.has(key) && !isAtOrBelowChange(key)) continue;
      const versions = [listing.entries, this.listSortedEntries(listing.directory)] as const;
      // A view that is added from now on has the new entries.
      listing.entries = versions[1];
      await Promise.allSettled(versions);
      for (const { node, namePattern } of [...listing.views.values()]) {
        const [before, after] = versions.map((entries) => computeFingerprint(filterEntries(entries, namePattern)));
        if ((await before) !== (await after)) stale.push(node);
      }
    }
    for (const [key, node] of this.files) if (isAtOrBelowChange(key)) stale.push(node);
    for (const node of stale) node.invalidate();
  }

  /** Invalidates and stops watching every read that is not in `reachableNodes`. */
  retainOnly(reachableNodes: ReadonlySet<DependencyNode>): void {
    for (const node of this.files.values()) if (!reachableNodes.has(node)) node.invalidate();
    for (const { views } of this.listings.values())
      for (const { node } of views.values()) if (!reachableNodes.has(node)) node.invalidate();
    this.watcher?.retainOnly(
      includeAncestorKeys([...this.listings.keys(), ...[...this.files.keys()].map(getParentKey)]),
    );
  }

  /** Sorts by name, so that no result depends on the file system's order. */
  private async listSortedEntries(directory: URI): Entries {
    this.watcher?.add(directory);
    return (await this.workspace.list(directory))?.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  }
}

const filterEntries = (entries: Entries, namePattern: RegExp | undefined): Entries =>
  namePattern ? entries.then((found) => found?.filter(({ name }) => namePattern.test(name))) : entries;

const getParentKey = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf("/")));

function includeAncestorKeys(keys: Iterable<string>): Set<string> {
  const all = new Set(keys);
  for (const key of all) all.add(getParentKey(key));
  return all;
}

const computeFingerprint = (entries: Entries): Promise<string | undefined> =>
  entries.then((found) => found && JSON.stringify(found), getErrorMessage);
