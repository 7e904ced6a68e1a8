import type { TextDocument } from "vscode-languageserver-textdocument";
import {
  type CodeAction,
  CodeActionKind,
  type CompletionList,
  type Diagnostic,
  type Hover,
  type Position,
  type Range,
} from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import { checkAll, type Report } from "../checks/runner.ts";
import { hasRobotsMeta } from "../directives/meta-pattern.ts";
import { createEmptyPage, toPageRange } from "../directives/page.ts";
import { loadPageParser, type PageParser } from "../directives/page-parser.ts";
import { createFixAllAction, getQuickFixes, hasCommonLine, isActionKindRequested } from "../features/code-actions.ts";
import { TRIGGER_SUGGEST_COMMAND } from "../features/completion/completion.ts";
import { completeMeta } from "../features/meta-completion.ts";
import { getMetaHover } from "../features/meta-hover.ts";
import { comparePositions, type DocumentChange } from "../robots/syntax/document.ts";
import type { RobotsSource } from "../site/sources/source.ts";
import { replaceRobotsSource, type SiteSnapshot } from "../site/url-state.ts";
import { runToCompletion, sleep } from "../util/task.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { fixAll } from "./fix-all.ts";
import type { EditorHost, OpenFile } from "./open-file.ts";
import type { ContextSubscription, ProjectManager } from "./projects.ts";
import { truncateReports } from "./truncate-reports.ts";

/** On a large site, the tag's own diagnostics are published after this long, and the site's follow. */
const MAX_SITE_WAIT_MS = 1000;

/** An HTML page in the editor. Until it has a robots META tag, neither the parser nor any file is loaded. */
export class OpenPage implements OpenFile {
  private readonly textDocument: TextDocument;
  private readonly host: EditorHost;
  private readonly projects: ProjectManager;
  /** Returns the unsaved source of a robots.txt, if it is open. */
  private readonly findOpenRobots: (robots: URI) => RobotsSource | undefined;
  private page = createEmptyPage("");
  private parse: PageParser | undefined;
  private subscription: ContextSubscription | undefined;
  private loading: Promise<void> | undefined;
  private reports: readonly Report[] = [];
  /** The version and diagnostics that were last published, as JSON. */
  private lastPublishedState = "";
  /** Shown only while the page has no robots META tag. With one, the page checks give the same findings. */
  private siteDiagnostics: Diagnostic[] = [];
  private editedLine = -1;
  private isClosed = false;

  constructor(
    textDocument: TextDocument,
    host: EditorHost,
    projects: ProjectManager,
    findOpenRobots: (robots: URI) => RobotsSource | undefined,
  ) {
    this.textDocument = textDocument;
    this.host = host;
    this.projects = projects;
    this.findOpenRobots = findOpenRobots;
    this.parseText();
  }

  applyChanges(changes: readonly DocumentChange[]): void {
    this.editedLine = changes.at(-1)?.range?.start.line ?? -1;
    this.parseText();
  }

  /** Checks the page against the context that is already loaded. Also called when its robots.txt is edited. */
  runChecks(): void {
    const context = this.subscription?.current;
    if (!context) return;
    const snapshot = context.snapshot && this.applyUnsavedSource(context.snapshot);
    this.publishReports(runToCompletion(checkAll(this.page, { ...context, snapshot })));
  }

  setSiteDiagnostics(diagnostics: Diagnostic[]): void {
    this.siteDiagnostics = diagnostics;
    if (this.page.tags.length === 0) this.publishReports([]);
  }

  close(): void {
    this.isClosed = true;
    this.subscription?.stop();
    this.host.publishDiagnostics(this.textDocument.uri, []);
  }

  getHover(position: Position): Hover | undefined {
    const found = getMetaHover(this.page, this.textDocument.offsetAt(position));
    return found && { contents: found.contents, range: toPageRange(this.page, found.span) };
  }

