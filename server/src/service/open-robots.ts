import {
  type CodeAction,
  CodeActionKind,
  type CodeLens,
  type CompletionList,
  type Diagnostic,
  type DocumentHighlight,
  type DocumentLink,
  type DocumentSymbol,
  type FoldingRange,
  type Hover,
  type InlayHint,
  type Position,
  type Range,
  type TextEdit,
} from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import type { Report } from "../checks/runner.ts";
import { COMPLETION_PAUSE_MS, OPEN_LIST_PAUSE_MS, TYPING_PAUSE_MS } from "../data/typing.ts";
import { createFixAllAction, isActionKindRequested } from "../features/code-actions.ts";
import { getCodeLenses } from "../features/code-lenses.ts";
import { getCompletions } from "../features/completion/completion.ts";
import type { FeatureContext } from "../features/context.ts";
import { formatDocument } from "../features/format.ts";
import { isShownInHover } from "../features/hover/height.ts";
import { getFoldingRanges, getOutline } from "../features/outline.ts";
import { renderPreview } from "../features/preview.ts";
import {
  COMPLETION_PROBE,
  getSourceCompletions,
  getSourceHighlights,
  getSourceHover,
  getSourceLinks,
  getSourcePageCountHints,
} from "../features/source-mapping.ts";
import { Document, type DocumentChange } from "../robots/syntax/document.ts";
import { extractSitemapUrls } from "../site/context-loaders.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { NoRobotsOutputError, type RobotsSource, readRobotsSource } from "../site/sources/source.ts";
import { runTimeSliced } from "../util/task.ts";
import { computeFixedText, createCheckContext } from "./check-robots.ts";
import { DiagnosticScheduler } from "./diagnostic-scheduler.ts";
import { renderFindingMessage } from "./diagnostics.ts";
import { createDiffEdit } from "./fix-all.ts";
import type { EditorHost, OpenFile } from "./open-file.ts";
import type { ContextSubscription, ProjectManager } from "./projects.ts";
import { getSourceQuickFixes } from "./source-actions.ts";
import { collectSourceReports, toSourceDiagnostic } from "./source-reports.ts";
import { SourceSubscription } from "./source-subscription.ts";
import { truncateReports } from "./truncate-reports.ts";

/** A robots source that is open in the editor: its unsaved text, and the state derived from it. */
export class OpenRobots implements OpenFile {
  readonly uri: string;
  version: number;
  private readonly host: EditorHost;
  private readonly projects: ProjectManager;
  readonly location: URI;
  private readonly scheduler = new DiagnosticScheduler(
    (reports) => this.publishReports(reports),
    () => this.host.capabilities.hasCommands,
  );
  /** The first check waits for the settings. Otherwise the diagnostics of disabled checks would appear briefly. */
  private readonly ready: Promise<void>;
  readonly subscription: ContextSubscription;
  private readonly sourceSubscription: SourceSubscription;
  private state: "starting" | "open" | "closed" = "starting";
  private editedLine = -1;
  private lastChecked: { readonly source: RobotsSource; readonly context: DocumentContext } | undefined;
  /** What was last published for this version. */
  private publishedReports: readonly Report[] | undefined;
  private diagnostics: Diagnostic[] = [];
  private siteDiagnostics: Diagnostic[] = [];

  constructor(
    uri: string,
    version: number,
    sourceDocument: Document,
    host: EditorHost,
    projects: ProjectManager,
    /** Called when a generator's served text has been re-evaluated. */
    onRendered: () => void,
  ) {
    this.uri = uri;
    this.version = version;
    this.host = host;
    this.projects = projects;
    this.location = URI.parse(uri);
    this.sourceSubscription = new SourceSubscription(this.location, sourceDocument, projects.cache, (isAfterEdit) => {
      this.publishedReports = undefined;
      this.runChecks();
      onRendered();
      if (!isAfterEdit) host.onContextChange(uri);
    });
    this.subscription = projects.subscribe(this.location, "robots", () => {
      this.checkIfContextChanged();
      host.onContextChange(uri);
    });
    this.ready = this.subscription.ready.then(() => {
      if (this.state === "starting") this.state = "open";
      this.checkIfContextChanged();
    });
  }

  /**
   * For a generator, await `waitUntilSettled` first. While its code does not parse, this is the last source that did.
   */
  get source(): RobotsSource {
    return this.sourceSubscription.current;
  }

  /** The served text. */
  get document(): Document {
    return this.source.document;
  }

  get context(): DocumentContext {
    return this.subscription.current;
  }

