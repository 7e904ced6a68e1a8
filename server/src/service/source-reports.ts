import type { Diagnostic, Location, Range } from "vscode-languageserver-types";
import { combineReports } from "../checks/combine-reports.ts";
import { checkLines, type Report } from "../checks/runner.ts";
import { createLineMapper } from "../features/source-mapping.ts";
import { comparePositions } from "../robots/syntax/document.ts";
import { isBlankLine, type Line } from "../robots/syntax/line.ts";
import type { Span } from "../robots/syntax/text.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { getIgnoredCodesInSource } from "../site/sources/ignore-comments.ts";
import type { RenderVariant } from "../site/sources/render-variant.ts";
import { getAllVariants, type RobotsSource } from "../site/sources/source.ts";
import { stripCredentials } from "../util/credentials.ts";
import { mapLineReferences, renderMessage } from "../util/line-references.ts";
import { toDiagnostic } from "./diagnostics.ts";
import type { EditorHost } from "./open-file.ts";

/** A report on a source. Its lines refer to `variant` if that is set, and otherwise to the source's original text. */
export interface SourceReport extends Report {
  readonly variant?: RenderVariant;
}

const DEFINITION_MESSAGE = "It is written here.";

/** The location of the imported string that `diagnostic` is about, if there is one. */
export const findDefinition = ({ relatedInformation }: Diagnostic): Location | undefined =>
  relatedInformation?.find(({ message }) => message === DEFINITION_MESSAGE)?.location;

/**
 * A mistake in a robots.txt that a generator imports is found in both files. Returns the less severe diagnostic of each
 * such pair, or the generator's if they are equally severe.
 */
export function findImportRepeats(
  diagnosticsByUri: Iterable<readonly [string, readonly Diagnostic[]]>,
): Set<Diagnostic> {
  const getKey = (uri: string, { start }: Range, { code }: Diagnostic): string => `${uri} ${start.line} ${code}`;
  const diagnosticsByKey = new Map<string, Diagnostic>();
  const importedDiagnostics: [string, Diagnostic][] = [];
  for (const [uri, diagnostics] of diagnosticsByUri) {
    for (const diagnostic of diagnostics) {
      const definition = findDefinition(diagnostic);
      if (definition) importedDiagnostics.push([getKey(definition.uri, definition.range, diagnostic), diagnostic]);
      else diagnosticsByKey.set(getKey(uri, diagnostic.range, diagnostic), diagnostic);
    }
  }
  return new Set(
    importedDiagnostics.flatMap(([key, imported]) => {
      const original = diagnosticsByKey.get(key);
      return original ? (Number(imported.severity) < Number(original.severity) ? original : imported) : [];
    }),
  );
}

/** Merges `servedReports` with the line-level reports of the other variants, and gives each mistake one report. */
export function collectSourceReports(
  source: RobotsSource,
  servedReports: readonly Report[],
  context: DocumentContext,
): readonly SourceReport[] {
  const [mainVariant, ...otherVariants] = getAllVariants(source);
  if (!mainVariant) return combineReports(source.document, servedReports);
  const productionVariants = source.rendered?.variants ?? [];
  const reports = [
    ...servedReports
      .filter(createVariantFilter(productionVariants, servedReports))
      .map((report) => anchorReport(source, report, mainVariant)),
    ...otherVariants.flatMap((variant) =>
      checkLines(variant.document, context).reports.map((report) => ({ ...report, variant })),
    ),
  ];
  const shownReports = reports.filter((report) => {
    const { start } = toSourceDiagnostic(source, "", report).range;
    const isIgnored = getIgnoredCodesInSource(source.sourceDocument, start.line).includes(report.check.code);
    const isOnLibraryLine = "checkLine" in report.check && report.variant?.isLibraryLine(report.line);
    return !isIgnored && !isOnLibraryLine && !isOnFallbackUrl(report, productionVariants);
  });
  const distinct = new Map<string, { readonly report: SourceReport; readonly range: Range }>();
  for (const [variant, variantReports] of Map.groupBy(shownReports, (report) => report.variant)) {
    for (const report of variant ? combineReports(variant.document, variantReports) : variantReports) {
      const diagnostic = toSourceDiagnostic(source, "", report);
      const { range, code, message } = diagnostic;
      const key = JSON.stringify([range, findDefinition(diagnostic), code, message]);
      if (!distinct.has(key)) distinct.set(key, { report, range });
    }
  }
  const sorted = [...distinct.values()].sort((a, b) => comparePositions(a.range.start, b.range.start));
  return sorted.map(({ report }) => report);
}

/**
 * One source string may be rendered on several lines and in several variants. A report that it is redundant is kept
 * only if all of its lines are redundant. A report that depends on another line is kept only if every variant that
 * renders the string also renders that line.
 */
