import { TextDocument } from "vscode-languageserver-textdocument";
import type { Position, Range, TextEdit } from "vscode-languageserver-types";
import { limits } from "../../data/limits.ts";
import { hasHolePlaceholder } from "./holes.ts";
import { findComment, type Line, parseLine } from "./line.ts";
import { getUtf8Length, type Span } from "./text.ts";

/** As in `textDocument/didChange`: without a range, the text replaces everything. */
export interface DocumentChange {
  readonly range?: Range;
  readonly text: string;
}

/** The document that is served if the unresolved `condition` takes its other branch. */
export interface DocumentAlternative {
  readonly condition: string;
  readonly document: Document;
}

type LinePredicate = (line: Line) => unknown;

/** An immutable robots.txt. An edit returns a new document that shares the unchanged lines. */
export class Document {
  readonly lines: readonly Line[];
  /** Size in UTF-8. */
  readonly bytes: number;
  /** Defined only for the output of a template or generator. Only such text contains hole placeholders. */
  readonly alternatives: readonly DocumentAlternative[] | undefined;
  /** Text that exceeds a limit. It is kept so that later edits can be applied, but is not split into lines. */
  private readonly unparsed: string | undefined;
  /** Cache of `memoizeByDocument`. In a WeakMap, each keystroke's results would survive until a major GC. */
  readonly memo = new Map<unknown, unknown>();
  #holes: readonly number[] | undefined;
  readonly #id = Symbol();
  /** The lines that `applyChange` kept. A reference to the earlier document would keep every version in memory. */
  #keptLines: { readonly sourceId: symbol; readonly head: number; readonly tail: number } | undefined;
  /** For each predicate of `findLines`, 1 at the lines that are known to fail it. */
  private readonly rejectedLines = new Map<LinePredicate, Uint8Array>();

  private constructor(
    lines: readonly Line[],
    bytes: number,
    alternatives?: readonly DocumentAlternative[],
    unparsed?: string,
  ) {
    this.lines = lines;
    this.bytes = bytes;
    this.alternatives = alternatives;
    this.unparsed = unparsed;
  }

  /** Parses `text` literally, without recognising hole placeholders. */
  static parse(text: string): Document {
    return Document.fromText(text, undefined);
  }

  /** Parses the output of a template or generator, with its hole placeholders. Reuses lines from `shared`. */
  static parseRendered(text: string, shared?: SharedLines): Document {
    return Document.fromText(text, [], shared);
  }

  private static fromText(
    text: string,
    alternatives: readonly DocumentAlternative[] | undefined,
    shared?: SharedLines,
  ): Document {
    const bytes = getUtf8Length(text);
    const lines = bytes <= limits.fileBytes && parseLines(text, true, alternatives !== undefined, shared);
    return lines
      ? new Document(lines, bytes, alternatives)
      : new Document([OVER_LIMIT_LINE], bytes, alternatives, text);
  }

  static fromLines(lines: readonly Line[]): Document {
    return new Document(lines, countBytes(lines));
  }

  get isOverLimit(): boolean {
    return this.unparsed !== undefined;
  }

  get text(): string {
    return this.unparsed ?? this.lines.map((line) => line.text + line.eol).join("");
  }

  /** The line terminator for new lines. */
  get eol(): string {
    return this.lines[0]?.eol || "\n";
  }

  /** Numbers of the lines whose hole could change a verdict. */
  get holes(): readonly number[] {
    this.#holes ??= [...this.findLines(hasHole)];
    return this.#holes;
  }

  /**
   * Yields the numbers of the lines that satisfy `predicate`, which must be a constant and depend only on its line.
   * An edited document inherits the lines that failed it, since visiting them all takes milliseconds in a large file.
   */
  *findLines(predicate: LinePredicate): Generator<number> {
    const rejected = this.rejectedLines.get(predicate) ?? new Uint8Array(this.lines.length);
    this.rejectedLines.set(predicate, rejected);
    for (let line = rejected.indexOf(0); line >= 0; line = rejected.indexOf(0, line + 1)) {
      if (predicate(this.lines[line] as Line)) yield line;
      else rejected[line] = 1;
    }
  }

  /** Whether a hole may add lines, in which case even the grouping is unknown. */
  get mayHaveMoreLines(): boolean {
    return this.holes.some((lineNumber) => this.getLine(lineNumber).hole?.mayAddLines);
  }

