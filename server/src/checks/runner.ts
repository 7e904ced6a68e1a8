/**
 * Runs the checks so that one mistake gets one diagnostic. Levels and ignore comments apply first, so a hidden finding
 * suppresses nothing. A line shows only the first line check's finding. An error or a warning *suppresses* its line,
 * and an error on a User-agent line also suppresses the rules below it. A finding may instead list `suppressedLines`.
 * A later finding is dropped if its line, or a related line, is suppressed. Three kinds are never dropped: findings
 * about the whole file, findings of a check whose severity is error, and findings that list their own line in
 * `suppressedLines`, which replace that line's finding. Information and hints never suppress an error or a warning.
 */

import { isRuleField, userAgent } from "../data/fields.ts";
import { GOOGLE_LINE_LIMIT } from "../data/limits.ts";
import type { HtmlPage } from "../directives/page.ts";
import { precompileDirectives } from "../robots/analysis/group-matchers.ts";
import { getGrouping } from "../robots/matching/groups.ts";
import { google } from "../robots/matching/readings.ts";
import { Document, isTemplateLine } from "../robots/syntax/document.ts";
import { type Line, memoizeByLine } from "../robots/syntax/line.ts";
import { looksLikeUserAgentLine } from "../robots/syntax/spelling.ts";
import type { Settings } from "../settings/settings.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { forEachWithYield, type Task } from "../util/task.ts";
import { formatNumber } from "../util/text-format.ts";
import { getErrorMessage } from "../util/user-error.ts";
import type {
  CheckInfo,
  FileContext,
  FileFinding,
  Finding,
  LineCheck,
  LineFinding,
  PageCheck,
  Severity,
} from "./check.ts";
import { type CheckedFile, getLanguageAdapter } from "./language-adapter.ts";
import { fileChecks, lineChecks, pageChecks, preconditionChecks, siteChecks } from "./registry.ts";
import { brokenExpectation } from "./routes/broken-expectation.ts";
import { fileTooLarge, isTooLargeToAnalyse } from "./syntax/file-too-large.ts";
import { lineTooLong } from "./syntax/line-too-long.ts";

/** A finding that the user sees. */
export interface Report {
  readonly check: CheckInfo;
  readonly line: number;
  readonly severity: Severity;
  /** Its fixes take the editor of the file's language. Only a site check's finding has a `uri`. */
  readonly finding: Finding<unknown> & { readonly uri?: string };
}

export interface LineReports {
  readonly reports: readonly Report[];
  /** True if a precondition check failed, in which case only the expectations are checked. */
  readonly isFinal: boolean;
}

export const TOO_MANY_FINDINGS_CODE = "too-many-findings";
/** Bounds memory use. The limit applies to all line checks together, and to each other check separately. */
const MAX_FINDING_COUNT = 20_000;

export const isProblem = ({ severity }: Pick<Report, "severity">): boolean =>
  severity === "error" || severity === "warning";

/** Undefined if the check is disabled. */
function resolveSeverity(check: CheckInfo, settings: Settings, findingSeverity?: Severity): Severity | undefined {
  const level = settings.checks[check.code] ?? (check.isOffByDefault ? "off" : (findingSeverity ?? check.severity));
  return level === "off" ? undefined : level;
}

/** Applies the levels and the ignore comments. */
type ReportFactory = (check: CheckInfo, finding: Finding<unknown>, line?: number) => Report | undefined;

const createReporter =
  (settings: Settings, file?: CheckedFile): ReportFactory =>
  (check, finding, line = 0) => {
    const severity = resolveSeverity(check, settings, finding.severity);
    if (!severity || (file && getLanguageAdapter(file).getIgnoredCodes(file, line, finding.span).includes(check.code)))
      return;
    return { check, line, severity, finding };
  };

/** Reports an exception in a check as a finding, so that it is visible and the other checks still run. */
const createFailureFinding = (check: CheckInfo, error: unknown): LineFinding => ({
  message: `The check ${check.code} failed: ${getErrorMessage(error)}`,
  severity: "warning",
  suppressedLines: [],
});

