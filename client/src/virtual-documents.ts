import { EventEmitter, type ExtensionContext, type Uri, workspace } from "vscode";

/**
 * Registers read-only documents under `scheme`, and returns a function that sets the text of one. A document without a
 * text, such as a restored tab, shows `placeholder`.
 */
export function registerVirtualDocuments(
  context: ExtensionContext,
  scheme: string,
  placeholder?: string,
): (uri: Uri, text: string) => void {
  const texts = new Map<string, string>();
  const changeEmitter = new EventEmitter<Uri>();
  context.subscriptions.push(
    changeEmitter,
    workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changeEmitter.event,
      provideTextDocumentContent: (uri) => texts.get(uri.toString()) ?? placeholder,
    }),
    workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
  );
  return (uri, text) => {
    texts.set(uri.toString(), text);
    changeEmitter.fire(uri);
  };
}
