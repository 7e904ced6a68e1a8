import type { TextDocument } from "vscode-languageserver-textdocument";
import type { CodeAction, Range } from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import { limits } from "../data/limits.ts";
import type { ChangeReport } from "../features/changes/changes.ts";
import { Document } from "../robots/syntax/document.ts";
import { inspectEncoding } from "../robots/syntax/saved-file.ts";
import { runTimeSliced, type Task } from "../util/task.ts";
import { formatNumber } from "../util/text-format.ts";
import { getParentUri, getUriKey, isSameUri } from "../util/uris.ts";
import { UserError } from "../util/user-error.ts";
import { createOverlayWorkspace } from "../workspace/overlay-workspace.ts";
import { readBytes } from "../workspace/query-context.ts";
import type { RevisionPair } from "../workspace/revision.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { describeSourceChanges, describeSubjectChanges } from "./comparison.ts";
import type { OpenRobots } from "./open-robots.ts";
import type { ProjectManagerOptions } from "./projects.ts";
import { getAcknowledgeActions } from "./revisions/acknowledge-actions.ts";
import { RevisionComparer } from "./revisions/comparer.ts";
import type { SubjectComparison } from "./revisions/subject-comparison.ts";

export interface ChangeTrackerOptions extends Pick<ProjectManagerOptions, "workspace" | "getAllowedRoots"> {
  /** Absent on a platform without git. */
  openRevisionPair?(directory: URI, revision: string): Promise<RevisionPair>;
}

export interface ChangesOptions {
  /** An earlier text of the document. Without it, the whole site is compared with the last commit. */
  readonly before?: string;
  /** Whether `before` is a served robots.txt. Otherwise it is interpreted in the same way as the open document. */
  readonly isServed?: boolean;
  /** The editor's other unsaved files. */
  readonly unsaved?: readonly { readonly uri: string; readonly text: string }[];
}

export interface EditorChangeReport extends ChangeReport {
  /** What the site was compared with, such as `the last commit`. Absent if the request has `before`. */
  readonly baseName?: string;
}

interface TrackedComparison {
  readonly pair: RevisionPair;
  readonly subject: SubjectComparison;
}

