import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Range } from "vscode-languageserver-types";
import type { Severity } from "../checks/check.ts";
import { type CheckedFile, getLanguageAdapter } from "../checks/language-adapter.ts";
import { checkSite, type Report } from "../checks/runner.ts";
import { toLineRange } from "../robots/syntax/document.ts";
import type { Span } from "../robots/syntax/text.ts";
import type { DocumentContext } from "../site/document-context.ts";
import { stripCredentials } from "../util/credentials.ts";
import { appendToGroup } from "../util/groups.ts";
import { renderMessage } from "../util/line-references.ts";
import { memoizeByObject } from "../util/memo.ts";
import type { Task } from "../util/task.ts";
import type { EditorHost } from "./open-file.ts";

export const DIAGNOSTIC_SOURCE = "robots-lens";

export const LSP_SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Each keystroke publishes the findings of the other lines again. */
export const renderFindingMessage = memoizeByObject(({ message }: Report["finding"]) =>
  stripCredentials(renderMessage(message)),
);

/** `file` is undefined if its text is not loaded. */
export function toDiagnostic(
  file: CheckedFile | undefined,
  uri: string,
  { check, line, severity, finding }: Report,
  getDocLink?: EditorHost["getDocLink"],
): Diagnostic {
  const href = getDocLink?.(check.code);
  return {
    range: getDiagnosticRange(file, line, finding.span),
    severity: LSP_SEVERITIES[severity],
    code: check.code,
    codeDescription: href === undefined ? undefined : { href },
    source: DIAGNOSTIC_SOURCE,
    message: renderFindingMessage(finding),
    tags: finding.isFaded ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: finding.related?.map((other) => ({
      message: stripCredentials(other.message),
      location: {
        uri: other.uri ?? uri,
        range: getDiagnosticRange(other.uri ? undefined : file, other.line, other.span),
      },
    })),
  };
}

const getDiagnosticRange = (file: CheckedFile | undefined, line: number, span: Span | undefined): Range =>
  file ? getLanguageAdapter(file).getRange(file, line, span) : toLineRange(line, span ?? { start: 0, end: 0 });

/** Returns the diagnostics of a site's other files, keyed by URI. A check that throws is reported at `sourceUri`. */
export function* computeSiteDiagnostics(
  context: DocumentContext,
  sourceUri: string,
  getDocLink?: EditorHost["getDocLink"],
): Task<Map<string, Diagnostic[]>> {
  const byFile = new Map<string, Diagnostic[]>();
  for (const report of yield* checkSite(context)) {
    // Only the report of a check that threw has no `uri`.
    const { uri = sourceUri } = report.finding;
    appendToGroup(byFile, uri, toDiagnostic(undefined, uri, report, getDocLink));
  }
  return byFile;
}

/** A page check and a site check report the same `noindex`, and several sites may share a settings file. */
export function mergeDiagnostics(first: readonly Diagnostic[], second: readonly Diagnostic[]): Diagnostic[] {
  const keys = new Set(first.map(({ range, message }) => `${range.start.line} ${message}`));
  return [...first, ...second.filter(({ range, message }) => !keys.has(`${range.start.line} ${message}`))];
}
