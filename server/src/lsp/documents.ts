import {
  CodeActionKind,
  CodeActionTriggerKind,
  type Connection,
  type TextDocumentIdentifier,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import type { OpenRobots } from "../service/open-robots.ts";
import type { LanguageService } from "../service/service.ts";
import { completionListNotification } from "./messages/client.ts";

/** Synchronises the service's documents with the editor, and handles the standard requests on them. */
export function registerDocumentHandlers(connection: Connection, service: LanguageService): void {
  connection.onDidOpenTextDocument(({ textDocument }) => service.openDocument(textDocument));
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) =>
    service.changeDocument(uri, version, contentChanges),
  );
  connection.onDidSaveTextDocument(({ textDocument }) => service.notifyFilesChanged([URI.parse(textDocument.uri)]));
  connection.onDidCloseTextDocument(({ textDocument }) => service.closeDocument(textDocument.uri));

  connection.onHover(({ textDocument, position }) => service.findFile(textDocument.uri)?.getHover(position));
  connection.onCompletion(({ textDocument: { uri }, position, context }) => {
    // A quotation mark opens a value in HTML and in code, but not in a robots.txt.
    const isQuote = /["'`]/.test(context?.triggerCharacter ?? "");
    return isQuote && service.findRobots(uri)?.source.kind === "plain"
      ? undefined
      : service.findFile(uri)?.getCompletions(position);
  });
  connection.onNotification(completionListNotification, ({ uri, isOpen }) =>
    service.findRobots(uri)?.setCompletionListOpen(isOpen),
  );
  connection.onCodeAction(async ({ textDocument: { uri }, range, context }) => {
    const actions = await service.findFile(uri)?.getCodeActions(range, context?.only ?? undefined);
    if (context?.only?.includes(CodeActionKind.QuickFix) === false) return actions;
    const isAutomatic = context?.triggerKind === CodeActionTriggerKind.Automatic;
    const acknowledgements = await service.changes.getCodeActions(uri, range, isAutomatic);
    return acknowledgements.length > 0 ? [...(actions ?? []), ...acknowledgements] : actions;
  });
  connection.languages.inlayHint.on(({ textDocument, range }, token) =>
    service.findFile(textDocument.uri)?.getInlayHints?.(range, () => token.isCancellationRequested),
  );

  const findRobots = ({ textDocument }: { textDocument: TextDocumentIdentifier }): OpenRobots | undefined =>
    service.findRobots(textDocument.uri);
  connection.onDocumentFormatting((params) => findRobots(params)?.getFormattingEdits());
  connection.onDocumentSymbol((params) => findRobots(params)?.getDocumentSymbols());
  connection.onFoldingRanges((params) => findRobots(params)?.getFoldingRanges());
  connection.onDocumentLinks((params) => findRobots(params)?.getDocumentLinks());
  connection.onDocumentHighlight((params) => findRobots(params)?.getHighlights(params.position));
  connection.onCodeLens((params) => findRobots(params)?.getCodeLenses());
}
