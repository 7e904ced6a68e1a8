import {
  CancellationTokenSource,
  commands,
  type ExtensionContext,
  StatusBarAlignment,
  type TextDocument,
  type TextDocumentChangeEvent,
  type Uri,
  window,
  workspace,
} from "vscode";
import { OPEN_LIST_PAUSE_MS, TYPING_PAUSE_MS } from "../../../server/src/data/typing.ts";
import type { ChangeReport } from "../../../server/src/features/changes/changes.ts";
import { isRobotsDocument, resolveRobotsDocument } from "../documents.ts";
import { escapeUiText } from "../notify.ts";
import type { ServerConnection } from "../server.ts";
import { requestChanges, showDetails } from "./details.ts";
import { subscribeToGitChanges } from "./git-events.ts";

const SHOW_CHANGES = "robotsLens.showChanges";
/** Delays the comparison so that diagnostics are published first. */
const MIN_DELAY_MS = 300;

/** Falls back to the visible editors, because no text editor is active while the tester has the focus. */
function findWatchedDocument(): TextDocument | undefined {
  const editors = window.activeTextEditor ? [window.activeTextEditor] : window.visibleTextEditors;
  return editors.map((editor) => editor.document).find(isRobotsDocument);
}

/** Registers the status bar item that summarises an edit's access changes, and the command that lists them. */
export function registerChangesStatusBar(context: ExtensionContext, server: ServerConnection): void {
  let isSubscribedToGit = false;
  const item = window.createStatusBarItem("changes", StatusBarAlignment.Left);
  item.name = "robots.txt Changes";
  item.command = SHOW_CHANGES;
  let watched: TextDocument | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let editedAt = 0;
  let cancellationSource: CancellationTokenSource | undefined;

  async function updateStatusItem(document: TextDocument): Promise<void> {
    cancellationSource = new CancellationTokenSource();
    const { token } = cancellationSource;
    if (!isSubscribedToGit) void subscribeToGitChanges(scheduleUpdate, context.subscriptions).catch(() => undefined);
    isSubscribedToGit = true;
    const report = await requestChanges(server, document, undefined, token);
    if (token.isCancellationRequested) return;
    if (!report || report.result === "same") return item.hide();
    item.text = `$(${report.result === "different" ? "diff" : "question"}) ${escapeUiText(report.summary)}`;
    item.tooltip = escapeUiText(
      [report.headline, `Compared with ${report.baseName}.`, ...report.notes, "Click for details."].join("\n"),
    );
    item.show();
  }

  function cancelUpdate(): void {
    clearTimeout(timer);
    cancellationSource?.cancel();
  }

  function scheduleUpdate(): void {
    cancelUpdate();
    const document = findWatchedDocument();
    if (document !== watched) item.hide();
    watched = document;
    // Wait for a typing pause, so that a partly typed `Disallow: /` is not reported as blocking the site.
    const pauseMs = document && server.completionLists.isOpen(document) ? OPEN_LIST_PAUSE_MS : TYPING_PAUSE_MS;
    const delay = Math.max(MIN_DELAY_MS, editedAt + pauseMs - Date.now());
    // If the request fails, as after a server crash, hide the item instead of showing a stale summary.
    if (document) timer = setTimeout(() => updateStatusItem(document).catch(() => item.hide()), delay);
  }

  function onEdit({ document }: TextDocumentChangeEvent): void {
    // An edit to another file, such as an import, may change the site too.
    if (document.uri.scheme !== watched?.uri.scheme) return;
    editedAt = Date.now();
    scheduleUpdate();
  }

  async function showChanges(uri?: Uri | string): Promise<ChangeReport | undefined> {
    const document = await resolveRobotsDocument(uri);
    if (!document) return undefined;
    const report = await requestChanges(server, document);
    if (!report)
      return void window.showInformationMessage(
        "This file has no earlier version to compare with, or its code does not parse.",
      );
    void showDetails(document, report);
    return report;
  }

  context.subscriptions.push(
    item,
    { dispose: cancelUpdate },
    commands.registerCommand(SHOW_CHANGES, showChanges),
    window.onDidChangeActiveTextEditor(scheduleUpdate),
    window.onDidChangeVisibleTextEditors(scheduleUpdate),
    // Changing a document's language fires this event too.
    workspace.onDidOpenTextDocument(scheduleUpdate),
    workspace.onDidChangeTextDocument(onEdit),
    workspace.onDidSaveTextDocument(scheduleUpdate),
    server.completionLists.onDidChange(scheduleUpdate),
    server.onDidChangeDocumentContext(scheduleUpdate),
  );
  scheduleUpdate();
}