  private get featureContext(): FeatureContext {
    return { ...this.context, ...this.host.capabilities, uri: this.uri };
  }

  /**
   * Waits until the current text has been evaluated. Returns false for code that does not parse or generates no
   * robots.txt.
   */
  async waitUntilSettled(): Promise<boolean> {
    await this.sourceSubscription.waitUntilSettled();
    return this.sourceSubscription.isUpToDate;
  }

  /** Evaluates `text` as the content of this file, without changing its state. */
  evaluateText(text: string): Promise<RobotsSource> {
    return this.projects.cache.read((files) => readRobotsSource(files, this.location, text));
  }

  applyChanges(changes: readonly DocumentChange[], version: number): void {
    const before = this.sourceSubscription.sourceDocument;
    this.sourceSubscription.update(changes.reduce((document, change) => document.applyChange(change), before));
    this.version = version;
    if (!this.host.capabilities.hasCommands) this.setCompletionListOpen(false);
    this.publishedReports = undefined;
    this.editedLine =
      changes.at(-1)?.range?.start.line ?? this.sourceSubscription.sourceDocument.countCommonLines(before).head;
    this.runChecks();
  }

  setSiteDiagnostics(diagnostics: Diagnostic[]): void {
    if (diagnostics.length === 0 && this.siteDiagnostics.length === 0) return;
    this.siteDiagnostics = diagnostics;
    this.publishedReports = undefined;
    this.runChecks();
  }

  close(): void {
    this.state = "closed";
    this.scheduler.stop();
    this.sourceSubscription.stop();
    this.subscription.stop();
    this.host.publishDiagnostics(this.uri, []);
  }

  async getHover(position: Position): Promise<Hover | undefined> {
    if (!(await this.waitUntilSettled())) return undefined;
    const diagnostics = this.diagnostics.filter((diagnostic) => isShownInHover(diagnostic, position));
    return getSourceHover(this.source, position, { ...this.featureContext, diagnostics });
  }

  /** Reading a completion list is not a typing pause. Only the VS Code extension reports the list's state. */
  setCompletionListOpen(isOpen: boolean): void {
    this.scheduler.setPauseDuration(isOpen ? OPEN_LIST_PAUSE_MS : TYPING_PAUSE_MS);
  }

  async getCompletions(position: Position): Promise<CompletionList> {
    const { version } = this;
    const list = await this.computeCompletions(position);
    if (!this.host.capabilities.hasCommands && list.items.length > 0 && version === this.version)
      this.scheduler.setPauseDuration(COMPLETION_PAUSE_MS);
    return list;
  }

  private async computeCompletions(position: Position): Promise<CompletionList> {
    if (!this.source.rendered) return getCompletions(this.document, position, this.featureContext);
    const { text } = this.sourceSubscription.sourceDocument.applyChange({
      range: { start: position, end: position },
      text: COMPLETION_PROBE,
    });
    // Outside a string, the probe is likely to break the code.
    const probed = await this.evaluateText(text).catch(() => undefined);
    return probed ? getSourceCompletions(probed, position, this.featureContext) : { isIncomplete: false, items: [] };
  }

  /** The lenses remain while the code does not parse. Otherwise the lines would shift with each keystroke. */
  async getCodeLenses(): Promise<CodeLens[]> {
    await this.waitUntilSettled();
    return this.sourceSubscription.error instanceof NoRobotsOutputError
      ? []
      : getCodeLenses(this.source, this.featureContext);
  }

  /** The source, unless it is a generator, whose text features the extension of its language provides. */
  private get textSource(): RobotsSource | undefined {
    return this.source.kind === "generator" ? undefined : this.source;
  }

  getFormattingEdits(): TextEdit[] | undefined {
    return this.textSource && formatDocument(this.textSource.sourceDocument);
  }

  getDocumentSymbols(): DocumentSymbol[] | undefined {
    return this.textSource && getOutline(this.textSource.sourceDocument);
  }

  getFoldingRanges(): FoldingRange[] | undefined {
    return this.textSource && getFoldingRanges(this.textSource.sourceDocument);
  }

  getDocumentLinks(): DocumentLink[] | undefined {
    return this.textSource && getSourceLinks(this.textSource);
  }

  getHighlights(position: Position): DocumentHighlight[] | undefined {
    return this.textSource && getSourceHighlights(this.textSource, position);
  }

