import {
  type CodeAction,
  CodeActionKind,
  CreateFile,
  type Range,
  type WorkspaceEdit,
} from "vscode-languageserver-types";
import { URI } from "vscode-uri";
import type { Regression } from "../../checks/indexing/indexing-regression.ts";
import { limits } from "../../data/limits.ts";
import { createAcknowledgementEdit } from "../../features/changes/acknowledgement.ts";
import { Document } from "../../robots/syntax/document.ts";
import { SETTINGS_FILE_NAME } from "../../settings/settings.ts";
import { splitLines } from "../../util/line-references.ts";
import { formatCount } from "../../util/text-format.ts";
import { isSameUri, joinUri } from "../../util/uris.ts";
import { readText } from "../../workspace/query-context.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { createDiffEdit } from "../fix-all.ts";
import { toRegressionDiagnostic } from "./gate.ts";
import type { SubjectComparison } from "./subject-comparison.ts";

/** Returns the quick fixes that acknowledge the lost pages whose cause is in `range` of `file`. */
export async function getAcknowledgeActions(
  subject: SubjectComparison,
  workspace: Workspace,
  file: URI,
  { start, end }: Range,
): Promise<CodeAction[]> {
  const isInRange = ({ uri, line }: { uri: string; line: number }): boolean =>
    line >= start.line && line <= end.line && isSameUri(URI.parse(uri), file);
  const actions = new Map<string, CodeAction>();
  for (const regression of subject.regressions) {
    const { losses, severity, uri, line } = regression;
    const cause = losses[0]?.cause;
    const isRequested = isInRange(regression) || (cause?.kind === "rule" && isInRange(cause.sourceLine));
    if (!isRequested || (severity !== "error" && severity !== "warning")) continue;
    const text = (await readText(workspace, URI.parse(uri), limits.fileBytes)) ?? "";
    const commentEdit = createAcknowledgementEdit(URI.parse(uri).path, text, line);
    const effect = `${cause?.kind === "rule" ? "blocks" : "sets noindex on"} ${formatCount(losses.length, "page")}`;
    const edit = commentEdit
      ? { changes: { [uri]: [commentEdit] } }
      : await createExpectationEdit(subject, workspace, regression);
    actions.set(`${line} ${uri}`, {
      title: `Acknowledge that this ${effect}${commentEdit ? "" : `, in ${SETTINGS_FILE_NAME}`}`,
      kind: CodeActionKind.QuickFix,
      diagnostics: isInRange(regression) ? [toRegressionDiagnostic(regression, splitLines(text)[line])] : undefined,
      edit,
    });
  }
  return [...actions.values()];
}

async function createExpectationEdit(
  { context: { settingsFile }, head }: SubjectComparison,
  workspace: Workspace,
  { losses }: Regression,
): Promise<WorkspaceEdit> {
  const { addExpectation } = await import("../../features/tester/expect-edits.ts");
  const text = (settingsFile && (await readText(workspace, settingsFile, limits.fileBytes))) ?? "";
  const newText = addExpectation(
    text,
    losses[0]?.crawlers[0]?.name as string,
    losses[0]?.cause.kind === "rule" ? "blocked" : "noindex",
    losses.map(({ url }) => url),
  );
  const uri = (settingsFile ?? joinUri(head.site.directory, SETTINGS_FILE_NAME)).toString();
  const edits = [createDiffEdit(Document.parse(text), Document.parse(newText))];
  return settingsFile
    ? { changes: { [uri]: edits } }
    : { documentChanges: [CreateFile.create(uri), { textDocument: { uri, version: null }, edits }] };
}
