import type { CheckInfo } from "../checks/check.ts";
import { checkFile, checkLines, mergeReports, type Report } from "../checks/runner.ts";
import { limits } from "../data/limits.ts";
import { MAX_IMMEDIATE_HINT_COUNT, TYPING_PAUSE_MS } from "../data/typing.ts";
import type { Document } from "../robots/syntax/document.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { runTimeSliced, runWithTimeLimit, sleep, type Task } from "../util/task.ts";
import { shiftReports } from "./shift-reports.ts";
import { classifyEdit, isIncompleteInput, type Keystroke } from "./typing.ts";

/** Up to these sizes, all checks take about a millisecond, so their reports are published in one message. */
const SMALL_INPUT_LIMITS = { lines: 500, bytes: 32_000, pages: 2000 };
/**
 * How long the checks may run synchronously. Complex wildcards can make even a small file slow, and the first run
 * includes JIT compilation.
 */
const SYNC_TIMEOUT_MS = { first: 100, later: 10 };
/**
 * Slow checks are delayed so that the requests that follow a keystroke are handled first. The delay grows with the
 * line count (time to check) and with the finding count (time for the editor to receive them).
 */
const DEBOUNCE_MS = { perLine: 0.001, perFinding: 0.25 };

interface TypingState extends Keystroke {
  /** The file-level reports that were visible before typing began. */
  readonly baselineReports: readonly Report[];
}

/**
 * Keeps one document's reports up to date. It emits them immediately, and again when the slow checks finish.
 *
 * While `Disallow: /tmp/` is typed, the line is first an unknown field and later blocks the whole site. So during
 * typing, a new report is emitted only if further input cannot fix it. The rest wait for a pause or an edit elsewhere.
 */
export class DiagnosticScheduler {
  private readonly onReports: (reports: readonly Report[]) => void;
  /**
   * Whether the client retains large numbers of hints itself, so that they can be omitted while slow checks are
   * pending.
   */
  private readonly editorKeepsHints: () => boolean;
  private document: Document | undefined;
  private lineReports: readonly Report[] = [];
  /** Until `pending` resolves, these are the reports of an earlier text. */
  private fileReports: readonly Report[] = [];
  private pending: Promise<void> | undefined;
  /** The slow checks of the current text. This is the only reference, so an outdated text can be garbage-collected. */
  private task: Task<Report[]> | undefined;
  private runId = 0;
  private typing: TypingState | undefined;
  /** The line being typed, if further input could fix its line-level reports. */
  private unfinishedLine: number | undefined;
  private typingTimer: ReturnType<typeof setTimeout> | undefined;
  private pauseMs = TYPING_PAUSE_MS;

  constructor(onReports: (reports: readonly Report[]) => void, editorKeepsHints: () => boolean) {
    this.onReports = onReports;
    this.editorKeepsHints = editorKeepsHints;
  }

  update(document: Document, context: DocumentContext): void {
    this.cancelChecks();
    const { document: before, typing: previousTyping } = this;
    const lineResult = checkLines(document, context);
    if (before) this.updateTypingState(before, document);
    const { typing } = this;
    const isFlagged = typing && lineResult.reports.some(({ line }) => line === typing.line);
    this.unfinishedLine = isFlagged && isIncompleteInput(document, typing, context) ? typing.line : undefined;
    this.fileReports = lineResult.isFinal ? [] : shiftReports(this.fileReports, before ?? document, document);
    this.document = document;
    this.lineReports = lineResult.reports;
    // A new context is not a keystroke. Restarting the timer would hide reports for as long as files keep changing.
    if (typing !== previousTyping || !this.typingTimer) this.startTypingTimer();

    this.task = checkFile(document, context, lineResult);
    const done =
      isSmallInput(document, context) &&
      runWithTimeLimit(this.task, before ? SYNC_TIMEOUT_MS.later : SYNC_TIMEOUT_MS.first);
    if (done) this.fileReports = done.result;
    else this.pending = this.finishInBackground(document.lines.length);
    this.emitReports();
  }

  /** Cancels pending checks. No reports are emitted until the next `update`. */
  stop(): void {
    this.cancelChecks();
    clearTimeout(this.typingTimer);
    this.typingTimer = undefined;
  }

  /** Sets the time without an edit after which typing ends, counted from now. */
  setPauseDuration(pauseMs: number): void {
    this.pauseMs = pauseMs;
    if (this.typingTimer) this.startTypingTimer();
  }

  /** Returns all reports. Waits for pending checks only if the range has outdated reports, whose fixes are wrong. */
  async waitForReports(firstLine: number, lastLine: number): Promise<Report[]> {
    const isInside = ({ line }: Report): boolean => firstLine <= line && line <= lastLine;
    while (this.pending && this.fileReports.some(isInside)) await this.pending;
    return this.getVisibleReports();
  }

  private cancelChecks(): void {
    this.runId++;
    this.pending = undefined;
  }

  private async finishInBackground(lineCount: number): Promise<void> {
    const { runId } = this;
    const findingCount = Math.min(this.fileReports.length, limits.publishedDiagnostics);
    await sleep(lineCount * DEBOUNCE_MS.perLine + findingCount * DEBOUNCE_MS.perFinding);
    const reports = this.task && (await runTimeSliced(this.task, () => runId !== this.runId));
    if (!reports) return;
    this.pending = undefined;
    this.fileReports = reports;
    this.emitReports();
  }

  private updateTypingState(before: Document, after: Document): void {
    const edit = classifyEdit(before, after, this.typing);
    if (edit === "none") return;
    const { typing, fileReports } = this;
    if (edit === "other") {
      this.typing = undefined;
      return;
    }
    const baselineReports = typing?.to === edit.from ? typing.baselineReports : fileReports;
    this.typing = { ...edit, baselineReports: shiftReports(baselineReports, before, after) };
  }

  private startTypingTimer(): void {
    clearTimeout(this.typingTimer);
    this.typingTimer = this.typing && setTimeout(() => this.endTyping(), this.pauseMs);
  }

  private endTyping(): void {
    this.typing = undefined;
    this.emitReports();
  }

  private getVisibleReports(): Report[] {
    if (!this.typing) return mergeReports(this.lineReports, this.fileReports);
    const baselineLines = new Map<CheckInfo, Set<number>>();
    for (const { check, line } of this.typing.baselineReports)
      baselineLines.set(check, (baselineLines.get(check) ?? new Set<number>()).add(line));
    return mergeReports(
      this.lineReports.filter(({ line }) => line !== this.unfinishedLine),
      this.fileReports.filter(({ check, line }) => baselineLines.get(check)?.has(line)),
    );
  }

  private emitReports(): void {
    const visible = this.getVisibleReports();
    const withoutHints = visible.filter(({ severity }) => severity !== "hint");
    const omitsHints =
      this.pending && visible.length - withoutHints.length > MAX_IMMEDIATE_HINT_COUNT && this.editorKeepsHints();
    this.onReports(omitsHints ? withoutHints : visible);
  }
}

const isSmallInput = ({ lines, bytes }: Document, { site }: DocumentContext): boolean =>
  lines.length <= SMALL_INPUT_LIMITS.lines &&
  bytes <= SMALL_INPUT_LIMITS.bytes &&
  (site?.urls.length ?? 0) <= SMALL_INPUT_LIMITS.pages;
