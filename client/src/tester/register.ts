import {
  commands,
  type ExtensionContext,
  Uri,
  ViewColumn,
  type WebviewPanel,
  type WebviewPanelSerializer,
  window,
} from "vscode";
import { resolveRobotsDocument } from "../documents.ts";
import type { ServerConnection } from "../server.ts";
import { type TesterFocus, TesterPanel } from "./panel.ts";
import { type TesterState, VIEW_TYPE } from "./protocol.ts";

/** Returns the serializer that restores a tester after a window reload. */
export function registerTesterCommand(context: ExtensionContext, server: ServerConnection): WebviewPanelSerializer {
  const panels = new Set<TesterPanel>();

  /** There is one tester per file: `createView` is called only if `state.uri` has none yet. */
  async function getOrCreatePanel(state: TesterState, createView: () => WebviewPanel): Promise<TesterPanel> {
    const client = await server.start();
    const panel =
      [...panels].find((candidate) => candidate.isTesting(Uri.parse(state.uri))) ??
      new TesterPanel(createView(), state, { context, server, client }, (closed) => panels.delete(closed));
    panels.add(panel);
    return panel;
  }

  async function openTester(argument?: Uri | (TesterFocus & Pick<TesterState, "uri" | "origin">)): Promise<void> {
    const { uri, origin, ...focus } = argument instanceof Uri ? { uri: argument } : (argument ?? {});
    const document = await resolveRobotsDocument(uri);
    if (!document) return;
    const query = { typed: "", agents: [], filter: "", onlyBlocked: false };
    const panel = await getOrCreatePanel({ id: crypto.randomUUID(), uri: document.uri.toString(), origin, query }, () =>
      window.createWebviewPanel(VIEW_TYPE, "Test URLs", ViewColumn.Beside, { retainContextWhenHidden: true }),
    );
    await panel.show(focus);
  }

  async function deserializeWebviewPanel(view: WebviewPanel, state: TesterState | undefined): Promise<void> {
    const panel = state && (await getOrCreatePanel(state, () => view));
    if (panel?.view !== view) view.dispose();
  }

  context.subscriptions.push(commands.registerCommand("robotsLens.openTester", openTester));
  return { deserializeWebviewPanel };
}