  /** An expression that leaves some verdict undetermined, if there is one. */
  get unresolvedExpression(): string | undefined {
    return this.getLine(this.holes[0] ?? -1).hole?.expression ?? this.alternatives?.[0]?.condition;
  }

  withAlternatives(alternatives: readonly DocumentAlternative[]): Document {
    return new Document(this.lines, this.bytes, alternatives, this.unparsed);
  }

  /** Returns an empty line if `lineNumber` is out of range. */
  getLine(lineNumber: number): Line {
    return this.lines[lineNumber] ?? EMPTY_LINE;
  }

  /** Parses only the lines that the change touches. */
  applyChange({ range, text }: DocumentChange): Document {
    if (!range) return Document.fromText(text, this.alternatives);
    const [start, end] = [range.start, range.end].sort(comparePositions) as [Position, Position];
    const reparse = (): Document => {
      const changed = TextDocument.applyEdits(createTextDocument(this.text), [
        { range: { start, end }, newText: text },
      ]);
      return Document.fromText(changed, this.alternatives);
    };
    if (this.isOverLimit || this.bytes + getUtf8Length(text) > limits.fileBytes) return reparse();
    const from = this.clampPosition(start);
    const to = this.clampPosition(end);
    const last = this.getLine(to.line);
    // A CR that ends the previous line may now be followed by an LF, and form one CRLF with it.
    const previousLine = this.getLine(from.line - 1);
    const first = previousLine.eol === "\r" ? from.line - 1 : from.line;
    const head =
      (first < from.line ? previousLine.text + previousLine.eol : "") +
      this.getLine(from.line).text.slice(0, from.character);

    const changed = head + text + last.text.slice(to.character) + last.eol;
    const newLines = parseLines(changed, first === 0, this.alternatives !== undefined);
    if (!newLines) return reparse();
    if (last.eol) newLines.pop();
    const bytes = this.bytes - countBytes(this.lines.slice(first, to.line + 1)) + countBytes(newLines);
    // `toSpliced` copies the array once instead of twice, but its spread arguments must fit on the stack.
    const lines =
      newLines.length < 1000
        ? this.lines.toSpliced(first, to.line + 1 - first, ...newLines)
        : this.lines.slice(0, first).concat(newLines, this.lines.slice(to.line + 1));
    const edited = new Document(lines, bytes, this.alternatives);
    edited.#keptLines = { sourceId: this.#id, head: first, tail: this.lines.length - 1 - to.line };
    for (const [predicate, rejected] of this.rejectedLines) {
      const inherited = new Uint8Array(lines.length);
      inherited.set(rejected.subarray(0, first));
      inherited.set(rejected.subarray(to.line + 1), first + newLines.length);
      edited.rejectedLines.set(predicate, inherited);
    }
    return edited;
  }

  /** Counts the lines in the common prefix (`head`) and the common suffix (`tail`) of this document and `before`. */
  countCommonLines(before: Document, isSame = isIdenticalLine): { head: number; tail: number } {
    const kept = this.#keptLines?.sourceId === before.#id ? this.#keptLines : { head: 0, tail: 0 };
    const maxLineCount = Math.min(before.lines.length, this.lines.length);
    let { head } = kept;
    while (head < maxLineCount && isSame(before.getLine(head), this.getLine(head))) head++;
    let tail = Math.min(kept.tail, maxLineCount - head);
    while (head + tail < maxLineCount && isSame(before.lines.at(-1 - tail) as Line, this.lines.at(-1 - tail) as Line))
      tail++;
    return { head, tail };
  }

  /** Applies non-overlapping `edits` that all refer to this document. Lines outside their combined range are shared. */
  applyEdits(edits: readonly TextEdit[]): Document {
    if (edits.length === 0) return this;
    const first = edits.reduce((line, { range }) => Math.min(line, range.start.line), this.lines.length - 1);
    const last = edits.reduce((line, { range }) => Math.max(line, range.end.line), first);
    const toRelativePosition = ({ line, character }: Position): Position => ({ line: line - first, character });
    const text = TextDocument.applyEdits(
      createTextDocument(this.unparsed ?? Document.fromLines(this.lines.slice(first, last + 1)).text),
      edits.map(({ range, newText }) => ({
        range: { start: toRelativePosition(range.start), end: toRelativePosition(range.end) },
        newText,
      })),
    );
    const range = { start: { line: first, character: 0 }, end: { line: last + 1, character: 0 } };
    return this.applyChange(this.isOverLimit ? { text } : { range, text });
  }

