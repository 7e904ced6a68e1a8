import type { URI } from "vscode-uri";
import { findManifest, type JsonRecord } from "../evaluator/manifest.ts";
import { getBasename, joinUri } from "../util/uris.ts";
import type { QueryContext } from "../workspace/query-context.ts";
import type { DirectoryEntry } from "../workspace/workspace.ts";

type ProjectQuery<Args extends readonly unknown[], Value> = (project: Project, ...args: Args) => Promise<Value>;

/** A directory that may contain a framework project. Paths are relative to it and use forward slashes. */
export class Project {
  readonly files: QueryContext;
  readonly directory: URI;
  readonly entries: readonly DirectoryEntry[];
  private readonly packages: JsonRecord;

  private constructor(
    files: QueryContext,
    directory: URI,
    entries: readonly DirectoryEntry[],
    packages: JsonRecord = {},
  ) {
    this.files = files;
    this.directory = directory;
    this.entries = entries;
    this.packages = packages;
  }

  /** Undefined if the directory is missing or unreadable. */
  static async load(files: QueryContext, directory: URI): Promise<Project | undefined> {
    const entries = await files.list(directory).catch(() => undefined);
    if (!entries) return undefined;
    const hasManifest = entries.some(({ name }) => name === "package.json");
    const manifest = hasManifest ? await files.memoize(findManifest, directory) : undefined;
    return new Project(files, directory, entries, manifest?.dependencies);
  }

  /** Like `files.memoize`, for a top-level function whose first parameter is the project. */
  memoize<Args extends readonly unknown[], Value>(compute: ProjectQuery<Args, Value>, ...args: Args): Promise<Value> {
    return this.files.memoize(Project.runQuery<Args, Value>, this.directory, compute, ...args);
  }

  private static async runQuery<Args extends readonly unknown[], Value>(
    files: QueryContext,
    directory: URI,
    compute: ProjectQuery<Args, Value>,
    ...args: Args
  ): Promise<Value> {
    return compute((await Project.load(files, directory)) ?? new Project(files, directory, []), ...args);
  }

  get name(): string {
    return getBasename(this.directory);
  }

  resolveUri(path: string): URI {
    return joinUri(this.directory, path);
  }

  /** The name of the first direct entry that matches `pattern`. */
  findEntryName(pattern: RegExp): string | undefined {
    return this.entries.find(({ name }) => pattern.test(name))?.name;
  }

  hasEntry(pattern: RegExp): boolean {
    return this.findEntryName(pattern) !== undefined;
  }

  /** Whether `package.json` lists one of these packages. */
  dependsOn(...packages: string[]): boolean {
    return packages.some((name) => Object.hasOwn(this.packages, name));
  }

  /** Uses directory listings, so that editing a file does not invalidate queries that only checked its existence. */
  async readEntryKind(path: string): Promise<DirectoryEntry["kind"] | undefined> {
    const names = path.split("/").filter((name) => name && name !== ".");
    let kind: DirectoryEntry["kind"] | undefined = "folder";
    for (const [index, name] of names.entries()) {
      if (kind !== "folder") return undefined;
      if (name === "..") continue;
      const directory = this.resolveUri(names.slice(0, index).join("/"));
      const entries = index === 0 ? this.entries : await this.files.list(directory).catch(() => undefined);
      kind = entries?.find((entry) => entry.name === name)?.kind;
    }
    return kind;
  }
}
