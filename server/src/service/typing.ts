import { allChecks } from "../checks/registry.ts";
import { checkLines } from "../checks/runner.ts";
import { crawlers } from "../data/crawlers.ts";
import { type Field, fields, isRuleField, userAgent } from "../data/fields.ts";
import { MAX_TYPED_LINE_LENGTH } from "../data/typing.ts";
import { isBeforeOtherField, isSnippetQuery } from "../features/completion/fields.ts";
import { Document, hasSameText } from "../robots/syntax/document.ts";
import { type Line, parseLine } from "../robots/syntax/line.ts";
import type { DocumentContext } from "../site/document-context.ts";

/** An edit that is consistent with typing. */
export interface Keystroke {
  /** The line that is being typed, in the new document. */
  readonly line: number;
  /** The columns at which the cursor may be. Next to repeated characters, the two texts do not determine it. */
  readonly columns: readonly number[];
  /** The nearest non-blank line at or above the edit, in the old document (`from`) and in the new one (`to`). */
  readonly from: number;
  readonly to: number;
}

/** A keystroke changes one line, or adds or removes lines that have no value yet. */
export function classifyEdit(before: Document, after: Document, previous?: Keystroke): Keystroke | "none" | "other" {
  const { head, tail } = after.countCommonLines(before, hasSameText);
  const getChangedLines = ({ lines }: Document): Line[] => lines.slice(head, lines.length - tail);
  const [oldLines, newLines] = [getChangedLines(before), getChangedLines(after)];
  if (oldLines.length + newLines.length === 0) return "none";
  const line = head + newLines.length - 1;
  const { text } = after.getLine(line);
  const columns =
    oldLines.length === 1 && newLines.length === 1
      ? findCursorColumns(before.getLine(line).text, text, previous?.line === line)
      : oldLines.every(hasNoValue) && newLines.every(hasNoValue) && [text.length];
  if (!columns) return "other";
  return {
    line,
    columns,
    from: findLastNonBlankLine(before, head + oldLines.length - 1),
    to: findLastNonBlankLine(after, line),
  };
}

const hasNoValue = ({ text, value }: Line): boolean => !text.trim() || value?.text === "";

/**
 * Returns where the cursor may be after the edit, or undefined if the edit is not typing. In mid-line, typing starts
 * with one character, which may replace a selection. Pasting, or deleting one character, is a finished correction.
 */
function findCursorColumns(oldText: string, newText: string, isTypingLine: boolean): number[] | undefined {
  const commonLength = Math.min(oldText.length, newText.length);
  let prefixLength = 0;
  while (prefixLength < commonLength && oldText[prefixLength] === newText[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (suffixLength < commonLength && oldText.at(-1 - suffixLength) === newText.at(-1 - suffixLength)) suffixLength++;
  const minSuffixLength = Math.min(suffixLength, commonLength - prefixLength);
  const lastColumn = newText.length - minSuffixLength;
  if (/^\s*(?:#|$)/.test(newText.slice(lastColumn))) return [newText.length];
  const insertedLength = lastColumn - prefixLength;
  const isFirstKey = insertedLength === 1 || (insertedLength === 0 && oldText.length - newText.length > 1);
  if (!isTypingLine && !isFirstKey) return undefined;
  return [...new Set([lastColumn, newText.length - suffixLength])];
}

function findLastNonBlankLine(document: Document, start: number): number {
  let line = start;
  while (line >= 0 && !document.getLine(line).text.trim()) line--;
  return line;
}

/** Whether more typing at the cursor could make the line of `keystroke` valid. */
export function isIncompleteInput(document: Document, keystroke: Keystroke, context: DocumentContext): boolean {
  const line = document.getLine(keystroke.line);
  if (line.text.length > MAX_TYPED_LINE_LENGTH) return false;
  if (isSnippetQuery(document, keystroke.line)) return true;
  return keystroke.columns.some((column) => {
    const [typed, rest] = [line.text.slice(0, column), line.text.slice(column)];
    return canBeCompleted(parseLine(typed), isBeforeOtherField(line, column) ? "" : rest, context);
  });
}

/** Whether the line checks accept `line`, followed by a suffix of some valid line and then by `rest`. */
function canBeCompleted(line: Line, rest: string, context: DocumentContext): boolean {
  const typed = line.content.text && line.commentStart >= 0 ? line.content.text : line.text;
  const isValid = (text: string): boolean =>
    checkLines(Document.fromLines([parseLine(text)]), context).reports.length === 0;
  // A comment directly after the value is a separate error, which no suffix fixes.
  if (line.content.text && line.commentStart === line.content.end) return false;
  return (
    isValid(typed + rest) ||
    getValidLineCandidates(line).some((validLine) =>
      Array.from(validLine, (_, start) => validLine.slice(start)).some((suffix) => isValid(typed + suffix + rest)),
    )
  );
}

function getValidLineCandidates({ content, field, value }: Line): string[] {
  if (!content.text) return allChecks.map(({ code }) => code);
  const start = content.text.toLowerCase();
  const candidateFields = field ? [field] : fields.filter(({ name }) => name.toLowerCase().startsWith(start));
  return candidateFields.flatMap((candidate) =>
    getSampleValues(candidate, value?.text ?? "").map((text) => `${candidate.name}: ${text}`),
  );
}

/** Returns valid values whose suffixes together complete any prefix of a valid value of `field`. */
function getSampleValues(field: Field, typed: string): readonly string[] {
  if (isRuleField(field)) return ["/%20page/"];
  if (field === userAgent) {
    const names = crawlers.map(({ token }) => token);
    return ["ExampleCrawler", ...names.filter((name) => name.toLowerCase().startsWith(typed.toLowerCase()))];
  }
  const preferences = Object.entries(field.preferences ?? {});
  const pairs = preferences.flatMap(([key, choices]) => choices.map((choice) => `${key}=${choice}`));
  return field.suggestions ?? (pairs.length > 0 ? pairs : ["https://example.com/sitemap.xml", "https://example.com"]);
}
