import { Uri, WorkspaceEdit, window, workspace } from "vscode";
import type { RobotsLocation } from "../../../server/src/features/init/new-robots.ts";
import { initRequests } from "../../../server/src/lsp/messages/commands.ts";
import { UserError } from "../../../server/src/util/user-error.ts";
import { showNotification } from "../notify.ts";
import type { ServerConnection } from "../server.ts";
import { findWorkspaceFiles } from "./find.ts";

/** Files that mark their directory as a candidate site root. The server decides which candidates are sites. */
const SITE_MARKER_GLOB =
  "**/{package.json,Gemfile,composer.json,manage.py,hugo.*,config.toml,_config.yml,mkdocs.yml,index.html}";
const MAX_MARKER_COUNT = 2000;

const getDisplayPath = ({ uri }: RobotsLocation): string => workspace.asRelativePath(Uri.parse(uri));

/** Creates a robots.txt where the site's framework publishes it, or opens the existing robots source. */
export async function createRobots(server: ServerConnection): Promise<void> {
  const roots = workspace.workspaceFolders ?? [];
  const markers = await Promise.all(
    roots.map((directory) => findWorkspaceFiles(directory, SITE_MARKER_GLOB, MAX_MARKER_COUNT)),
  );
  const directories = [...roots.map(({ uri }) => uri), ...markers.flat().map((file) => Uri.joinPath(file, ".."))];
  const client = await server.start();
  const locations = await client.sendRequest(initRequests.robotsLocations, {
    directories: [...new Set(directories.map(String))].sort(),
  });
  if (locations.length === 0) {
    throw new UserError('Found no site in the workspace. Give its web root as "site.root" in robots-lens.json.');
  }
  const location = locations.length === 1 ? locations[0] : await pickSite(locations);
  if (!location) return;

  const uri = Uri.parse(location.uri);
  if (location.text !== undefined) {
    const creation = new WorkspaceEdit();
    creation.createFile(uri, { contents: new TextEncoder().encode(location.text) });
    if (!(await workspace.applyEdit(creation)))
      throw new UserError(`${getDisplayPath(location)} could not be created.`);
  }
  await window.showTextDocument(uri);
  if (location.text === undefined)
    void showNotification("information", `This site's robots.txt comes from ${getDisplayPath(location)}.`);
  else if (location.caveat) void showNotification("warning", location.caveat);
}

async function pickSite(locations: readonly RobotsLocation[]): Promise<RobotsLocation | undefined> {
  const items = locations.map((location) => ({
    label: getDisplayPath(location),
    description: [location.framework, location.text === undefined ? "exists" : "new"].filter(Boolean).join(", "),
    location,
  }));
  return (await window.showQuickPick(items, { placeHolder: "Choose the site" }))?.location;
}
