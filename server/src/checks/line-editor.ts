import type { TextEdit } from "vscode-languageserver-types";
import { allow, type Field } from "../data/fields.ts";
import { findGroupAtLine, getGrouping, type Rule } from "../robots/matching/groups.ts";
import { google } from "../robots/matching/readings.ts";
import { type Document, toLineRange } from "../robots/syntax/document.ts";
import { findComment, findIgnoredCodes, isBlankLine, type Line } from "../robots/syntax/line.ts";
import { formatFieldName } from "../robots/syntax/spelling.ts";
import { BOM, type Span } from "../robots/syntax/text.ts";
import { quoteText } from "../util/text-format.ts";
import type { Fix } from "./fix.ts";

/** Limits a fix that copies rules into many groups. */
export const MAX_COPIED_LINE_COUNT = 10_000;

/** Marks the comment that starts a file as a header. */
const FILE_HEADER = /robots\.txt|www\.|https?:|copyright|©/i;

/** Builds edits to one line that preserve its comment, the line endings and the byte order mark. */
export class LineEditor {
  readonly document: Document;
  readonly lineIndex: number;
  readonly line: Line;

  constructor(document: Document, lineIndex: number) {
    this.document = document;
    this.lineIndex = lineIndex;
    this.line = document.getLine(lineIndex);
  }

  forLine(lineIndex: number): LineEditor {
    return new LineEditor(this.document, lineIndex);
  }

  /** Formats a `field: value` line, with the field name in the letter case that the file uses. */
  formatLine(field: Field, value: string): string {
    return `${formatFieldName(this.document, field)}:${value && ` ${value}`}`;
  }

  /** Converts `\n` in `text` to the file's line ending. */
  replace(span: Span, text: string): TextEdit {
    return {
      range: toLineRange(this.lineIndex, span),
      newText: text.replaceAll("\n", this.line.eol || this.document.eol),
    };
  }

  insert(offset: number, text: string): TextEdit {
    return this.replace({ start: offset, end: offset }, text);
  }

  insertAbove(lines: readonly string[]): TextEdit {
    return this.insert(this.startOffset, `${lines.join("\n")}\n`);
  }

  insertBelow(lines: readonly string[]): TextEdit {
    return this.insert(this.line.text.length, `\n${lines.join("\n")}`);
  }

  /** A fix that replaces the line's value. Each value after the first gets a new line. */
  changeValue(...values: string[]): Fix {
    const { text, content, value = content } = this.line;
    const [first = "", ...others] = values;
    const prefix = text.slice(this.startOffset, value.start);
    const title = `Change to ${values.map(quoteText).join(" and ")}`;
    const added = others.length > 0 ? [this.insertBelow(others.map((other) => prefix + other))] : [];
    return { title, edits: [this.replace(value, first), ...added] };
  }

  /** Like `changeValue`, but marked as a `repair`. Use it when the intended values are unambiguous. */
  repairValue(...values: string[]): Fix {
    return { ...this.changeValue(...values), kind: "repair" };
  }

  /** Keeps the line's comment unless `withComment` is true. */
  remove(withComment = false): TextEdit {
    const { text, eol, content, commentStart } = this.line;
    if (commentStart >= 0 && !withComment) return this.replace({ start: content.start, end: commentStart }, "");
    const start = { line: this.lineIndex, character: this.startOffset };
    const end = eol ? { line: this.lineIndex + 1, character: 0 } : { line: this.lineIndex, character: text.length };
    return { range: { start, end }, newText: "" };
  }

  /** Clears the value of a group's only rule instead of removing it, or the group would merge into the next. */
  removeRule(withComment = false): TextEdit {
    return this.removeRules([this.lineIndex], withComment)[0] as TextEdit;
  }

  /** If `lines` includes all rules of a group, the value of the last is cleared instead. */
  removeRules(lines: readonly number[], withComments = false): TextEdit[] {
    const grouping = getGrouping(this.document, google);
    const removed = new Set(lines);
    return lines.map((line) => {
      const { ruleLines = [] } = findGroupAtLine(grouping, line) ?? {};
      const isLastRemaining = line === ruleLines.at(-1) && ruleLines.every((other) => removed.has(other));
      return isLastRemaining ? this.forLine(line).clearValue(withComments) : this.forLine(line).remove(withComments);
    });
  }

  /** The text of the rules on `lines`, each preceded by its comment lines. */
  copyRules(lines: readonly number[]): string[] {
    return lines
      .flatMap((line) => [...this.forLine(line).getCommentLines(), line])
      .map((line) => this.document.getLine(line).text.replace(BOM, ""));
  }

  /** Removes what `copyRules` returns, and a blank line above it that would no longer separate anything. */
  cutRules(lines: readonly number[]): TextEdit[] {
    const otherLines = lines.flatMap((line) => this.forLine(line).getCommentLines());
    const above = Math.min(otherLines[0] ?? Infinity, lines[0] as number) - 1;
    const surroundingLines = [above, (lines.at(-1) as number) + 1].map((line) => this.document.getLine(line));
    if (above >= 0 && surroundingLines.every(isBlankLine)) otherLines.push(above);
    return [...otherLines.map((line) => this.forLine(line).remove(true)), ...this.removeRules(lines, true)];
  }

  /** The comment lines directly above this line, unless they are the file's header. */
  getCommentLines(): number[] {
    const lines: number[] = [];
    for (let index = this.lineIndex - 1; index >= 0; index--) {
      const line = this.document.getLine(index);
      if (line.content.text || !findComment(line)) return lines.reverse();
      lines.push(index);
    }
    const isHeader = lines.some((index) => FILE_HEADER.test(this.document.getLine(index).text));
    return lines.reverse().filter((index) => !isHeader || findIgnoredCodes(this.document.getLine(index)));
  }

  /**
   * Inserts an Allow for each of `paths` below this line, padded with `*` if it is too short to win against the rule.
   */
  insertAllowRules({ pattern }: Rule, paths: readonly string[]): TextEdit {
    return this.insertBelow(paths.map((path) => this.formatLine(allow, path.padEnd(pattern.text.length, "*"))));
  }

  private clearValue(withComment: boolean): TextEdit {
    const { text, content, name = content } = this.line;
    return this.replace({ start: name.end, end: withComment ? text.length : content.end }, ":");
  }

  private get startOffset(): number {
    return this.lineIndex === 0 && this.line.text.startsWith(BOM) ? 1 : 0;
  }
}
