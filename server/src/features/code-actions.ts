import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic,
  type Range,
  RenameFile,
  type TextEdit,
} from "vscode-languageserver-types";
import type { CheckedFile } from "../checks/language-adapter.ts";
import { createIgnoreFix, getOfferedFixes, type OfferedFix } from "../checks/offered-fixes.ts";
import type { Report } from "../checks/runner.ts";
import { type LineMapper, mapLineReferences, renderMessage } from "../util/line-references.ts";

/** A selection may span thousands of diagnostics, which would make the menu unusable. */
const MAX_DIAGNOSTIC_COUNT = 25;

/** Whether the request's `only` list includes `kind` or one of its parent kinds. It defaults to the quick fixes. */
export const isActionKindRequested = (kind: string, only: readonly string[] = [CodeActionKind.QuickFix]): boolean =>
  only.some((requestedKind) => kind === requestedKind || kind.startsWith(`${requestedKind}.`));

export const hasCommonLine = (a: Range, b: Range): boolean => a.start.line <= b.end.line && b.start.line <= a.end.line;

/** Fixes are sorted by diagnostic severity, highest first. Suppression actions come last. */
export function getQuickFixes(
  file: CheckedFile,
  uri: string,
  reports: readonly Report[],
  toDiagnostic: (report: Report) => Diagnostic,
  mapLine: LineMapper = (line) => ({ line }),
): CodeAction[] {
  const findings = reports
    .slice(0, MAX_DIAGNOSTIC_COUNT)
    .map((report) => ({ report, diagnostic: toDiagnostic(report) }))
    .sort((a, b) => (a.diagnostic.severity ?? 0) - (b.diagnostic.severity ?? 0));
  const createAction = (
    diagnostic: Diagnostic,
    { title, edits, newFileName, isPreferred }: OfferedFix,
  ): CodeAction => ({
    title: renderMessage(mapLineReferences(title, mapLine)),
    kind: CodeActionKind.QuickFix,
    diagnostics: [diagnostic],
    isPreferred: isPreferred || undefined,
    edit: newFileName
      ? { documentChanges: [RenameFile.create(uri, uri.replace(/[^/]*$/, newFileName))] }
      : { changes: { [uri]: [...edits] } },
  });
  return [
    ...findings.flatMap(({ report, diagnostic }) =>
      getOfferedFixes(file, report).map((fix) => createAction(diagnostic, fix)),
    ),
    ...findings.flatMap(({ report, diagnostic }) => {
      const fix = createIgnoreFix(file, report);
      return fix ? [createAction(diagnostic, fix)] : [];
    }),
  ];
}

export const createFixAllAction = (uri: string, edit: TextEdit): CodeAction => ({
  title: "Make all safe fixes",
  kind: CodeActionKind.SourceFixAll,
  edit: { changes: { [uri]: [edit] } },
});
