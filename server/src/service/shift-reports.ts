import type { Report } from "../checks/runner.ts";
import { type Document, hasSameText } from "../robots/syntax/document.ts";
import { mapLineReferences } from "../util/line-references.ts";

/**
 * Shifts reports to their line numbers after an edit, and removes those on the edited lines.
 * They stay published until the new reports are ready, which prevents flicker.
 */
export function shiftReports(reports: readonly Report[], before: Document, after: Document): readonly Report[] {
  if (reports.length === 0 || before === after) return reports;
  const { head, tail } = after.countCommonLines(before, hasSameText);
  const tailStart = before.lines.length - tail;
  const shift = after.lines.length - before.lines.length;
  const kept = reports.filter(({ line }) => line < head || line >= tailStart);
  if (shift === 0) return kept;
  const shiftLine = (line: number): number => (line < tailStart ? line : line + shift);
  return kept.map(({ check, line, severity, finding }) => ({
    check,
    line: shiftLine(line),
    severity,
    finding: {
      ...finding,
      message: mapLineReferences(finding.message, (other) => ({ line: shiftLine(other) })),
      related: finding.related?.map((other) => (other.uri ? other : { ...other, line: shiftLine(other.line) })),
      suppressedLines: finding.suppressedLines?.map(shiftLine),
    },
  }));
}
