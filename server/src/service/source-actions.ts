import {
  type CodeAction,
  type Diagnostic,
  DiagnosticTag,
  type Range,
  type TextEdit,
} from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import { getQuickFixes, hasCommonLine } from "../features/code-actions.ts";
import { createLineMapper } from "../features/source-mapping.ts";
import { findIgnoredCodes, parseLine } from "../robots/syntax/line.ts";
import { changesOtherRule, mapEditsToSource } from "../site/sources/edits.ts";
import { createSourceIgnoreEdit } from "../site/sources/ignore-comments.ts";
import { mapSourceToImport } from "../site/sources/imported-source.ts";
import type { RenderVariant } from "../site/sources/render-variant.ts";
import { getAllVariants, type RobotsSource } from "../site/sources/source.ts";
import type { EditorHost } from "./open-file.ts";
import { findDefinition, type SourceReport, toSourceDiagnostic } from "./source-reports.ts";

/**
 * Returns the quick fixes for the reports on the lines of `range`, omitting those that cannot be mapped to the source's
 * text. If `isImportedFile`, `source` is mapped to a file that the generator imports, and no other file is edited.
 */
export function getSourceQuickFixes(
  source: RobotsSource,
  uri: string,
  range: Range,
  allReports: readonly SourceReport[],
  getDocLink: EditorHost["getDocLink"],
  isImportedFile = false,
): CodeAction[] {
  const createDiagnostic = (report: SourceReport): Diagnostic => toSourceDiagnostic(source, uri, report, getDocLink);
  if (!source.rendered) {
    const lineReports = allReports.filter(({ line }) => range.start.line <= line && line <= range.end.line);
    return getQuickFixes(source.document, uri, lineReports, createDiagnostic);
  }
  const reports = allReports.filter((report) => hasCommonLine(createDiagnostic(report).range, range));
  return [...Map.groupBy(reports, ({ variant }) => variant)].flatMap(([variant, variantReports]) =>
    getQuickFixes(
      variant?.document ?? source.sourceDocument,
      uri,
      variantReports,
      createDiagnostic,
      variant && createLineMapper(variant),
    ).flatMap((action) => {
      const { edit, diagnostics: [diagnostic] = [] } = action;
      const servedEdits = edit?.changes?.[uri];
      if (!servedEdits || !diagnostic) return [action];
      const withEdits = (targetUri: string, edits: TextEdit[] | undefined): CodeAction[] =>
        edits ? [{ ...action, edit: { changes: { [targetUri]: edits } } }] : [];
      if (isIgnoreComment(servedEdits))
        return isImportedFile ? [] : withEdits(uri, createIgnoreEdits(source, variant, servedEdits, diagnostic));
      if (!variant) return [action];
      // A string is faded only if every line that uses it is redundant.
      const isFaded = diagnostic.tags?.includes(DiagnosticTag.Unnecessary);
      const mapEdits = (target: RobotsSource): TextEdit[] | undefined => {
        const targetVariants = getAllVariants(target);
        const targetVariant = targetVariants[getAllVariants(source).indexOf(variant)] as RenderVariant;
        const edits = mapEditsToSource(targetVariant, servedEdits);
        return edits && (isFaded || !changesOtherRule(targetVariant, targetVariants, servedEdits)) ? edits : undefined;
      };
      const imported = isImportedFile ? undefined : findDefinition(diagnostic);
      const importedSource = imported && mapSourceToImport(source, URI.parse(imported.uri));
      const importedEdits = importedSource && mapEdits(importedSource);
      return imported && importedEdits ? withEdits(imported.uri, importedEdits) : withEdits(uri, mapEdits(source));
    }),
  );
}

const isIgnoreComment = ([edit]: readonly TextEdit[]): boolean =>
  findIgnoredCodes(parseLine(edit?.newText.trim() ?? "")) !== undefined;

/**
 * Inserts a robots.txt comment if the line starts inside served text, and a JavaScript comment if it starts in code.
 */
function createIgnoreEdits(
  source: RobotsSource,
  variant: RenderVariant | undefined,
  servedEdits: readonly TextEdit[],
  { range, code }: Diagnostic,
): TextEdit[] | undefined {
  const { line } = range.start;
  const startsInText = getAllVariants(source).some((candidate) => candidate.findServedPosition({ line, character: 0 }));
  if (source.kind === "generator" && !startsInText)
    return [createSourceIgnoreEdit(source.sourceDocument, line, String(code))];
  return variant && mapEditsToSource(variant, servedEdits);
}
