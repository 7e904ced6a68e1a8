import type { ExtensionContext, WebviewPanelSerializer } from "vscode";
import { registerAiPolicyCommand } from "./ai-policy.ts";
import { registerChangesStatusBar } from "./changes/status.ts";
import { registerCheckDocs } from "./check-docs.ts";
import { createRobots } from "./init/create-robots.ts";
import { CREATE_ROBOTS } from "./init/offer.ts";
import { pinSections } from "./init/pin-sections.ts";
import { registerNotifyingCommand } from "./notify.ts";
import { registerPreview } from "./preview.ts";
import { type LanguageClientFactory, ServerConnection } from "./server.ts";
import { registerTesterCommand } from "./tester/register.ts";

export interface ClientFeatures {
  readonly server: ServerConnection;
  readonly testerSerializer: WebviewPanelSerializer;
}

/** Registers the features common to desktop and web. */
export function registerSharedFeatures(context: ExtensionContext, createClient: LanguageClientFactory): ClientFeatures {
  const server = new ServerConnection(context, createClient);
  registerCheckDocs(context);
  registerPreview(context, server);
  registerChangesStatusBar(context, server);
  registerAiPolicyCommand(context, server);
  context.subscriptions.push(
    registerNotifyingCommand("robotsLens.init", () => pinSections(server)),
    registerNotifyingCommand(CREATE_ROBOTS, () => createRobots(server)),
  );
  return { server, testerSerializer: registerTesterCommand(context, server) };
}