const MAX_ROW_COUNT = 500;
/** The editor displays only the URL count, and the full list may contain every URL of the site. */
const MAX_URL_COUNT = 10;
/** After this many comparisons or file events, the cache is dropped, since it never evicts a value. */
const MAX_SESSION_COMPARISON_COUNT = 25;
const MAX_PENDING_PATH_COUNT = 10_000;
const DIRECTIVE_TEXT = /noindex|\bindex\b["']?\s*:/i;

/** Compares an open file's site, with the unsaved text, as `diff --since HEAD` does. It works only on request. */
export class ChangeTracker {
  private readonly options: ChangeTrackerOptions;
  private readonly listRobotsFiles: () => OpenRobots[];
  /** The open documents, except those of `listRobotsFiles` that are no code. */
  private readonly documents: ReadonlyMap<string, TextDocument>;
  private session: { readonly key: string; readonly comparer: RevisionComparer; comparisonCount: number } | undefined;
  private pendingPaths: URI[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  /** Counts the edits and file events, each of which outdates `latest`. */
  private eventCount = 0;
  private latest: (TrackedComparison & { readonly eventCount: number }) | undefined;

  constructor(
    options: ChangeTrackerOptions,
    documents: ChangeTracker["documents"],
    listRobotsFiles: () => OpenRobots[],
  ) {
    this.options = options;
    this.documents = documents;
    this.listRobotsFiles = listRobotsFiles;
  }

  notifyEdit(): void {
    this.eventCount++;
  }

  notifyClose(): void {
    if (this.listRobotsFiles().length === 0) this.session = this.latest = undefined;
  }

  notifyFilesChanged(files: readonly URI[]): void {
    const paths = files.filter(({ path }) => !path.includes("/.git/"));
    this.eventCount += paths.length;
    if (this.pendingPaths.length > MAX_PENDING_PATH_COUNT) this.session = undefined;
    this.pendingPaths = this.session ? this.pendingPaths.concat(paths) : [];
  }

  /** Returns undefined if the file's code does not parse, if it is edited meanwhile, or if it has no earlier version. */
  async computeChanges(
    file: OpenRobots,
    { before, isServed, unsaved = [] }: ChangesOptions,
    isCancelled: () => boolean,
  ): Promise<EditorChangeReport | undefined> {
    const { version } = file;
    const isOutdated = (): boolean => isCancelled() || file.version !== version;
    const isUpToDate = await file.waitUntilSettled();
    let task: Task<ChangeReport>;
    let baseName: string | undefined;
    if (before === undefined) {
      const comparison = await this.compareSite(file.location, unsaved, isOutdated);
      if (!comparison || (!isUpToDate && comparison.subject.head.robots.kind === "unknown")) return undefined;
      [task, baseName] = [describeSubjectChanges(comparison.subject), comparison.pair.name];
    } else {
      if (!isUpToDate) return undefined;
      const earlier = isServed ? { document: Document.parse(before) } : await file.evaluateText(before);
      task = describeSourceChanges(earlier, file.source, file.context.site);
    }
    const report = await runTimeSliced(task, isOutdated);
    if (!report) return undefined;
    const rows = report.rows.slice(0, MAX_ROW_COUNT).map((row) => ({ ...row, urls: row.urls.slice(0, MAX_URL_COUNT) }));
    const truncationNote = `The first ${MAX_ROW_COUNT} of ${formatNumber(report.rows.length)} changes are listed.`;
    const notes = [
      ...report.notes,
      ...file.source.notes,
      ...(rows.length < report.rows.length ? [truncationNote] : []),
    ];
    return { ...report, rows, notes, baseName };
  }

  /** A request that the editor makes by itself, as after a keystroke, uses the status bar's comparison. */
  async getCodeActions(uri: string, range: Range, isAutomatic: boolean): Promise<CodeAction[]> {
    if (!this.findRobots(uri) && !this.documents.has(uri)) return [];
    const file = URI.parse(uri);
    const lineRange = { start: { ...range.start, character: 0 }, end: { line: range.end.line + 1, character: 0 } };
    const shouldCompare = this.findRobots(uri)
      ? !isAutomatic
      : DIRECTIVE_TEXT.test(this.documents.get(uri)?.getText(lineRange) ?? "");
    const { eventCount } = this;
    const getActions = async (comparison: TrackedComparison | undefined): Promise<CodeAction[]> =>
      comparison ? getAcknowledgeActions(comparison.subject, comparison.pair.head, file, range) : [];
    try {
      const actions = await getActions(this.latest?.eventCount === eventCount ? this.latest : undefined);
      if (actions.length > 0 || !shouldCompare) return actions;
      return await getActions(await this.compareSite(file, [], () => this.eventCount !== eventCount));
    } catch (error) {
      // An unreadable settings file must not remove the other quick fixes.
      if (error instanceof UserError) return [];
      throw error;
    }
  }

  private findRobots(uri: string): OpenRobots | undefined {
    return this.listRobotsFiles().find((file) => file.uri === uri);
  }

  private compareSite(
    file: URI,
    unsaved: NonNullable<ChangesOptions["unsaved"]>,
    isCancelled: () => boolean,
  ): Promise<TrackedComparison | undefined> {
    const directory = getParentUri(file);
    const run = async (): Promise<TrackedComparison | undefined> => {
      if (!directory || isCancelled()) return undefined;
      const { eventCount } = this;
      const pair = await this.addUnsavedTexts(await this.openPair(file, directory), unsaved);
      if (isCancelled()) return undefined;
      if (this.session?.key === pair.key && this.session.comparisonCount++ < MAX_SESSION_COMPARISON_COUNT) {
        await this.session.comparer.update(pair, this.pendingPaths.splice(0));
      } else {
        const comparer = new RevisionComparer(pair, {
          getAllowedRoots: this.options.getAllowedRoots,
          isTimeSliced: true,
        });
        this.session = { key: pair.key, comparer, comparisonCount: 0 };
      }
      const isSource = this.listRobotsFiles().some(({ location }) => isSameUri(location, file));
      const scope = { directories: [], sources: isSource ? [file] : [], files: isSource ? [] : [file] };
      const { subjects = [] } = (await this.session?.comparer.compare(scope)) ?? {};
      const subject = subjects.find((candidate) => isSameUri(candidate.file, file)) ?? subjects[0];
      this.latest = subject && { pair, subject, eventCount };
      return this.latest;
    };
    const result = this.queue.then(run);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async openPair(file: URI, directory: URI): Promise<RevisionPair> {
    const { workspace, getAllowedRoots, openRevisionPair } = this.options;
    // Git reads the repository's config, which an untrusted workspace controls.
    const pair =
      file.scheme === "file" && !getAllowedRoots
        ? await openRevisionPair?.(directory, "HEAD").catch(() => undefined)
        : undefined;
    if (pair && !pair.isExcluded(file)) return { ...pair, name: "the last commit" };
    return createSavedPair(workspace, directory, pair ? "git ignores this file" : "git is not available here");
  }

  private async addUnsavedTexts(
    pair: RevisionPair,
    unsaved: NonNullable<ChangesOptions["unsaved"]>,
  ): Promise<RevisionPair> {
    const texts = new Map(unsaved.map(({ uri, text }) => [uri, text]));
    for (const { uri, source } of this.listRobotsFiles()) texts.set(uri, source.sourceDocument.text);
    for (const [uri, document] of this.documents) texts.set(uri, document.getText());
    const contents = new Map<string, string>();
    const changedPaths = [...pair.changedPaths];
    for (const [uri, text] of texts) {
      const file = URI.parse(uri);
      if (!getParentUri(file)) continue;
      const saved = await readBytes(pair.head, file, limits.fileBytes).catch(() => undefined);
      // The editor decodes UTF-16, which crawlers do not.
      if (saved && (new TextDecoder().decode(saved) === text || inspectEncoding(saved.subarray(0, 4)).isUtf16))
        continue;
      contents.set(getUriKey(file), text);
      changedPaths.push(file);
    }
    return { ...pair, head: createOverlayWorkspace(pair.head, (file) => contents.get(getUriKey(file))), changedPaths };
  }
}

const createSavedPair = (workspace: Workspace, root: URI, reason: string): RevisionPair => ({
  name: `the saved files, because ${reason}`,
  key: getUriKey(root),
  root,
  base: workspace,
  head: workspace,
  changedPaths: [],
  notes: [],
  isExcluded: () => false,
  close() {},
});
