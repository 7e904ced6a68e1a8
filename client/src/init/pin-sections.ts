import { commands, Uri, window, workspace } from "vscode";
import { initRequests } from "../../../server/src/lsp/messages/commands.ts";
import { generatorFiles } from "../generator-files.ts";
import { showNotification } from "../notify.ts";
import type { ServerConnection } from "../server.ts";
import { editSettingsFile } from "../tester/settings-file.ts";

import { findWorkspaceFiles } from "./find.ts";
import { CREATE_ROBOTS } from "./offer.ts";

const PATTERNS = ["**/*robots*", "**/robots/*.txt", ...generatorFiles.map(({ pattern }) => pattern)];

/**
 * The editor equivalent of the `init` command: pins the verdicts of the saved files, for every site in the workspace.
 */
export async function pinSections(server: ServerConnection): Promise<void> {
  const client = await server.start();
  let hasRobots = false;
  for (const workspaceFolder of workspace.workspaceFolders ?? []) {
    const matches = await Promise.all(PATTERNS.map((pattern) => findWorkspaceFiles(workspaceFolder, pattern)));
    const files = [...new Set(matches.flat().map(String))].sort();
    for (const plan of await client.sendRequest(initRequests.plan, {
      directory: workspaceFolder.uri.toString(),
      files,
    })) {
      hasRobots = true;
      const { location, pins, origin, summary, notes } = plan;
      const applyPins = (settings: string): Promise<string> =>
        client.sendRequest(initRequests.apply, { settings, pins, origin });
      const resultMessage =
        pins.length > 0 ? await editSettingsFile(location, summary, applyPins) : "Nothing could be pinned.";
      if (!resultMessage) continue;
      if (pins.length > 0) await window.showTextDocument(Uri.parse(location.uri), { preview: false });
      void showNotification(notes.length > 0 ? "warning" : "information", [resultMessage, ...notes].join(" "));
    }
  }
  if (hasRobots) return;
  void showNotification("information", "The workspace has no robots.txt to pin.", "Create One").then(
    (isAccepted) => isAccepted && commands.executeCommand(CREATE_ROBOTS),
  );
}