  private clampPosition({ line, character }: Position): Position {
    if (line < 0) return { line: 0, character: 0 };
    if (line < this.lines.length) return { line, character: Math.max(0, character) };
    return { line: this.lines.length - 1, character: Number.MAX_SAFE_INTEGER };
  }
}

/** Ignores line endings: pressing Enter at the end of the file adds one to the last line without changing its text. */
export const hasSameText = (a: Line, b: Line): boolean => a.text === b.text;
const isIdenticalLine = (a: Line, b: Line): boolean => hasSameText(a, b) && a.eol === b.eol;
const hasHole = (line: Line): boolean => line.hole !== undefined;
export const isTemplateLine = (line: Line): boolean => line.isTemplate;

const EMPTY_LINE = parseLine("");
/** Replaces all the lines of a text that exceeds a limit, so that every verdict is undetermined. */
const OVER_LIMIT_LINE: Line = { ...parseLine(""), hole: { expression: "a file that is too large", mayAddLines: true } };
/** Equal lines up to this length share one object. Otherwise megabytes of short lines would need gigabytes. */
const MAX_INTERNED_LINE_LENGTH = 16;
/** Within the size limit, only a file of short, distinct lines can reach this count. */
export const MAX_DISTINCT_LINE_COUNT = 600_000;

/** Parsed lines that another document may reuse, keyed by their text. */
export type SharedLines = ReadonlyMap<string, Line>;

export function getSharedLines({ lines }: Document): SharedLines {
  const shared = new Map<string, Line>();
  for (const line of lines.slice(1)) if (!hasHolePlaceholder(line.text)) shared.set(line.text, line);
  return shared;
}

/** Returns undefined if `text` has more than `MAX_DISTINCT_LINE_COUNT` distinct lines. */
function parseLines(text: string, isStart: boolean, isRendered: boolean, shared?: SharedLines): Line[] | undefined {
  const lines: Line[] = [];
  const internedLines = new Map<string, Line>();
  const lineEnd = /\r\n?|\n|$/g;
  for (let start = 0, eol = "\n", parsedCount = 0; eol; start = lineEnd.lastIndex) {
    const match = lineEnd.exec(text) as RegExpExecArray;
    eol = match[0];
    const content = text.slice(start, match.index);
    const key = start > 0 && content.length <= MAX_INTERNED_LINE_LENGTH ? content + eol : undefined;
    let line = (key && internedLines.get(key)) || (start > 0 ? shared?.get(content) : undefined);
    if (line?.eol !== eol) {
      if (++parsedCount > MAX_DISTINCT_LINE_COUNT) return undefined;
      line = parseLine(content, eol, isStart && start === 0, isRendered);
      if (key) internedLines.set(key, line);
    }
    lines.push(line);
  }
  return lines;
}

const countBytes = (lines: readonly Line[]): number => lines.reduce((sum, line) => sum + line.bytes, 0);

/** Wraps `text` in a `TextDocument`, which converts between offsets and positions. */
export const createTextDocument = (text: string): TextDocument => TextDocument.create("", "", 0, text);

export const comparePositions = (a: Position, b: Position): number => a.line - b.line || a.character - b.character;

export const toLineRange = (line: number, { start, end }: Span): Range => ({
  start: { line, character: start },
  end: { line, character: end },
});

/** Returns the range of the line's content, or of its comment if it has no content. */
export function getContentRange(document: Document, lineNumber: number): Range {
  const line = document.getLine(lineNumber);
  return toLineRange(lineNumber, line.content.text ? line.content : (findComment(line) ?? line.content));
}

/** Caches the result of `compute` for the lifetime of the document. */
export function memoizeByDocument<T>(compute: (document: Document) => T): (document: Document) => T {
  return (document) => {
    if (!document.memo.has(compute)) document.memo.set(compute, compute(document));
    return document.memo.get(compute) as T;
  };
}

/** Finds the line that contains the first byte past `limit`. `kept` is the number of its bytes within `limit`. */
export function findLineAtByte(document: Document, limit: number): { line: number; kept: number } | undefined {
  if (document.bytes <= limit) return undefined;
  let keptBytes = limit;
  const line = document.lines.findIndex(({ bytes }) => {
    if (bytes > keptBytes) return true;
    keptBytes -= bytes;
    return false;
  });
  return line < 0 ? undefined : { line, kept: keptBytes };
}
