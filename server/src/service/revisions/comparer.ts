import type { URI } from "vscode-uri";
import { limits } from "../../data/limits.ts";
import type { ReadingName } from "../../robots/matching/readings.ts";
import { splitLines } from "../../util/line-references.ts";
import { deduplicateUris, getAncestorUris, getRelativePath, getUriKey, joinUri } from "../../util/uris.ts";
import { readText } from "../../workspace/query-context.ts";
import { findRenames } from "../../workspace/renames.ts";
import type { RevisionPair } from "../../workspace/revision.ts";
import { readChunks, resolveRealPath, type Workspace } from "../../workspace/workspace.ts";
import { BatchService } from "../batch.ts";
import { findLayouts } from "../discovery.ts";
import { isPagePath } from "../input.ts";
import { ProjectManager, type ProjectManagerOptions } from "../projects.ts";
import { collectDiagnostics, findNewDiagnostics, type LineReader, type LocatedDiagnostic } from "./new-diagnostics.ts";
import { compareSubjects, type SubjectComparison } from "./subject-comparison.ts";
import {
  hasSubject,
  listMovableFiles,
  loadSubjects,
  pairSubjects,
  type ScopeContents,
  type Subject,
} from "./subjects.ts";

/** What the user asked to compare. */
export interface ComparisonScope {
  /** Each with the relative paths of the files that a search finds in either revision. */
  readonly directories: readonly { readonly uri: URI; readonly paths: readonly string[] }[];
  /** Robots sources. */
  readonly sources: readonly URI[];
  /** Other files, each of which stands for its site. */
  readonly files: readonly URI[];
}

export interface RevisionComparison {
  readonly subjects: readonly SubjectComparison[];
  /** The diagnostics that only the head has. Empty unless `withDiagnostics` is set. */
  readonly diagnostics: readonly LocatedDiagnostic[];
}

export function createLineReader(workspace: Workspace): LineReader {
  const linesByKey = new Map<string, Promise<string[]>>();
  return (file) => {
    const lines =
      linesByKey.get(getUriKey(file)) ??
      readText(workspace, file, limits.fileBytes).then(
        (text) => (text === undefined ? [] : splitLines(text)),
        () => [],
      );
    linesByKey.set(getUriKey(file), lines);
    return lines;
  };
}

/**
 * Compares two revisions through one cache. Switching to the other revision invalidates the changed paths, so only what
 * depends on them is computed twice. One comparison may run at a time.
 */
export class RevisionComparer {
  readonly projects: ProjectManager;
  private readonly service: BatchService;
  private active: Workspace;
  private pair: RevisionPair;

  constructor(pair: RevisionPair, options: Omit<ProjectManagerOptions, "workspace"> = {}) {
    this.pair = pair;
    this.active = pair.head;
    const workspace: Workspace = {
      read: (file, maxBytes) => this.active.read(file, maxBytes),
      list: (directory) => this.active.list(directory),
      getSize: (file) => this.active.getSize(file),
      stream: (file) => readChunks(this.active, file),
      getRealPath: (target) => resolveRealPath(this.active, target),
    };
    this.projects = new ProjectManager({ ...options, workspace });
    this.service = new BatchService(workspace, pair.root, this.projects);
  }

  /** Switches to the head of a later `pair`. `otherPaths` have changed in both of its revisions. */
  async update(pair: RevisionPair, otherPaths: readonly URI[]): Promise<void> {
    const stalePaths = [...this.pair.changedPaths, ...pair.changedPaths, ...otherPaths];
    [this.pair, this.active] = [pair, pair.head];
    await this.projects.cache.invalidatePaths(stalePaths);
  }

