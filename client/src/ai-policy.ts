import {
  commands,
  type ExtensionContext,
  type QuickPickItem,
  QuickPickItemKind,
  type Range,
  TabInputTextDiff,
  type TextDocument,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { type AiPurpose, aiPurposeInfo } from "../../server/src/data/ai-purposes.ts";
import type { PurposeState } from "../../server/src/features/ai-policy/state.ts";
import { aiPolicyRequests } from "../../server/src/lsp/messages/commands.ts";
import type { PolicyProposal } from "../../server/src/service/ai-policy.ts";
import { resolveRobotsDocument } from "./documents.ts";
import { escapeUiText, registerNotifyingCommand, showNotification } from "./notify.ts";
import type { ServerConnection } from "./server.ts";
import { registerVirtualDocuments } from "./virtual-documents.ts";

/** Command arguments that a keybinding can pass to skip the prompts. */
interface SetAiPolicyArguments {
  readonly purposes?: readonly AiPurpose[];
  /** `true` applies the edit without a preview; `false` only shows the preview. */
  readonly apply?: boolean;
}

const SCHEME = "robots-lens-policy";

export function registerAiPolicyCommand(context: ExtensionContext, server: ServerConnection): void {
  const setPreviewText = registerVirtualDocuments(context, SCHEME);
  let previewCount = 0;

  async function showPreview(document: TextDocument, range: Range, newText: string): Promise<Uri> {
    const text = document.getText();
    const preview = Uri.from({ scheme: SCHEME, path: `/${++previewCount}/robots.txt` });
    setPreviewText(
      preview,
      text.slice(0, document.offsetAt(range.start)) + newText + text.slice(document.offsetAt(range.end)),
    );
    await commands.executeCommand("vscode.diff", document.uri, preview, "robots.txt ↔ AI crawler policy");
    return preview;
  }

  async function setAiPolicy(args?: SetAiPolicyArguments): Promise<PolicyProposal | undefined> {
    const { purposes, apply } = args ?? {};
    const document = await resolveRobotsDocument();
    if (!document) return undefined;
    const client = await server.start();
    const textDocument = { uri: client.code2ProtocolConverter.asUri(document.uri) };
    const selectedPurposes =
      purposes ?? (await pickPurposes(await client.sendRequest(aiPolicyRequests.current, textDocument)));
    if (!selectedPurposes) return undefined;
    const proposal = await client.sendRequest(aiPolicyRequests.propose, { textDocument, purposes: selectedPurposes });
    if (!proposal) throw new Error(STALE_DOCUMENT_MESSAGE);
    const { edit, summary, caveats } = proposal;
    const message = [summary, ...caveats].join(" ");
    if (!edit) {
      void showNotification(caveats.length > 0 ? "warning" : "information", message);
      return proposal;
    }

    const range = client.protocol2CodeConverter.asRange(edit.range);
    if (!apply) {
      const preview = await showPreview(document, range, edit.newText);
      if (apply === false) return proposal;
      const isAccepted = await confirmProposal(proposal);
      await closePreview(preview, document);
      if (!isAccepted) return undefined;
    }
    const change = new WorkspaceEdit();
    change.replace(document.uri, range, edit.newText);
    // The server verified the edit only against the document version in `proposal`.
    if (document.version !== proposal.version) throw new Error(STALE_DOCUMENT_MESSAGE);
    if (!(await workspace.applyEdit(change))) throw new Error("The policy is not applied: the file is read-only.");
    if (apply && caveats.length > 0) void showNotification("warning", message);
    return proposal;
  }

  context.subscriptions.push(registerNotifyingCommand("robotsLens.setAiPolicy", setAiPolicy));
}

const STALE_DOCUMENT_MESSAGE = "The policy is not applied: the file has changed meanwhile. Run the command again.";

async function pickPurposes(states: readonly PurposeState[]): Promise<AiPurpose[] | undefined> {
  const items = states.map(({ purpose, blocked, total }) => ({
    purpose,
    label: `Block ${aiPurposeInfo[purpose].title}`,
    description: `${blocked} of ${total} blocked`,
    detail: aiPurposeInfo[purpose].effect,
    picked: blocked > total / 2,
  }));
  const options = { title: "AI Crawler Policy", placeHolder: "Tick what to block", canPickMany: true } as const;
  return (await window.showQuickPick(items, options))?.map(({ purpose }) => purpose);
}

/** Wraps text at 70 characters, because a quick pick truncates a row at about 80. */
const WRAPPED_ROW_PATTERN = /\S.{0,69}(?=\s|$)|\S{70}/g;

const createWrappedItems = (icon: string, text: string): QuickPickItem[] =>
  (text.match(WRAPPED_ROW_PATTERN) ?? []).map((row, index) => ({
    label: `$(${index === 0 ? icon : "blank"}) ${escapeUiText(row)}`,
  }));

/** Asks for confirmation in a quick pick that stays open while the user scrolls through the diff. */
function confirmProposal({ summary, caveats }: PolicyProposal): Promise<boolean> {
  const [apply, cancel] = [{ label: "Apply" }, { label: "Cancel" }];
  const picker = window.createQuickPick();
  picker.title = "Apply this AI crawler policy?";
  picker.ignoreFocusOut = true;
  picker.items = [
    apply,
    cancel,
    { label: "", kind: QuickPickItemKind.Separator },
    ...createWrappedItems("info", summary),
    ...caveats.flatMap((caveat) => createWrappedItems("warning", caveat)),
  ];
  picker.show();
  return new Promise<boolean>((resolve) => {
    picker.onDidHide(() => resolve(false));
    picker.onDidAccept(() => {
      const [picked] = picker.selectedItems;
      if (picked === apply || picked === cancel) resolve(picked === apply);
    });
  }).finally(() => picker.dispose());
}

/** Shows `document` before closing the diff: closing its last editor would prompt the user to save it. */
async function closePreview(preview: Uri, document: TextDocument): Promise<void> {
  await window.showTextDocument(document, { preview: false });
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof TabInputTextDiff && input.modified.toString() === preview.toString()),
  );
}
