import { commands, EventEmitter, type ExtensionContext, Uri, ViewColumn, window, workspace } from "vscode";
import { servedTextRequest } from "../../server/src/lsp/messages/commands.ts";
import { getOrOpenDocument, PREVIEW_SCHEME, resolveRobotsDocument } from "./documents.ts";
import type { ServerConnection } from "./server.ts";

/**
 * The URI's path determines the tab's title, and its language through the pattern `robots.*.txt`. VS Code tells equal
 * titles apart by their directories.
 */
function getPreviewUri(source: Uri): Uri {
  const path = source.path.replace(/\/?([^/]*)$/, "/robots.preview ($1).txt").replace(/^\/*/, "/");
  return Uri.from({ scheme: PREVIEW_SCHEME, path, query: encodeURIComponent(source.toString()) });
}

/** Registers a read-only preview of a template's or generator's output, which updates on each edit. */
export function registerPreview(context: ExtensionContext, server: ServerConnection): void {
  const changeEmitter = new EventEmitter<Uri>();
  const previewedUris = new Set<string>();
  const refreshPreview = (source: Uri): void => {
    if (previewedUris.has(source.toString())) changeEmitter.fire(getPreviewUri(source));
  };

  async function provideTextDocumentContent({ query }: Uri): Promise<string> {
    const source = await getOrOpenDocument(decodeURIComponent(query));
    previewedUris.add(source.uri.toString());
    const client = await server.start();
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(source);
    return (await client.sendRequest(servedTextRequest, { textDocument })) ?? "";
  }

  async function showPreview(uri?: Uri | string): Promise<void> {
    const source = await resolveRobotsDocument(uri);
    if (!source) return;
    const preview = await workspace.openTextDocument(getPreviewUri(source.uri));
    await window.showTextDocument(preview, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  context.subscriptions.push(
    changeEmitter,
    workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
      onDidChange: changeEmitter.event,
      provideTextDocumentContent,
    }),
    workspace.onDidChangeTextDocument(({ document }) => refreshPreview(document.uri)),
    server.onDidChangeDocumentContext(refreshPreview),
    commands.registerCommand("robotsLens.showPreview", showPreview),
  );
}