  getCompletions(position: Position): CompletionList {
    const found = completeMeta(this.page, this.textDocument.offsetAt(position));
    const range = found && toPageRange(this.page, found.span);
    // LSP lets a completion replace text on one line only.
    if (!range || range.start.line !== range.end.line) return { isIncomplete: false, items: [] };
    const items = found.items.map(({ insertText, ...item }) => ({
      ...item,
      textEdit: { range, newText: insertText },
      command: insertText.endsWith(":") && this.host.capabilities.hasCommands ? TRIGGER_SUGGEST_COMMAND : undefined,
    }));
    return { isIncomplete: false, items };
  }

  async getCodeActions(range: Range, only?: readonly string[]): Promise<CodeAction[]> {
    await this.loading;
    return [
      ...(isActionKindRequested(CodeActionKind.QuickFix, only) ? this.getQuickFixes(range) : []),
      ...(isActionKindRequested(CodeActionKind.SourceFixAll, only) ? this.getFixAllActions() : []),
    ];
  }

  /** Offers the fixes of all reports on the range's lines. Those at the cursor come first. */
  private getQuickFixes(range: Range): CodeAction[] {
    const isAtCursor = (report: Report): boolean => {
      const { start, end } = this.createDiagnostic(report).range;
      return comparePositions(start, range.end) <= 0 && comparePositions(range.start, end) <= 0;
    };
    const reports = this.reports
      .filter((report) => hasCommonLine(this.createDiagnostic(report).range, range))
      .sort((a, b) => Number(isAtCursor(b)) - Number(isAtCursor(a)));
    return getQuickFixes(this.page, this.textDocument.uri, reports, (report) => this.createDiagnostic(report));
  }

  private getFixAllActions(): CodeAction[] {
    const { page, subscription } = this;
    const fixed = subscription && runToCompletion(fixAll(page, subscription.current));
    if (!fixed || fixed === page) return [];
    // Safe fixes edit only text inside the tags.
    const [start, end] = [page.tags[0]?.start ?? 0, page.tags.at(-1)?.end ?? 0];
    const newText = fixed.text.slice(start, end + fixed.text.length - page.text.length);
    return [createFixAllAction(this.textDocument.uri, { range: toPageRange(page, { start, end }), newText })];
  }

  private createDiagnostic(report: Report): Diagnostic {
    return toDiagnostic(this.page, this.textDocument.uri, report, this.host.getDocLink);
  }

  private parseText(): void {
    const text = this.textDocument.getText();
    const hasTag = hasRobotsMeta(text);
    this.page = hasTag && this.parse ? this.parse(text) : createEmptyPage(text);
    if (!hasTag) this.publishReports([]);
    else if (this.loading) this.runChecks();
    else this.loading = this.loadDependencies();
  }

  private async loadDependencies(): Promise<void> {
    this.parse = await loadPageParser();
    this.page = this.parse(this.textDocument.getText());
    const subscription = this.projects.subscribe(URI.parse(this.textDocument.uri), "page", () => this.runChecks());
    await Promise.race([subscription.waitUntilSettled(), subscription.ready.then(() => sleep(MAX_SITE_WAIT_MS))]);
    this.subscription = subscription;
    if (this.isClosed) subscription.stop();
    this.runChecks();
  }

  private applyUnsavedSource(snapshot: SiteSnapshot): SiteSnapshot {
    const { kind, uri } = snapshot.robots;
    const source = kind === "source" && this.findOpenRobots(uri);
    return source ? replaceRobotsSource(snapshot, uri, source) : snapshot;
  }

  private publishReports(reports: readonly Report[]): void {
    if (this.isClosed) return;
    const { textDocument, host } = this;
    const { visible, overflow } = truncateReports(reports, this.editedLine);
    this.reports = visible;
    const diagnostics = visible.map((report) => this.createDiagnostic(report));
    if (this.page.tags.length === 0) diagnostics.push(...this.siteDiagnostics);
    if (overflow) diagnostics.push(toDiagnostic(this.page, textDocument.uri, overflow));
    const state = JSON.stringify([textDocument.version, diagnostics]);
    if (state !== this.lastPublishedState) host.publishDiagnostics(textDocument.uri, diagnostics, textDocument.version);
    this.lastPublishedState = state;
  }
}
