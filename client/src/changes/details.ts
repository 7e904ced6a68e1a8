import { type CancellationToken, type QuickPickItem, type TextDocument, window, workspace } from "vscode";
import { changesSinceRequest } from "../../../server/src/lsp/messages/commands.ts";
import type { EditorChangeReport } from "../../../server/src/service/changes.ts";
import { goToLine, isSnapshot } from "../documents.ts";
import { escapeUiText, showNotification } from "../notify.ts";
import type { ServerConnection } from "../server.ts";

/** A robots.txt that was fetched from a site. */
export interface LiveText {
  /** Display name that follows "Compared with". */
  readonly name: string;
  readonly text: string;
}

/** The text that each untitled copy of a live file was created from. */
export const liveTextsByCopy = new WeakMap<TextDocument, LiveText>();

/**
 * Compares `document` with `live`, or else its site with the last commit. Resolves to null if it has no earlier version,
 * or is edited or closed before the server responds.
 */
export async function requestChanges(
  server: ServerConnection,
  document: TextDocument,
  live = liveTextsByCopy.get(document),
  token?: CancellationToken,
): Promise<EditorChangeReport | null> {
  if (!live && (document.isUntitled || isSnapshot(document.uri))) return null;
  const client = await server.start();
  const { asUri, asTextDocumentIdentifier } = client.code2ProtocolConverter;
  const unsaved = workspace.textDocuments
    .filter((other) => !live && other !== document && other.isDirty && !other.isUntitled)
    .map((other) => ({ uri: asUri(other.uri), text: other.getText() }));
  const params = { textDocument: asTextDocumentIdentifier(document), before: live?.text, isServed: true, unsaved };
  const report = await client.sendRequest(changesSinceRequest, params, token);
  return report && { ...report, baseName: live?.name ?? report.baseName };
}

interface ChangeItem extends QuickPickItem {
  readonly line?: number;
  readonly uri?: string;
}

/** Lists the changes in a quick pick. Selecting one goes to the deciding line, or to the position of a removed rule. */
export async function showDetails(document: TextDocument, report: EditorChangeReport): Promise<void> {
  const title = `${report.summary}, compared with ${report.baseName}`;
  if (report.rows.length === 0) {
    void showNotification("information", [`${title}.`, ...report.notes].join(" "));
    return;
  }
  const rows = report.rows.map(
    ({ after, effect, audience, cause, line, uri }): ChangeItem => ({
      label: `$(${after ? "pass" : "circle-slash"}) ${escapeUiText(effect)}`,
      description: escapeUiText(`for ${audience}`),
      detail: escapeUiText(cause),
      line,
      uri,
    }),
  );
  const notes = report.notes.map((note): ChangeItem => ({ label: `$(info) ${escapeUiText(note)}`, alwaysShow: true }));
  const picked = await window.showQuickPick([...rows, ...notes], {
    title,
    placeHolder: "Pick a change to go to its line",
    matchOnDescription: true,
    matchOnDetail: true,
  });
  if (picked?.line !== undefined) await goToLine(picked.uri ?? document.uri, picked.line);
}
