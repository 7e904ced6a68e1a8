import type {
  CodeAction,
  CompletionList,
  Diagnostic,
  Hover,
  InlayHint,
  Position,
  Range,
} from "vscode-languageserver-types";
import type { URI } from "vscode-uri";
import type { DocumentChange } from "../robots/syntax/document.ts";

/** The interface that the service requires from its host. */
export interface EditorHost {
  /** The optional features that the client supports. */
  readonly capabilities: { readonly hasCommands: boolean; readonly hasSnippets: boolean };
  publishDiagnostics(uri: string, diagnostics: Diagnostic[], version?: number): void;
  /** The site or the settings of an open robots.txt have changed. */
  onContextChange(uri: string): void;
  /** A generator serves strings from `file`. Called once for each file. */
  onImportFound?(file: URI): void;
  /** Returns the URL of a check's documentation. */
  getDocLink(code: string): string | undefined;
}

/** A robots source, a file that one imports, or an HTML page that is open in the editor. It publishes its own diagnostics. */
export interface OpenFile {
  /** A `TextDocument` that the file was given has the changes already. */
  applyChanges(changes: readonly DocumentChange[], version: number): void;
  /** Sets the diagnostics that site checks report in this file. */
  setSiteDiagnostics(diagnostics: Diagnostic[]): void;
  close(): void;
  getHover(position: Position): Hover | undefined | Promise<Hover | undefined>;
  getCompletions(position: Position): CompletionList | Promise<CompletionList>;
  getInlayHints?(range: Range, isCancelled: () => boolean): Promise<InlayHint[] | undefined>;
  getCodeActions(range: Range, only?: readonly string[]): Promise<CodeAction[]>;
}
