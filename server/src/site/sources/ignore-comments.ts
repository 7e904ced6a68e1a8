import type { TextEdit } from "vscode-languageserver-types";
import { findIgnoredCodesAbove } from "../../directives/ignore-comments.ts";
import { type Document, memoizeByDocument, toLineRange } from "../../robots/syntax/document.ts";

const getLineTexts = memoizeByDocument(({ lines }) => lines.map(({ text }) => text));

/** The check codes that ignore comments suppress on `line` of a template or a generator. */
export const getIgnoredCodesInSource = (sourceDocument: Document, line: number): string[] =>
  findIgnoredCodesAbove(getLineTexts(sourceDocument), line);

/** Returns the edit that inserts an ignore comment above `line`, with the same indentation. */
export function createSourceIgnoreEdit(sourceDocument: Document, line: number, code: string): TextEdit {
  const { text, content } = sourceDocument.getLine(line);
  const newText = `${text.slice(0, content.start)}// robots-lens-ignore: ${code}${sourceDocument.eol}`;
  return { range: toLineRange(line, { start: 0, end: 0 }), newText };
}
