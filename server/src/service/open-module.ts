import type { TextDocument } from "vscode-languageserver-textdocument";
import {
  type CodeAction,
  CodeActionKind,
  type CompletionList,
  type Diagnostic,
  type Hover,
  type InlayHint,
  type Position,
  type Range,
} from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import type { Report } from "../checks/runner.ts";
import { limits } from "../data/limits.ts";
import { isActionKindRequested } from "../features/code-actions.ts";
import type { FeatureContext } from "../features/context.ts";
import { isShownInHover } from "../features/hover/height.ts";
import { getSourceHover, getSourcePageCountHints } from "../features/source-mapping.ts";
import { BOM } from "../robots/syntax/text.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { mapSourceToImport } from "../site/sources/imported-source.ts";
import { getAllVariants, type RobotsSource, readSavedSource } from "../site/sources/source.ts";
import { runTimeSliced } from "../util/task.ts";
import { isSameUri } from "../util/uris.ts";
import type { Subscription } from "../workspace/cache.ts";
import { ignoreReadError } from "../workspace/query-context.ts";
import { createCheckContext } from "./check-robots.ts";
import { DiagnosticScheduler } from "./diagnostic-scheduler.ts";
import type { EditorHost, OpenFile } from "./open-file.ts";
import type { ContextSubscription, ProjectManager } from "./projects.ts";
import { getSourceQuickFixes } from "./source-actions.ts";
import { collectSourceReports, findDefinition, type SourceReport, toSourceDiagnostic } from "./source-reports.ts";

/** A generator's output, and the same output mapped to one file that the generator imports. */
interface ImportState {
  readonly generatorSource: RobotsSource;
  readonly source: RobotsSource;
  readonly context: DocumentContext;
}

/**
 * An open code or JSON file that is no generator. Its strings have features once a generator is known to import it.
 * The editor may have closed that generator, so its saved text is evaluated, with this file's unsaved text.
 */
export class OpenModule implements OpenFile {
  private readonly document: TextDocument;
  private readonly location: URI;
  private readonly host: EditorHost;
  private readonly projects: ProjectManager;
  private readonly scheduler = new DiagnosticScheduler(
    (reports) => this.publishReports(reports),
    () => false,
  );
  private subscriptions: { readonly source: Subscription; readonly context: ContextSubscription } | undefined;
  /** Undefined while no string of this file is served, as when it does not parse. */
  private state: ImportState | undefined;
  private pendingInvalidation: Promise<void> | undefined;
  private diagnostics: Diagnostic[] = [];
  private siteDiagnostics: Diagnostic[] = [];

  constructor(document: TextDocument, host: EditorHost, projects: ProjectManager) {
    this.document = document;
    this.location = URI.parse(document.uri);
    this.host = host;
    this.projects = projects;
  }

  /** The text that replaces the saved file in evaluations. Undefined while no generator is known. */
  get unsavedText(): string | undefined {
    return this.subscriptions && this.document.getText();
  }

  /** Starts evaluating `generator`. Call it at most once. */
  setGenerator(generator: URI): void {
    let generatorSource: RobotsSource | undefined;
    const context = this.projects.subscribe(generator, "robots", () => {
      if (generatorSource) this.runChecks(generatorSource, context.current);
      this.host.onContextChange(this.document.uri);
    });
    const source = this.projects.cache.subscribe(
      async (files) => {
        // Without the settings, the diagnostics of disabled checks would appear briefly.
        await context.ready;
        return ignoreReadError(readSavedSource(files, generator));
      },
      (value) => {
        generatorSource = value;
        this.runChecks(value, context.current);
      },
    );
    this.subscriptions = { source, context };
    this.invalidateText();
  }

  applyChanges(): void {
    if (!this.subscriptions) return;
    this.scheduler.stop();
    this.invalidateText();
  }

  setSiteDiagnostics(diagnostics: Diagnostic[]): void {
    this.siteDiagnostics = diagnostics;
    this.publishDiagnostics(this.diagnostics);
  }

