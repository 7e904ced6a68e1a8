import type { Connection } from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { LanguageService, type ServiceHost } from "../service/service.ts";
import type { Watcher } from "../service/types.ts";
import { getServerCapabilities, registerRobotsProviders } from "./capabilities.ts";
import { adaptToClient } from "./client-adapter.ts";
import { registerCommandHandlers } from "./commands.ts";
import { registerDocumentHandlers } from "./documents.ts";
import { EditorState } from "./editor-state.ts";
import { createEditorWorkspace } from "./editor-workspace.ts";
import { registerImportedJson } from "./imported-json.ts";
import { type ClientOptions, contextChangedNotification } from "./messages/client.ts";
import { registerTesterHandlers } from "./tester.ts";

/** What differs between Node and a web worker. */
export interface Platform extends Pick<ServiceHost, "workspace" | "countVisits" | "openRevisionPair"> {
  /** The base URL of the check documentation, if the client gives none. */
  readonly docsBase?: string;
  /** Watches the directories that the editor does not. */
  createWatcher?(onChange: (target: URI) => void): Watcher;
  /** Adds the requests that only this platform serves. */
  registerHandlers?(service: LanguageService): void;
}

export function startLanguageServer(rawConnection: Connection, platform: Platform): void {
  rawConnection.onInitialize((params) => {
    const options: ClientOptions = params.initializationOptions ?? {};
    const client = params.capabilities ?? {};
    const connection = adaptToClient(rawConnection, client);
    const editor = new EditorState(connection, params);
    const watcher = platform.createWatcher?.((target) => service.notifyFilesChanged([target]));
    const docsBase = options.docsBase ?? platform.docsBase;
    const isExtension = options.robotsSelector !== undefined;
    const service: LanguageService = new LanguageService({
      ...platform,
      // Only the VS Code extension handles file requests.
      editorWorkspace: isExtension ? createEditorWorkspace(connection) : undefined,
      capabilities: {
        hasCommands: isExtension,
        hasSnippets: client.textDocument?.completion?.completionItem?.snippetSupport === true,
      },
      publishDiagnostics: (uri, diagnostics, version) => connection.sendDiagnostics({ uri, version, diagnostics }),
      // Other editors choose for themselves which files they synchronise.
      onImportFound: (file) => isExtension && registerImportedJson(connection, file),
      getDocLink: (code) => docsBase && `${docsBase}${code}.md`,
      onContextChange(uri) {
        connection.sendNotification(contextChangedNotification, { uri });
        if (client.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh();
      },
      getAllowedRoots: options.isUntrusted ? () => editor.workspaceRoots : undefined,
      getEditorLevels: (file) => editor.getCheckLevels(file),
      watcher: watcher && {
        add: (directory) => editor.isWatching(directory) || watcher.add(directory),
        retainOnly: (keys) => watcher.retainOnly(keys),
      },
    });
    registerDocumentHandlers(connection, service);
    registerCommandHandlers(connection, service);
    registerTesterHandlers(connection, service);
    platform.registerHandlers?.(service);

    connection.onInitialized(async () => {
      await Promise.all([editor.forwardChanges(service), registerRobotsProviders(connection, options)]);
    });
    return { capabilities: getServerCapabilities(client, options.robotsSelector), serverInfo: { name: "robots-lens" } };
  });
  rawConnection.listen();
}
