import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver-types";
import type { URI } from "vscode-uri";
import { allChecks } from "../checks/registry.ts";
import { limits } from "../data/limits.ts";
import { inspectEncoding } from "../robots/syntax/saved-file.ts";
import { findNearestSettingsFile, readSettingsFile } from "../settings/file.ts";
import type { SettingsError } from "../settings/parser.ts";
import { EMPTY_SETTINGS, levels, type Settings } from "../settings/settings.ts";
import {
  type ContextLoader,
  loadScanContext,
  loadSettingsContext,
  loadSiteContext,
  loadSiteWithSitemaps,
  loadSnapshotContext,
} from "../site/context-loaders.ts";
import type { DocumentContext } from "../site/document-context.ts";
import type { Site, SiteLayout } from "../site/site.ts";
import { findSiteLayout } from "../site/sites.ts";
import { sleep } from "../util/task.ts";
import { getParentUri, getUriKey, joinUri } from "../util/uris.ts";
import { Cache, type CacheOptions, type Subscription } from "../workspace/cache.ts";
import { type QueryContext, readBytes } from "../workspace/query-context.ts";
import { restrictWorkspace } from "../workspace/restricted-workspace.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { DIAGNOSTIC_SOURCE } from "./diagnostics.ts";
import { subscribeToVisits, type VisitCounter } from "./visits.ts";

export interface ProjectManagerOptions extends CacheOptions {
  readonly workspace: Workspace;
  /** In an untrusted workspace, returns its workspace folders. Nothing outside them is read. */
  readonly getAllowedRoots?: () => readonly URI[];
  readonly countVisits?: VisitCounter;
  /** Returns the check levels that the editor's settings give for `file`. */
  getEditorLevels?(file: URI): Promise<Settings["checks"]>;
  onSettingsDiagnostics?(file: URI, diagnostics: Diagnostic[]): void;
}

/** The context of an open file, updated when files on disk change. */
export interface ContextSubscription {
  /** The latest context. The object keeps its identity until something changes. */
  readonly current: DocumentContext;
  /** Resolves when the settings are loaded. */
  readonly ready: Promise<void>;
  /** Waits until everything except the logs is loaded. */
  waitUntilSettled(): Promise<void>;
  /** Adds values that only the host has, such as the HTTP response that the text came from. */
  extendContext(values: Partial<DocumentContext>): void;
  stop(): void;
}

/** The role of a file in its site. */
export type DocumentRole = "robots" | "page";

const LOADERS_BY_ROLE: Readonly<Record<DocumentRole, readonly ContextLoader[]>> = {
  robots: [loadSiteContext, loadScanContext],
  page: [loadSnapshotContext],
};

/** File events are debounced, because a build writes many files in a row. */
const DEBOUNCE_MS = 50;

/** Loads and caches the context of each file: its settings, its site and its logs. */
export class ProjectManager {
  private readonly options: ProjectManagerOptions;
  readonly cache: Cache;
  private readonly levelListeners = new Set<() => void>();
  /** The URI keys of the settings files whose errors are currently published. */
  private readonly invalidSettingsKeys = new Set<string>();
  private pendingChanges: URI[] = [];
  private pendingInvalidation: Promise<void> = Promise.resolve();

  constructor(options: ProjectManagerOptions) {
    this.options = options;
    const { workspace, getAllowedRoots } = options;
    this.cache = new Cache(getAllowedRoots ? restrictWorkspace(workspace, getAllowedRoots) : workspace, options);
  }

  /** Loads the settings and runs `loaders` once, without subscribing to changes. */
  loadContext(file: URI, loaders: readonly ContextLoader[] = LOADERS_BY_ROLE.robots): Promise<DocumentContext> {
    return this.cache.read(async (files) => {
      const settings = await findNearestSettingsFile(files, file, allChecks);
      const context = { path: getDocumentPath(file), location: file, settings: EMPTY_SETTINGS };
      for (const loader of [loadSettingsContext, ...loaders])
        Object.assign(context, await loader(files, file, settings));
      return context;
    });
  }

