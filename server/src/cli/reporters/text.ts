import type { Diagnostic, Range } from "vscode-languageserver-types";
import { stripCredentials } from "../../util/credentials.ts";
import { splitLines } from "../../util/line-references.ts";
import { escapeUnprintable, formatCount, formatList, truncateText } from "../../util/text-format.ts";
import { colors } from "../terminal.ts";
import { collapseDiagnostics } from "./collapse-diagnostics.ts";
import {
  type Coverage,
  type FileResult,
  isAtLeastLevel,
  SEVERITY_LEVELS,
  type SeverityLevel,
  selectBySeverity,
} from "./result.ts";

/** The number of characters printed on either side of a diagnostic's start. */
const CONTEXT_LENGTH = 60;

export function formatTextReport(
  results: readonly FileResult[],
  minLevel: SeverityLevel,
  coverage: Coverage,
): string[] {
  const blocks = results.flatMap(({ file, diagnostics, source }) => {
    const lines = splitLines(source);
    return collapseDiagnostics(diagnostics, minLevel).map((diagnostic) =>
      formatDiagnostic(file, diagnostic, source ? (lines[diagnostic.range.start.line] ?? "") : undefined),
    );
  });
  const checked = results.flatMap(({ file, scopeDescription }) =>
    scopeDescription ? [colors.dim(escapeUnprintable(`Checked ${file} ${scopeDescription}`))] : [],
  );
  return [...blocks, ...checked, ...coverage.siteNotes, formatSummary(results, minLevel, coverage)];
}

function formatDiagnostic(file: string, diagnostic: Diagnostic, line: string | undefined): string {
  const { start } = diagnostic.range;
  const colorize = selectBySeverity(diagnostic, [colors.red, colors.yellow, colors.blue, colors.dim]);
  const location = `${escapeUnprintable(file)}:${start.line + 1}:${start.character + 1}`;
  const heading = `${colors.bold(location)} ${colorize(selectBySeverity(diagnostic, SEVERITY_LEVELS))} ${escapeUnprintable(diagnostic.message as string)} ${colors.dim(`[${diagnostic.code}]`)}`;
  // The excerpt is omitted if the line contains credentials.
  return [
    heading,
    ...(line !== undefined && stripCredentials(line) === line ? formatExcerpt(line, diagnostic.range, colorize) : []),
    "",
  ].join("\n");
}

function formatExcerpt(line: string, { start, end }: Range, colorize: (text: string) => string): string[] {
  const from = Math.max(line.startsWith("\ufeff") ? 1 : 0, start.character - CONTEXT_LENGTH);
  const to = Math.min(end.line === start.line ? end.character : line.length, start.character + CONTEXT_LENGTH);
  const before = (from > 1 ? "…" : "") + escapeUnprintable(line.slice(from, start.character));
  const marked = escapeUnprintable(line.slice(start.character, to));
  const after = escapeUnprintable(truncateText(line.slice(to), CONTEXT_LENGTH));
  const number = String(start.line + 1);
  return [
    `${colors.dim(`  ${number} |`)} ${before}${marked}${after}`,
    `${colors.dim(`  ${" ".repeat(number.length)} |`)} ${" ".repeat(before.length)}${colorize("^".repeat(marked.length || 1))}`,
  ];
}

export function formatSummary(results: readonly FileResult[], minLevel: SeverityLevel, coverage: Coverage): string {
  const all = results.flatMap(({ diagnostics }) => diagnostics);
  const visible = all.filter((diagnostic) => isAtLeastLevel(diagnostic, minLevel));
  const counts = ["error", "warning", "note", "hint"].flatMap((noun, index) => {
    const count = visible.filter(({ severity }) => severity === index + 1).length;
    return count > 0 ? [formatCount(count, noun)] : [];
  });
  const sourceCount = results.filter(({ scopeDescription }) => scopeDescription).length;
  const otherFileCount = results.length - sourceCount;
  const files =
    sourceCount > 0 && otherFileCount > 0
      ? `${formatCount(sourceCount, "robots source")} and ${formatCount(otherFileCount, "other file")}`
      : formatCount(results.length, "file");
  const hintsNote =
    all.length > visible.length ? ` --hints shows ${formatCount(all.length - visible.length, "suggestion")}.` : "";
  if (coverage.since !== undefined) {
    const since = `since ${escapeUnprintable(coverage.since)}`;
    return counts.length > 0
      ? `${formatList(counts, 4)} ${since}. "robots-lens explain CODE" tells more.${hintsNote}`
      : `Nothing new to report ${since}.${hintsNote}`;
  }
  const sourceNote = sourceCount > 0 ? "" : "Read no robots source. ";
  if (results.length === 0) return sourceNote.trim();
  if (counts.length > 0)
    return `${sourceNote}${formatList(counts, 4)} in ${files}. "robots-lens explain CODE" tells more.${hintsNote}`;
  const isAllRead = sourceCount > 0 && coverage.isComplete && !results.some(({ isPartlyRead }) => isPartlyRead);
  if (isAllRead && coverage.hasUnreadPages)
    return `Nothing to report in ${files}, but some pages were not read.${hintsNote}`;
  const scope = sourceCount > 0 ? ", but some rules could not be read" : "";
  return (
    (isAllRead ? colors.green(`No problems in ${files}.`) : `${sourceNote}Nothing to report in ${files}${scope}.`) +
    hintsNote
  );
}
