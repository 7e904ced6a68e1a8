import type { Range, TextEdit } from "vscode-languageserver-types";
import { findGroupAtLine, getGrouping } from "../robots/matching/groups.ts";
import { google } from "../robots/matching/readings.ts";
import { comparePositions, type Document } from "../robots/syntax/document.ts";
import { composeMessage } from "../util/line-references.ts";
import { formatCount } from "../util/text-format.ts";
import type { Fix, Severity } from "./check.ts";
import { getRawFixes } from "./offered-fixes.ts";
import { overblockingChecks } from "./registry.ts";
import { isProblem, type Report } from "./runner.ts";

const SEVERITY_ORDER: readonly Severity[] = ["error", "warning", "information", "hint"];

/**
 * Combines the reports on `document` that describe one mistake, and their fixes. This is for display: bulk fixes use
 * the separate reports, and verify each fix.
 */
export const combineReports = <R extends Report>(document: Document, reports: readonly R[]): R[] =>
  combineAcrossGroups(document, combineOverblocking(document, reports));

const compareSeverities = (a: Report, b: Report): number =>
  SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity);

const getOverblockingRank = ({ check }: Report): number => overblockingChecks.indexOf(check);

/**
 * A rule that blocks too much has many effects. It keeps its errors, or else its most severe report, with the fixes of
 * all. Hints on that rule, and on the rules that it makes redundant, are dropped.
 */
function combineOverblocking<R extends Report>(document: Document, reports: readonly R[]): readonly R[] {
  const reportsByLine = Map.groupBy(
    reports
      .filter((report) => getOverblockingRank(report) >= 0)
      .sort((a, b) => getOverblockingRank(a) - getOverblockingRank(b)),
    ({ line }) => line,
  );
  if (reportsByLine.size === 0) return reports;
  const mainReports = new Map(
    Array.from(reportsByLine, ([line, lineReports]) => [line, lineReports.toSorted(compareSeverities)[0] as R]),
  );
  const hasProblem = (line: number): boolean => isProblem(mainReports.get(line) ?? { severity: "hint" });
  return reports.flatMap((report) => {
    const { line, severity, finding } = report;
    if (getOverblockingRank(report) < 0) {
      const isEffect =
        hasProblem(line) || (finding.isFaded && finding.related?.some((other) => hasProblem(other.line)));
      return severity === "hint" && isEffect ? [] : [report];
    }
    if (report !== mainReports.get(line))
      return severity === "error" ? [{ ...report, finding: { ...finding, related: undefined } }] : [];
    const createFixes = (): Fix[] =>
      removeDuplicates(
        (reportsByLine.get(line) as R[]).flatMap((other) => getRawFixes(document, other)),
        ({ edits }) => edits,
      );
    return [{ ...report, finding: { ...finding, createFixes } }];
  });
}

/** A line that several groups repeat keeps one report per check, whose fixes apply to all of those groups. */
function combineAcrossGroups<R extends Report>(document: Document, reports: readonly R[]): R[] {
  const repeatsByReport = new Map<R, R[]>();
  const reportsByText = Map.groupBy(
    reports.filter((report) => isCombinable(document, report)),
    ({ check, severity, line }) => {
      const { content, googleField, value } = document.getLine(line);
      // Only a line check depends on how the line is spelt.
      const text = "checkLine" in check || !googleField ? content.text : `${googleField.name}: ${value?.text}`;
      return `${check.code} ${severity} ${text}`;
    },
  );
  for (const equalReports of reportsByText.values()) {
    if (equalReports.length < 2) continue;
    const grouping = getGrouping(document, google);
    const [first, ...repeats] = Map.groupBy(equalReports, ({ line }) => findGroupAtLine(grouping, line))
      .values()
      .map(([report]) => report as R);
    if (first && repeats.length > 0) repeatsByReport.set(first, repeats);
  }
  const removedReports = new Set([...repeatsByReport.values()].flat());
  return reports
    .filter((report) => !removedReports.has(report))
    .map((report) => {
      const repeats = repeatsByReport.get(report);
      return repeats ? addRepeats(document, report, repeats) : report;
    });
}

/**
 * Faded text marks one line, a finding that suppresses other lines depends on its position, and an error of a file
 * check, such as a broken expectation, concerns one crawler.
 */
const isCombinable = (document: Document, { check, line, finding }: Report): boolean =>
  document.getLine(line).name !== undefined &&
  !finding.isFaded &&
  !finding.sourceSpan &&
  !finding.suppressedLines?.some((other) => other !== line) &&
  ("checkLine" in check || check.severity !== "error");

function addRepeats<R extends Report>(document: Document, report: R, repeats: readonly R[]): R {
  const { finding } = report;
  const otherCount = repeats.length - 1;
  const message = `The same mistake${otherCount > 0 ? `, here and in ${formatCount(otherCount, "more group")}` : ""}`;
  const createFixes = (): Fix[] => {
    const repeatFixes = repeats.map((repeat) => getRawFixes(document, repeat));
    return getRawFixes(document, report).map((fix, index, { length }) => {
      const fixes = [fix, ...repeatFixes.flatMap((others) => (others.length === length ? (others[index] ?? []) : []))];
      const edits = removeDuplicates<TextEdit>(fixes.flatMap(({ edits }) => edits));
      if (edits.length === fix.edits.length || hasOverlap(edits)) return fix;
      return { ...fix, title: composeMessage`${fix.title} (in ${formatCount(fixes.length, "group")})`, edits };
    });
  };
  const related = [...(finding.related ?? []), { line: (repeats[0] as R).line, message }];
  return { ...report, finding: { ...finding, related, createFixes } };
}

const hasOverlap = (edits: readonly TextEdit[]): boolean =>
  edits
    .map(({ range }) => range)
    .sort((a, b) => comparePositions(a.start, b.start))
    .some(({ start }, index, ranges) => index > 0 && comparePositions(start, (ranges[index - 1] as Range).end) < 0);

/** Keeps the first of the `items` whose keys have equal JSON. */
const removeDuplicates = <Item>(items: readonly Item[], getKey: (item: Item) => unknown = (item) => item): Item[] =>
  Array.from(Map.groupBy(items, (item) => JSON.stringify(getKey(item))).values(), ([first]) => first as Item);