  /** Loads the context in the background, and calls `onChange` whenever it changes. */
  subscribe(file: URI, role: DocumentRole, onChange: () => void): ContextSubscription {
    let loaded: DocumentContext = { path: getDocumentPath(file), location: file, settings: EMPTY_SETTINGS };
    let added: Partial<DocumentContext> = {};
    let editorLevels: Settings["checks"] = {};
    let current = loaded;
    let isStopped = false;
    const publish = (): void => {
      const checks = { ...editorLevels, ...loaded.settings.checks };
      current = { ...loaded, ...added, settings: { ...loaded.settings, checks } };
      if (!isStopped) onChange();
    };
    const update = (patch: Partial<DocumentContext>): void => {
      if (
        (Object.keys(patch) as (keyof DocumentContext)[]).every((key) =>
          isSameContextValue(key, loaded[key], patch[key]),
        )
      )
        return;
      loaded = { ...loaded, ...patch };
      if (patch.settingsFile && patch.settingsErrors?.length) this.publishSettingsErrors(patch.settingsFile);
      publish();
    };
    const refreshEditorLevels = async (): Promise<void> => {
      // The editor flags an invalid level in its settings UI, but still sends it.
      const entries = Object.entries((await this.options.getEditorLevels?.(file)) ?? {});
      editorLevels = Object.fromEntries(entries.filter(([, level]) => levels.includes(level)));
      publish();
    };
    const subscribeToLoader = (loader: ContextLoader): Subscription =>
      this.cache.subscribe(
        async (files) => loader(files, file, await findNearestSettingsFile(files, file, allChecks)),
        update,
      );

    const initial = [loadSettingsContext, ...(role === "robots" ? [this.loadSavedFileContext] : [])].map(
      subscribeToLoader,
    );
    const subscriptions = [...initial, ...LOADERS_BY_ROLE[role].map(subscribeToLoader)];
    const { countVisits } = this.options;
    const visits = role === "robots" && countVisits ? [subscribeToVisits(this.cache, file, countVisits, update)] : [];
    this.levelListeners.add(refreshEditorLevels);
    const ready = Promise.allSettled([
      refreshEditorLevels(),
      ...initial.map((subscription) => subscription.waitUntilSettled()),
    ]).then(() => {});
    return {
      get current() {
        return current;
      },
      ready,
      waitUntilSettled: async () => {
        await Promise.all([ready, this.pendingInvalidation]);
        await Promise.allSettled(subscriptions.map((subscription) => subscription.waitUntilSettled()));
      },
      extendContext(values) {
        added = { ...added, ...values };
        publish();
      },
      stop: () => {
        isStopped = true;
        this.levelListeners.delete(refreshEditorLevels);
        for (const subscription of [...subscriptions, ...visits]) subscription.stop();
      },
    };
  }

  /**
   * Loads the distinct sites that contain `directories`. A directory of loose HTML files counts only if there is no
   * other site.
   */
  async loadSites(directories: readonly URI[]): Promise<Site[]> {
    const layouts = new Set<SiteLayout>();
    for (const directory of directories) {
      const layout = await this.findLayout(directory);
      if (layout) layouts.add(layout);
    }
    const definite = [...layouts].filter(({ isCertain, robots }) => isCertain || robots.length > 0);
    const chosen = definite.length > 0 ? definite : [...layouts].slice(0, 1);
    return this.cache.read((files) =>
      Promise.all(chosen.map((layout) => loadSiteWithSitemaps(files, layout, layout.robots[0]))),
    );
  }

  findLayout(directory: URI | undefined): Promise<SiteLayout | undefined> {
    return this.cache.read(async (files) => directory && findDirectoryLayout(files, directory));
  }

  /** Files or directories that were created, changed or deleted. */
  notifyFilesChanged(files: readonly URI[]): void {
    const isFirst = this.pendingChanges.length === 0;
    this.pendingChanges = this.pendingChanges.concat(files.filter(({ path }) => !path.includes("/.git/")));
    if (!isFirst || this.pendingChanges.length === 0) return;
    this.pendingInvalidation = Promise.all([this.pendingInvalidation, sleep(DEBOUNCE_MS)]).then(() =>
      this.cache.invalidatePaths(this.pendingChanges.splice(0)),
    );
  }

  notifyEditorLevelsChanged(): void {
    for (const listener of this.levelListeners) listener();
  }

  /** The user opened this file explicitly, so it is read even outside the allowed roots. */
  private readonly loadSavedFileContext: ContextLoader = async (files, file) => {
    await files.getSize(file).catch(() => undefined);
    const bytes =
      getParentUri(file) && (await readBytes(this.options.workspace, file, limits.fileBytes).catch(() => undefined));
    return { saved: bytes && inspectEncoding(bytes) };
  };

  /** Publishes a settings file's errors until they are fixed, even if no file that it applies to stays open. */
  private publishSettingsErrors(file: URI): void {
    if (this.invalidSettingsKeys.has(getUriKey(file))) return;
    this.invalidSettingsKeys.add(getUriKey(file));
    const subscription = this.cache.subscribe(
      (files) => files.memoize(readSettingsFile, getParentUri(file) as URI, allChecks),
      (found) => {
        this.options.onSettingsDiagnostics?.(file, toSettingsDiagnostics(found?.errors ?? []));
        if (found?.errors.length) return;
        this.invalidSettingsKeys.delete(getUriKey(file));
        subscription.stop();
      },
    );
  }
}

export const findDirectoryLayout = async (files: QueryContext, directory: URI): Promise<SiteLayout | undefined> =>
  files.memoize(
    findSiteLayout,
    directory,
    await findNearestSettingsFile(files, joinUri(directory, "robots.txt"), allChecks),
  );

export const toSettingsDiagnostics = (errors: readonly SettingsError[]): Diagnostic[] =>
  errors.map((error) => ({
    severity: DiagnosticSeverity.Error,
    code: "invalid-settings",
    source: DIAGNOSTIC_SOURCE,
    ...error,
  }));

const getDocumentPath = (file: URI): string => (file.scheme === "untitled" ? "" : file.path);

/** `saved` and `missedRoot` are recreated on each load, so they are compared by value. All other values are cached. */
const isSameContextValue = (key: keyof DocumentContext, before: unknown, after: unknown): boolean =>
  key === "saved"
    ? JSON.stringify(before) === JSON.stringify(after)
    : key === "missedRoot"
      ? String(before) === String(after)
      : before === after;