  async compare(
    scope: ComparisonScope,
    { withDiagnostics, reading }: { readonly withDiagnostics?: boolean; readonly reading?: ReadingName } = {},
  ): Promise<RevisionComparison> {
    const { pair, projects, service } = this;
    const [readBaseLines, readHeadLines] = [createLineReader(pair.base), createLineReader(pair.head)];
    try {
      const headContents = await this.searchScope(scope);
      const scopeHeads = await loadSubjects(projects, headContents);
      const pages = listPageFiles(scope);
      const headDiagnostics =
        withDiagnostics && pair.changedPaths.length > 0
          ? await collectDiagnostics(service, [...headContents.sources, ...pages], scopeHeads, readHeadLines)
          : undefined;

      await this.activate(pair.base);
      // A site that the search finds in one revision may exist in the other without what identifies it.
      let baseContents = mergeContents(headContents, toContents(scopeHeads), await this.searchScope(scope));
      const scopeBases = await loadSubjects(projects, baseContents);
      // What is new in the scope may have moved there from elsewhere.
      if (scopeHeads.some(({ uri }) => !hasSubject(scopeBases, uri)))
        baseContents = mergeContents(baseContents, await this.searchDeletedPaths());
      const bases = await loadSubjects(projects, baseContents);
      let diagnostics: LocatedDiagnostic[] = [];
      if (headDiagnostics?.diagnostics.length) {
        // Any other page has no diagnostic in the head, and the same text in the base.
        const flaggedKeys = new Set(headDiagnostics.diagnostics.map(({ file }) => getUriKey(file)));
        const baseFiles = deduplicateUris([
          ...baseContents.sources,
          ...pages.filter((file) => flaggedKeys.has(getUriKey(file))),
          ...pair.changedPaths.filter(({ path }) => isPagePath(path)),
        ]);
        diagnostics = findNewDiagnostics(
          await collectDiagnostics(service, baseFiles, bases, readBaseLines),
          headDiagnostics,
        );
      }

      await this.activate(pair.head);
      const otherHeads = await loadSubjects(
        projects,
        toContents(bases.filter(({ uri }) => !hasSubject(scopeHeads, uri))),
      );
      const heads = [...scopeHeads, ...otherHeads.filter(({ uri }) => !hasSubject(scopeHeads, uri))];
      const renames = await findRenames(pair, listMovableFiles(bases, heads), listMovableFiles(heads, bases));
      const baseByHead = pairSubjects(bases, heads, renames);
      const context = { pair, projects, reading, readBaseLines, readHeadLines };
      const subjects: SubjectComparison[] = [];
      for (const head of heads.filter(({ uri }) => hasSubject([...scopeHeads, ...scopeBases], uri)))
        subjects.push(await compareSubjects(baseByHead.get(head), head, context));
      for (const base of scopeBases.filter(({ uri }) => !hasSubject([...baseByHead.values()], uri)))
        subjects.push(await compareSubjects(base, undefined, context));
      return { subjects, diagnostics };
    } finally {
      await this.activate(pair.head);
      pair.close();
    }
  }

  private async activate(workspace: Workspace): Promise<void> {
    if (this.active === workspace) return;
    this.active = workspace;
    await this.projects.cache.invalidatePaths(this.pair.changedPaths);
  }

  /** Finds the sites and the robots sources of `scope` in the active revision. */
  private async searchScope({ directories, sources, files }: ComparisonScope): Promise<ScopeContents> {
    const contents: ScopeContents = { directories: [], sources: [...sources] };
    for (const file of files) {
      // A directory such as `lib` is inside a site's project, and is no part of its layout.
      for (const directory of getAncestorUris(file)) {
        if (getRelativePath(this.pair.root, directory) === undefined) break;
        if ((await this.projects.findLayout(directory)) && contents.directories.push(directory)) break;
      }
    }
    for (const { uri, paths } of directories) {
      for (const { directory } of await findLayouts(this.projects, uri, paths)) contents.directories.push(directory);
      for (const path of await this.service.filterRobotsSources(uri, paths)) contents.sources.push(joinUri(uri, path));
    }
    return contents;
  }

  private async searchDeletedPaths(): Promise<ScopeContents> {
    const { root, changedPaths, head } = this.pair;
    const paths: string[] = [];
    for (const file of changedPaths)
      if ((await head.getSize(file).catch(() => 0)) === undefined) paths.push(getRelativePath(root, file) ?? "");
    return this.searchScope({ directories: paths.length > 0 ? [{ uri: root, paths }] : [], sources: [], files: [] });
  }
}

const toContents = (subjects: readonly Subject[]): ScopeContents => ({
  directories: subjects.flatMap(({ isSite, uri }) => (isSite ? [uri] : [])),
  sources: [],
});

const mergeContents = (...contents: ScopeContents[]): ScopeContents => ({
  directories: deduplicateUris(contents.flatMap(({ directories }) => directories)),
  sources: deduplicateUris(contents.flatMap(({ sources }) => sources)),
});

const listPageFiles = ({ directories, files }: ComparisonScope): URI[] => [
  ...files.filter(({ path }) => isPagePath(path)),
  ...directories.flatMap(({ uri, paths }) =>
    paths.filter((path) => isPagePath(path)).map((path) => joinUri(uri, path)),
  ),
];