  close(): void {
    if (!this.subscriptions) return;
    this.subscriptions.source.stop();
    this.subscriptions.context.stop();
    this.subscriptions = this.state = undefined;
    this.scheduler.stop();
    this.invalidateText();
    this.publishDiagnostics([]);
  }

  async getHover(position: Position): Promise<Hover | undefined> {
    const state = await this.waitForState();
    const diagnostics = this.diagnostics.filter((diagnostic) => isShownInHover(diagnostic, position));
    return state && getSourceHover(state.source, position, { ...this.createFeatureContext(state), diagnostics });
  }

  getCompletions(): CompletionList {
    return { isIncomplete: false, items: [] };
  }

  async getInlayHints(range: Range, isCancelled: () => boolean): Promise<InlayHint[] | undefined> {
    await this.subscriptions?.context.waitUntilSettled();
    const state = await this.waitForState();
    return (
      state &&
      runTimeSliced(getSourcePageCountHints(state.source, range, this.createFeatureContext(state)), isCancelled)
    );
  }

  async getCodeActions(range: Range, only?: readonly string[]): Promise<CodeAction[]> {
    const state = isActionKindRequested(CodeActionKind.QuickFix, only) ? await this.waitForState() : undefined;
    const servedReports = state && (await this.scheduler.waitForReports(0, Infinity));
    // A context that loads meanwhile replaces the state, but only an edit makes the fixes stale.
    if (!servedReports || state.generatorSource !== this.state?.generatorSource) return [];
    const reports = this.filterReports(state, servedReports);
    return getSourceQuickFixes(state.source, this.document.uri, range, reports, this.host.getDocLink, true);
  }

  private invalidateText(): void {
    this.pendingInvalidation = this.projects.cache.invalidatePaths([this.location]);
  }

  private async waitForState(): Promise<ImportState | undefined> {
    await this.pendingInvalidation;
    await this.subscriptions?.source.waitUntilSettled();
    return this.state;
  }

  private runChecks(generatorSource: RobotsSource | undefined, context: DocumentContext): void {
    const source = generatorSource && mapSourceToImport(generatorSource, this.location);
    // An evaluation of the current text follows.
    if (source && source.sourceDocument.text !== this.document.getText().replace(BOM, "")) return;
    this.state = generatorSource && source && { generatorSource, source, context };
    if (generatorSource && source) this.scheduler.update(source.document, createCheckContext(generatorSource, context));
    else this.publishDiagnostics([]);
  }

  private createFeatureContext({ context }: ImportState): FeatureContext {
    return { ...context, ...this.host.capabilities, uri: this.document.uri };
  }

  /** The generator's reports on the strings of this file, mapped to this file. */
  private filterReports(
    { generatorSource, source, context }: ImportState,
    servedReports: readonly Report[],
  ): SourceReport[] {
    const [generatorVariants, variants] = [getAllVariants(generatorSource), getAllVariants(source)];
    return collectSourceReports(generatorSource, servedReports, context).flatMap((report) => {
      const variant = report.variant && variants[generatorVariants.indexOf(report.variant)];
      const definition = findDefinition(toSourceDiagnostic(generatorSource, "", report));
      const isInThisFile = definition && isSameUri(URI.parse(definition.uri), this.location);
      return variant && isInThisFile ? [{ ...report, variant }] : [];
    });
  }

  private publishReports(servedReports: readonly Report[]): void {
    const { state, document, host } = this;
    if (!state) return;
    const reports = this.filterReports(state, servedReports).slice(0, limits.publishedDiagnostics);
    this.publishDiagnostics(
      reports.map((report) => toSourceDiagnostic(state.source, document.uri, report, host.getDocLink)),
    );
  }

  private publishDiagnostics(diagnostics: Diagnostic[]): void {
    this.diagnostics = diagnostics;
    this.host.publishDiagnostics(this.document.uri, [...diagnostics, ...this.siteDiagnostics]);
  }
}
