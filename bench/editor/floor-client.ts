import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

export function activate(context: ExtensionContext): void {
  const server = { module: context.asAbsolutePath("server.js"), transport: TransportKind.ipc };
  void new LanguageClient("floor", server, { documentSelector: [{ language: "floor" }] }).start();
}
