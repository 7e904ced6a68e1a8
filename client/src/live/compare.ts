import { commands, type ExtensionContext, type TextDocument, Uri, workspace } from "vscode";
import type { ChangeReport } from "../../../server/src/features/changes/changes.ts";
import { type LiveFileResponse, siteOriginRequest } from "../../../server/src/lsp/messages/commands.ts";
import { isSuccessResponse } from "../../../server/src/site/sources/live.ts";
import { requestChanges, showDetails } from "../changes/details.ts";
import { resolveRobotsDocument } from "../documents.ts";
import type { ServerConnection } from "../server.ts";
import { registerVirtualDocuments } from "../virtual-documents.ts";
import { fetchLiveRobots, notifyLiveOutcome, promptForAddress, toLiveBaseline } from "./fetch.ts";

const SCHEME = "robots-lens-live";

export function registerCompareWithLive(context: ExtensionContext, server: ServerConnection): void {
  const setLiveText = registerVirtualDocuments(context, SCHEME, "# Compare again to fetch the live file.\n");

  async function getDefaultAddress(document: TextDocument): Promise<string | undefined> {
    const client = await server.start();
    const origin = await client.sendRequest(
      siteOriginRequest,
      client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    );
    return context.workspaceState.get(`liveAddress ${document.uri}`) ?? origin ?? undefined;
  }

  async function showDiff(document: TextDocument, live: LiveFileResponse): Promise<void> {
    const view = Uri.from({ scheme: SCHEME, path: "/robots.txt", query: String(Date.now()) });
    setLiveText(view, toLiveBaseline(live).text);
    const title = `${Uri.parse(live.url).authority} (${isSuccessResponse(live) ? "live" : "no robots.txt"}) ↔ ${workspace.asRelativePath(document.uri)}`;
    await commands.executeCommand("vscode.diff", view, document.uri, title);
  }

  async function compareWithLive(uri?: Uri | string, addressArgument?: string): Promise<ChangeReport | undefined> {
    const document = await resolveRobotsDocument(uri);
    if (!document) return undefined;
    const address =
      addressArgument ?? (await promptForAddress("Compare with the Live Site", await getDefaultAddress(document)));
    const live = address && (await fetchLiveRobots(server, address));
    if (!live) return undefined;
    void context.workspaceState.update(`liveAddress ${document.uri}`, live.url);
    await showDiff(document, live);

    const baseline = toLiveBaseline(live);
    const report = await requestChanges(server, document, baseline);
    const changeSummary = report ? [`If you publish your file: ${report.summary}.`, ...report.notes].join(" ") : "";
    const button = report?.rows.length ? "Show Details" : undefined;
    void notifyLiveOutcome(live, changeSummary, button).then(async (isPressed) => {
      // The file may have been edited while the message was shown.
      const current = isPressed && button && (await requestChanges(server, document, baseline));
      if (current) await showDetails(document, current);
    });
    return report ?? undefined;
  }

  context.subscriptions.push(commands.registerCommand("robotsLens.compareWithLive", compareWithLive));
}
