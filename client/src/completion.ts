import {
  type CompletionItem,
  CompletionItemKind,
  CompletionList,
  commands,
  Disposable,
  EventEmitter,
  type Position,
  Range,
  SnippetString,
  type TextDocument,
  type TextDocumentChangeEvent,
  TextDocumentSaveReason,
  TextEditorSelectionChangeKind,
  window,
  workspace,
} from "vscode";
import type { Middleware } from "vscode-languageclient";
import { isRobotsDocument } from "./documents.ts";

/** A completion list triggered here would stay open after a following space, and Enter would then delete that space. */
const EMPTY_VALUE_PREFIX = /(?::|(?<![:,]) )$/;
/** While these are typed, VS Code keeps a complete list open and filters it. */
const NAME_CHARACTERS = /^[\w-]+$/;
/** A `filterText` that no typed prefix matches. An empty `filterText` would fall back to the label. */
const MATCHES_NOTHING = " ";
/** Read by the manifest's keybindings: "partial" if the list has a `bestMatch`, "open" for another list, else unset. */
const CONTEXT_KEY = "robotsLens.completionList";

interface ListState {
  readonly document: TextDocument;
  readonly version: number;
  readonly position: Position;
  readonly lineText: string;
  /** Whether VS Code filters this list as the user types, instead of requesting a new one. */
  readonly isFilteredByEditor: boolean;
  /** The item that Tab accepts, if the first item only repeats a partly typed value. */
  readonly bestMatch: CompletionItem | undefined;
}

/**
 * Adapts the server's completion lists to VS Code, and tracks whether one is open. VS Code has no event for that, so a
 * list counts as open from its response until an edit, a cursor move, a save or Escape.
 */
export class CompletionListTracker {
  #lastList: ListState | undefined;
  #openDocument: TextDocument | undefined;
  readonly #changeEmitter = new EventEmitter<TextDocument>();

  /** Fires when a list opens or closes in a robots source. */
  readonly onDidChange = this.#changeEmitter.event;

  isOpen(document: TextDocument): boolean {
    return document === this.#openDocument;
  }

  register(): Disposable {
    return Disposable.from(
      this.#changeEmitter,
      commands.registerCommand("robotsLens.closeCompletionList", () => this.setList(undefined)),
      commands.registerCommand("robotsLens.acceptBestMatch", () => this.acceptBestMatch()),
      workspace.onDidChangeTextDocument((event) => this.handleEdit(event)),
      // Saving leaves the list on screen, but the user has finished and must see the file's problems.
      workspace.onWillSaveTextDocument(({ document, reason }) => {
        if (reason === TextDocumentSaveReason.Manual && this.isOpen(document)) this.setOpenDocument(undefined);
      }),
      window.onDidChangeActiveTextEditor(() => this.setList(undefined)),
      window.onDidChangeTextEditorSelection(({ textEditor: { document, selection }, kind }) => {
        const list = this.#lastList;
        if (document !== list?.document) return;
        const hasMoved = document.version === list.version && !selection.active.isEqual(list.position);
        if (hasMoved || kind === TextEditorSelectionChangeKind.Mouse) this.setList(undefined);
      }),
    );
  }