function createVariantFilter(
  [mainVariant, ...otherVariants]: readonly RenderVariant[],
  reports: readonly Report[],
): (report: Report) => boolean {
  const redundantLines = new Set(reports.filter(({ finding }) => finding.isFaded).map(({ line }) => line));
  return ({ line, finding: { isFaded, related = [] } }) => {
    const relatedLines = related.filter(({ uri }) => !uri).map((other) => other.line);
    if (!mainVariant || (!isFaded && relatedLines.length === 0)) return true;
    const getMappedLines = (variant: RenderVariant, servedLine: number): readonly number[] =>
      variant.getServedLines(mainVariant.locateLine(servedLine));
    if (isFaded && !getMappedLines(mainVariant, line).every((mappedLine) => redundantLines.has(mappedLine)))
      return false;
    const servingVariants = otherVariants.filter((variant) => getMappedLines(variant, line).length > 0);
    return servingVariants.every((variant) =>
      relatedLines.every((relatedLine) => getMappedLines(variant, relatedLine).length > 0),
    );
  };
}

/** Whether a report is on a fallback URL, such as `localhost`, that a production variant replaces with another. */
function isOnFallbackUrl({ variant, line }: SourceReport, productionVariants: readonly RenderVariant[]): boolean {
  const reportedLine = variant?.document.getLine(line);
  if (!reportedLine?.field || !URL_FIELDS.includes(reportedLine.field.name)) return false;
  const getFieldValues = (lines: readonly Line[] = []): (string | undefined)[] =>
    lines.filter(({ field }) => field === reportedLine.field).map(({ value }) => value?.text);
  return productionVariants.some((other) => {
    const otherValues = other === variant ? [] : getFieldValues(other.document.lines);
    if (otherValues.length === 0 || otherValues.includes(reportedLine.value?.text)) return false;
    const variantValues = new Set(getFieldValues(variant?.document.lines));
    return otherValues.some((value) => !variantValues.has(value));
  });
}

const URL_FIELDS = ["Sitemap", "Host"];

/** Moves a report that has no served line to the code that it refers to, or to the start of the source. */
function anchorReport({ kind }: RobotsSource, report: Report, variant: RenderVariant): SourceReport {
  const { finding, check } = report;
  const { document, rangeMapper } = variant;
  const isFileLevel = "checkFile" in check && !("line" in finding && finding.line !== undefined);
  const sourceSpan = finding.sourceSpan ?? (isFileLevel && kind === "generator" ? rangeMapper.entrySpan : undefined);
  if (!sourceSpan) {
    const line = isFileLevel ? document.lines.findIndex((other) => !isBlankLine(other)) : report.line;
    return { ...report, variant, line: Math.max(line, 0) };
  }
  const toLineSpan = ({ start, end }: Range): { line: number; span: Span } => ({
    line: start.line,
    span: { start: start.character, end: end.character },
  });
  const isInSourceFile = rangeMapper.isInSourceFile(sourceSpan);
  const { line, span } = toLineSpan(rangeMapper.toFirstLineRange(isInSourceFile ? sourceSpan : rangeMapper.entrySpan));
  const definitions = isInSourceFile
    ? []
    : [
        {
          uri: sourceSpan.file.toString(),
          ...toLineSpan(rangeMapper.toFirstLineRange(sourceSpan)),
          message: DEFINITION_MESSAGE,
        },
      ];
  const related = [...definitions, ...(finding.related ?? []).filter(({ uri }) => uri)];
  const message = finding.sourceSpan ? finding.message : mapLineReferences(finding.message, createLineMapper(variant));
  return { ...report, line, finding: { ...finding, message, span, related: related.length > 0 ? related : undefined } };
}

export function toSourceDiagnostic(
  source: RobotsSource,
  uri: string,
  report: SourceReport,
  getDocLink?: EditorHost["getDocLink"],
): Diagnostic {
  const { variant } = report;
  const diagnostic = toDiagnostic(variant?.document ?? source.sourceDocument, uri, report, getDocLink);
  if (!variant) return diagnostic;
  const mapLocation = (location: Location): Location => {
    if (location.uri !== uri) return location;
    const { range, imported } = variant.locate(location.range);
    return imported ?? { uri, range };
  };
  const { range, imported } = variant.locate(diagnostic.range);
  const related = [
    ...(imported ? [{ location: imported, message: DEFINITION_MESSAGE }] : []),
    ...(diagnostic.relatedInformation ?? [])
      .map(({ location, message }) => ({
        location: mapLocation(location),
        message,
      }))
      .filter(({ location }) => JSON.stringify(location) !== JSON.stringify(imported ?? { uri, range })),
  ];
  const message = stripCredentials(renderMessage(mapLineReferences(report.finding.message, createLineMapper(variant))));
  return { ...diagnostic, range, message, relatedInformation: related.length > 0 ? related : undefined };
}
