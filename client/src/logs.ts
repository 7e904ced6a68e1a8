import { type ExtensionContext, ProgressLocation, Uri, window, workspace } from "vscode";
import { visitorsRequest } from "../../server/src/lsp/messages/commands.ts";
import { resolveRobotsDocument } from "./documents.ts";
import { registerNotifyingCommand } from "./notify.ts";
import type { ServerConnection } from "./server.ts";
import { registerVirtualDocuments } from "./virtual-documents.ts";

/** The query of a report is the URI of its robots source. */
const REPORT_URI = Uri.from({ scheme: "robots-lens-visitors", path: "/Visitors.txt" });

export function registerShowVisitors(context: ExtensionContext, server: ServerConnection): void {
  const setReportText = registerVirtualDocuments(
    context,
    REPORT_URI.scheme,
    "Run the command again to read the access logs.\n",
  );

  async function showVisitors(uri?: Uri | string): Promise<void> {
    const activeUri = window.activeTextEditor?.document.uri;
    const document = await resolveRobotsDocument(
      uri ?? (activeUri?.scheme === REPORT_URI.scheme ? activeUri.query : undefined),
    );
    if (!document) return;
    const client = await server.start();
    const text = await window.withProgress(
      { location: ProgressLocation.Window, title: "Reading the access logs" },
      () => client.sendRequest(visitorsRequest, client.code2ProtocolConverter.asTextDocumentIdentifier(document)),
    );
    if (text === null) return;
    const reportUri = REPORT_URI.with({ query: document.uri.toString() });
    setReportText(reportUri, `Visitors, judged by ${workspace.asRelativePath(document.uri)}\n\n${text}`);
    await window.showTextDocument(reportUri, { preview: false });
  }

  context.subscriptions.push(registerNotifyingCommand("robotsLens.showVisitors", showVisitors));
}