  readonly provideCompletionItem: Middleware["provideCompletionItem"] = async (
    document,
    position,
    context,
    token,
    next,
  ) => {
    if (!isRobotsDocument(document)) return next(document, position, context, token);
    const { version } = document;
    const lineText = document.lineAt(position).text;
    const linePrefix = lineText.slice(0, position.character);
    const isSuppressed = context.triggerCharacter && EMPTY_VALUE_PREFIX.test(linePrefix);
    const list = isSuppressed ? [] : await next(document, position, context, token);
    const isFilteredByEditor = list instanceof CompletionList && !list.isIncomplete;
    const cursor =
      document.version === version
        ? position
        : isFilteredByEditor && findCursorAfterTyping(document, position, lineText);
    // After an edit during the request, VS Code displays only a list that it can filter by the typed characters.
    if (!cursor || token.isCancellationRequested) return list;
    const editor = window.activeTextEditor;
    if (!(list instanceof CompletionList && list.items[0]?.range instanceof Range)) {
      this.setList(undefined);
      return list;
    }
    const [firstItem, secondItem] = list.items;
    const typedPrefix = linePrefix.slice(list.items[0].range.start.character);
    const isPartial = firstItem.kind === CompletionItemKind.Text && typedPrefix.trim() !== "";
    const bestMatch = isPartial ? secondItem : undefined;
    if (bestMatch && typeof firstItem.label === "string")
      firstItem.label = { label: firstItem.label, description: "Tab completes" };
    // Other extensions can request a list that is never displayed.
    if (editor?.document === document && new Range(position, cursor).contains(editor.selection.active)) {
      this.setList({ document, version: document.version, position: cursor, lineText, isFilteredByEditor, bestMatch });
    }
    return list.isIncomplete ? restrictToPrefix(list, typedPrefix) : list;
  };

  private setList(list: ListState | undefined): void {
    if (!list && !this.#lastList) return;
    this.#lastList = list;
    void commands.executeCommand("setContext", CONTEXT_KEY, list && (list.bestMatch ? "partial" : "open"));
    this.setOpenDocument(list?.document);
  }

  private setOpenDocument(document: TextDocument | undefined): void {
    const previousDocument = this.#openDocument;
    if (document === previousDocument) return;
    this.#openDocument = document;
    for (const changedDocument of [previousDocument, document])
      if (changedDocument) this.#changeEmitter.fire(changedDocument);
  }

  /** Keeps the context key, because VS Code displays the old list until it has the next response. */
  private handleEdit({ document, contentChanges: [change] }: TextDocumentChangeEvent): void {
    if (!change || !this.#lastList || !this.isOpen(document)) return;
    if (this.#lastList.isFilteredByEditor && change.text.length === 1 && NAME_CHARACTERS.test(change.text))
      this.#lastList = { ...this.#lastList, version: document.version, position: change.range.start.translate(0, 1) };
    else this.setOpenDocument(undefined);
  }

  /**
   * Runs after Tab has accepted the focused item, where a keybinding cannot tell which item that is: in code, in
   * mid-line, and after Ctrl+Space. If the line is unchanged, it was the typed text.
   */
  private async acceptBestMatch(): Promise<void> {
    const editor = window.activeTextEditor;
    const { document, position, lineText, bestMatch } = this.#lastList ?? {};
    if (!editor || editor.document !== document || !position || document.lineAt(position).text !== lineText) return;
    if (!bestMatch?.insertText || !(bestMatch.range instanceof Range)) return;
    const { insertText, range, command } = bestMatch;
    const snippet = typeof insertText === "string" ? new SnippetString().appendText(insertText) : insertText;
    if ((await editor.insertSnippet(snippet, range)) && command)
      await commands.executeCommand(command.command, { auto: true });
  }
}

/** Returns the cursor's position if the line was `oldLineText`, and only `NAME_CHARACTERS` were typed at `position`. */
function findCursorAfterTyping(document: TextDocument, position: Position, oldLineText: string): Position | undefined {
  if (position.line >= document.lineCount) return undefined;
  const { text } = document.lineAt(position.line);
  const [start, end] = [position.character, position.character + text.length - oldLineText.length];
  const isTyping =
    NAME_CHARACTERS.test(text.slice(start, end)) && text.slice(0, start) + text.slice(end) === oldLineText;
  return isTyping ? position.with({ character: end }) : undefined;
}

/**
 * The server computes each value list for one prefix, with a first item that is safe to accept. VS Code keeps a list
 * open during typing and may filter it without a new request, so Enter could accept an item that the user did not
 * select. The returned list matches only `typedPrefix`. A list for an empty value whose first item would insert text
 * also closes at the first keystroke, instead of waiting for the next response.
 */
function restrictToPrefix({ items }: CompletionList, typedPrefix: string): CompletionList {
  for (const item of items) item.filterText = typedPrefix || MATCHES_NOTHING;
  return new CompletionList(items, items[0]?.preselect === true || typedPrefix !== "");
}
