import { ProgressLocation, type TextDocument, window } from "vscode";
import {
  fetchLiveRequest,
  fetchSitemapsRequest,
  type LiveFileResponse,
} from "../../../server/src/lsp/messages/commands.ts";
import { isSuccessResponse } from "../../../server/src/site/sources/live.ts";
import { type LiveText, liveTextsByCopy } from "../changes/details.ts";
import { showError, showNotification } from "../notify.ts";
import type { ServerConnection } from "../server.ts";

export const promptForAddress = (title: string, value: string | undefined): Thenable<string | undefined> =>
  window.showInputBox({
    title,
    value,
    prompt: "The address of the site, or of its robots.txt",
    placeHolder: "example.com or localhost:3000",
    ignoreFocusOut: true,
  });

/** Resolves to undefined, after notifying the user of the reason, if the site's rules cannot be determined. */
export async function fetchLiveRobots(
  server: ServerConnection,
  address: string,
): Promise<LiveFileResponse | undefined> {
  try {
    const live = await window.withProgress(
      { location: ProgressLocation.Window, title: "Fetching robots.txt" },
      async () => (await server.start()).sendRequest(fetchLiveRequest, { address }),
    );
    // An error response gives no information about the file that the site normally serves.
    if (live.outcome !== "unreachable") return live;
    void showNotification("warning", live.summary);
  } catch (error) {
    showError(error);
  }
  return undefined;
}

export async function loadSitemapPages(server: ServerConnection, copy: TextDocument, address: string): Promise<void> {
  const client = await server.start();
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(copy);
  const notice = await window.withProgress({ location: ProgressLocation.Window, title: "Fetching sitemaps" }, () =>
    client.sendRequest(fetchSitemapsRequest, { textDocument, address }),
  );
  if (notice) void showNotification("information", notice);
}

/** Fetches the baseline and the pages of a copy that lost them in a restart. Resolves to whether the site answered. */
export async function fetchCopyContext(server: ServerConnection, copy: TextDocument, origin: string): Promise<boolean> {
  const live = await fetchLiveRobots(server, origin);
  if (!live) return false;
  liveTextsByCopy.set(copy, toLiveBaseline(live));
  await loadSitemapPages(server, copy, origin);
  return true;
}

/** Shows how crawlers treat the response: as information if they obey it, else as a warning. */
export const notifyLiveOutcome = (live: LiveFileResponse, suffix: string, button?: string): Promise<boolean> =>
  showNotification(live.outcome === "obeyed" ? "information" : "warning", `${live.summary} ${suffix}`, button);

/** Strips the byte order mark, as the editor does when it opens a file. */
export const toLiveBaseline = (live: LiveFileResponse): LiveText => ({
  name: isSuccessResponse(live) ? "the live file" : "the live site, which has no robots.txt",
  text: live.text.replace(/^\ufeff/, ""),
});