const createOverflowReport = ({ check, line }: Report, severity: Severity, effect: string): Report => ({
  check: { ...check, code: TOO_MANY_FINDINGS_CODE },
  line,
  severity,
  finding: {
    message: `The limit of ${formatNumber(MAX_FINDING_COUNT)} diagnostics was reached, so ${effect}. Fix them and run the check again.`,
  },
});

/** Runs each enabled check. */
function* runChecks<Check extends CheckInfo>(
  checks: readonly Check[],
  settings: Settings,
  runCheck: (check: Check) => Iterable<FileFinding<unknown> | undefined>,
  toReport: ReportFactory,
): Task<Report[]> {
  const reports: Report[] = [];
  for (const check of checks.filter((check) => resolveSeverity(check, settings))) {
    const maxReportCount = reports.length + MAX_FINDING_COUNT;
    try {
      for (const finding of runCheck(check)) {
        yield;
        const report = finding && toReport(check, finding, finding.line);
        if (!report) continue;
        const isFull = reports.length === maxReportCount;
        reports.push(isFull ? createOverflowReport(report, report.severity, `check ${check.code} stopped`) : report);
        if (isFull) break;
      }
    } catch (error) {
      reports.push({ check, line: 0, severity: "warning", finding: createFailureFinding(check, error) });
    }
  }
  return reports;
}

/** Every line check's finding, regardless of settings. A line over `GOOGLE_LINE_LIMIT` gets only `lineTooLong`. */
const getLineFindings = memoizeByLine((line: Line) => {
  if (!line.text || line.isTemplate) return null;
  let findings: { check: LineCheck; finding: LineFinding }[] | null = null;
  for (const check of line.content.text.length > GOOGLE_LINE_LIMIT ? [lineTooLong] : lineChecks) {
    let finding: LineFinding | undefined;
    try {
      finding = check.checkLine(line);
    } catch (error) {
      finding = createFailureFinding(check, error);
    }
    if (finding) findings = [...(findings ?? []), { check, finding }];
  }
  return findings;
});

/** Cheap enough for every keystroke at any size, since only new lines are examined. */
export function checkLines(document: Document, documentContext: DocumentContext): LineReports {
  const toReport = createReporter(documentContext.settings, document);
  for (const check of preconditionChecks) {
    const finding = check.checkPrecondition(document, documentContext);
    const report = finding && toReport(check, finding, finding.line);
    if (report) return { reports: [report], isFinal: true };
  }
  const reports: Report[] = [];
  for (const lineIndex of document.findLines(getLineFindings)) {
    if (reports.length > MAX_FINDING_COUNT) break;
    const line = document.getLine(lineIndex);
    for (const { check, finding } of getLineFindings(line) ?? []) {
      if (check.isExempt?.(line, documentContext, document)) continue;
      const report = toReport(check, finding, lineIndex);
      if (!report) continue;
      const isFull = reports.length === MAX_FINDING_COUNT;
      reports.push(isFull ? createOverflowReport(report, "warning", "the lines from here on are not checked") : report);
      if (isFull || !finding.suppressedLines) break;
    }
  }
  return { reports, isFinal: false };
}

/** Runs the checks that need more than one line. `mergeReports` merges the result with `lineReports`. */
export function* checkFile(
  document: Document,
  documentContext: DocumentContext,
  lineReports: LineReports,
): Task<Report[]> {
  if (document.isOverLimit) return [];
  const { settings } = documentContext;
  const toReport = createReporter(settings, document);
  if (lineReports.isFinal || isTooLargeToAnalyse(document)) {
    // Skipping the expectations would let them pass.
    const checks = lineReports.isFinal ? [brokenExpectation] : [fileTooLarge, brokenExpectation];
    return yield* runChecks(checks, settings, (check) => check.checkFile({ ...documentContext, document }), toReport);
  }
  yield* precompileDirectives(document);
  const suppressed = yield* computeSuppressedLines(document, lineReports.reports);
  const isSuppressed = (line: number): boolean => suppressed[line] === 1;
  /** Lines that information or a hint suppresses. An error or a warning on them is still reported. */
  const linesWithNotes = new Set<number>();
  const replaced = new Set<number>();
  const getLinesFlaggedBy = (lineCheck: CheckInfo): number[] =>
    lineReports.reports.filter(({ check, line }) => check === lineCheck && !replaced.has(line)).map(({ line }) => line);
  const grouping = getGrouping(document, google);
  const context: FileContext = { ...documentContext, document, grouping, isSuppressed, getLinesFlaggedBy };
  const reportUnlessSuppressed: ReportFactory = (check, finding, line) => {
    const { suppressedLines = [], related = [] } = finding;
    const isSuppressible = line !== undefined && check.severity !== "error" && !suppressedLines.includes(line);
    const lines = isSuppressible ? [line, ...related.flatMap((other) => (other.uri ? [] : other.line))] : [];
    if (lines.some(isSuppressed)) return undefined;
    const report = toReport(check, finding, line);
    if (!report || (!isProblem(report) && lines.some((other) => linesWithNotes.has(other)))) return undefined;
    for (const other of suppressedLines) {
      if (isProblem(report)) suppressed[other] = 1;
      else linesWithNotes.add(other);
    }
    for (const other of getReplacedLines(report)) replaced.add(other);
    return report;
  };
  return yield* runChecks(fileChecks, settings, (check) => check.checkFile(context), reportUnlessSuppressed);
}