  async getInlayHints(range: Range, isCancelled: () => boolean): Promise<InlayHint[] | undefined> {
    // VS Code ignores a refresh that arrives during its first request, so that response must wait for the site.
    if (!this.context.site) await this.subscription.waitUntilSettled();
    if (!(await this.waitUntilSettled())) return undefined;
    return runTimeSliced(getSourcePageCountHints(this.source, range, this.featureContext), isCancelled);
  }

  /** The sitemap URLs that the served text lists. */
  getSitemapUrls(): string[] {
    return extractSitemapUrls(this.document.text);
  }

  async getPreview(): Promise<string> {
    await this.waitUntilSettled();
    return renderPreview(this.source, this.sourceSubscription.error?.message);
  }

  async getCodeActions(range: Range, only?: readonly string[]): Promise<CodeAction[]> {
    await this.ready;
    if (!(await this.waitUntilSettled())) return [];
    const fixes = isActionKindRequested(CodeActionKind.QuickFix, only) ? await this.getQuickFixes(range) : [];
    return isActionKindRequested(CodeActionKind.SourceFixAll, only)
      ? [...fixes, ...(await this.getFixAllActions())]
      : fixes;
  }

  private async getQuickFixes(range: Range): Promise<CodeAction[]> {
    const [firstLine, lastLine] = this.source.rendered ? [0, Infinity] : [range.start.line, range.end.line];
    const servedReports = await this.scheduler.waitForReports(firstLine, lastLine);
    const reports = collectSourceReports(this.source, servedReports, this.context);
    return getSourceQuickFixes(this.source, this.uri, range, reports, this.host.getDocLink);
  }

  private async getFixAllActions(): Promise<CodeAction[]> {
    const { source } = this;
    const fixed = await runTimeSliced(computeFixedText(source, this.context), () => this.source !== source);
    if (fixed === undefined || fixed === source.sourceDocument.text) return [];
    return [createFixAllAction(this.uri, createDiffEdit(source.sourceDocument, Document.parse(fixed)))];
  }

  private checkIfContextChanged(): void {
    if (this.context !== this.lastChecked?.context) this.runChecks();
  }

  private runChecks(): void {
    const { source, context, sourceSubscription } = this;
    if (this.state !== "open") return;
    if (sourceSubscription.isUpToDate) {
      this.lastChecked = { source, context };
      this.scheduler.update(source.document, createCheckContext(source, context));
      return;
    }
    this.scheduler.stop();
    if (sourceSubscription.error) this.publishStaleDiagnostics();
  }

  private publishReports(servedReports: readonly Report[]): void {
    const { source } = this;
    const reports = collectSourceReports(source, servedReports, this.context);
    const { visible, overflow } = truncateReports(reports, source.rendered ? -1 : this.editedLine);
    const allReports = overflow ? [...visible, overflow] : visible;
    if (
      this.publishedReports?.length === allReports.length &&
      this.publishedReports.every((old, index) => isSameReport(old, allReports[index]))
    )
      return;
    this.publishedReports = allReports;
    this.diagnostics = visible.map((report) => toSourceDiagnostic(source, this.uri, report, this.host.getDocLink));
    if (overflow)
      this.diagnostics.push(
        toSourceDiagnostic(source, this.uri, { ...overflow, variant: source.rendered?.variants[0] }),
      );
    this.diagnostics.push(...this.siteDiagnostics);
    this.host.publishDiagnostics(this.uri, this.diagnostics, this.version);
  }

  /** For code that does not parse, republishes the diagnostics of the last text that did, shifted with their lines. */
  private publishStaleDiagnostics(): void {
    const { sourceDocument, error } = this.sourceSubscription;
    const before = this.lastChecked?.source.sourceDocument ?? sourceDocument;
    const tailStart = before.lines.length - sourceDocument.countCommonLines(before).tail;
    const shiftPosition = ({ line, character }: Position): Position => ({
      line: line < tailStart ? line : line + sourceDocument.lines.length - before.lines.length,
      character,
    });
    if (error instanceof NoRobotsOutputError) this.diagnostics = [];
    const shifted = this.diagnostics.map((diagnostic) => ({
      ...diagnostic,
      range: { start: shiftPosition(diagnostic.range.start), end: shiftPosition(diagnostic.range.end) },
    }));
    this.host.publishDiagnostics(this.uri, shifted, this.version);
  }
}

const isSameReport = (a: Report, b: Report | undefined): boolean =>
  a.line === b?.line &&
  a.severity === b.severity &&
  renderFindingMessage(a.finding) === renderFindingMessage(b.finding) &&
  a.finding.related?.[0]?.line === b.finding.related?.[0]?.line;