function* computeSuppressedLines(document: Document, reports: readonly Report[]): Task<Uint8Array> {
  const suppressed = new Uint8Array(document.lines.length);
  if (document.mayHaveMoreLines) return suppressed.fill(1);
  for (const line of document.findLines(isTemplateLine)) suppressed[line] = 1;
  const invalidAgentLines = new Set<number>();
  yield* forEachWithYield(reports, (report) => {
    if (!isProblem(report) || report.finding.suppressedLines) return;
    suppressed[report.line] = 1;
    if (report.severity === "error" && looksLikeUserAgentLine(document.getLine(report.line)))
      invalidAgentLines.add(report.line);
  });
  let [isInInvalidGroup, hasRules] = [false, false];
  yield* forEachWithYield(invalidAgentLines.size > 0 ? document.lines : [], ({ googleField }, line) => {
    if (invalidAgentLines.has(line) || (googleField === userAgent && hasRules)) {
      [isInInvalidGroup, hasRules] = [invalidAgentLines.has(line), false];
    } else if (isRuleField(googleField)) {
      hasRules = true;
      if (isInInvalidGroup) suppressed[line] = 1;
    }
  });
  return suppressed;
}

const getReplacedLines = ({ line, finding: { suppressedLines = [] } }: Report): readonly number[] =>
  suppressedLines.includes(line) ? suppressedLines : [];

/** Sorts all reports by line, and drops the line reports that a file report replaces. */
export function mergeReports(lineReports: readonly Report[], fileReports: readonly Report[]): Report[] {
  const replaced = new Set(fileReports.flatMap(getReplacedLines));
  return lineReports
    .filter(({ line, finding }) => finding.suppressedLines || !replaced.has(line))
    .concat(fileReports)
    .sort((a, b) => a.line - b.line);
}

function* checkHtml(page: HtmlPage, documentContext: DocumentContext): Task<Report[]> {
  const context = { ...documentContext, page };
  const { settings } = context;
  function* runCheck(check: PageCheck): Iterable<FileFinding<unknown>> {
    for (const finding of check.checkPage(context))
      yield { ...finding, line: page.source.positionAt(finding.span.start).line };
  }
  const reports = yield* runChecks(pageChecks, settings, runCheck, createReporter(settings, page));
  return reports.sort((a, b) => (a.finding.span?.start ?? 0) - (b.finding.span?.start ?? 0));
}

/** All findings on a robots.txt or an HTML file, in the file's order. */
export function* checkAll(file: CheckedFile, documentContext: DocumentContext): Task<Report[]> {
  if (!(file instanceof Document)) return yield* checkHtml(file, documentContext);
  const lineReports = checkLines(file, documentContext);
  return mergeReports(lineReports.reports, yield* checkFile(file, documentContext, lineReports));
}

/** The findings on a site's other files. */
export const checkSite = (documentContext: DocumentContext): Task<Report[]> =>
  runChecks(
    siteChecks,
    documentContext.settings,
    (check) => check.checkSite(documentContext),
    createReporter(documentContext.settings),
  );
