import type { TextEdit } from "vscode-languageserver-types";
import { indexingRegression } from "../../checks/indexing/indexing-regression.ts";
import { isCodeFileName } from "../../data/file-names.ts";
import { toLineRange } from "../../robots/syntax/document.ts";
import { splitLines } from "../../util/line-references.ts";

const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
const HASH_COMMENT_FILE = /(?:\.(?:toml|ya?ml|conf|py|rb|htaccess)|\/_headers)$/;
/** A line of served text, which in code is inside a multi-line string. */
const RULE_LINE = /^\s*disallow\s*:\s*(?:[/*]|\$\{)/i;

/** Returns the opening and closing delimiters of a comment above `lines[line]`. Undefined where none can be written. */
function getCommentDelimiters(path: string, lines: readonly string[], line: number): [string, string] | undefined {
  const text = lines[line] ?? "";
  const isTag = /^\s*</.test(text);
  if (path.endsWith(".json")) return undefined;
  if (RULE_LINE.test(text) || HASH_COMMENT_FILE.test(path)) return ["# ", ""];
  if (SCRIPT_FILE.test(path)) {
    const isJsxChild =
      /^\s*[<{]/.test(text) &&
      /(?:[^=]>|\})\s*$/.test(lines.findLast((above, index) => index < line && above.trim()) ?? "");
    return isJsxChild ? ["{/* ", " */}"] : ["// ", ""];
  }
  if (/\/[^/]*robots[^/]*$/i.test(path) && !isCodeFileName(path)) return ["# ", ""];
  return isTag ? ["<!-- ", " -->"] : undefined;
}

/** Returns the edit that acknowledges the losses that `line` causes, in the comment syntax of the file at `path`. */
export function createAcknowledgementEdit(path: string, text: string, line: number): TextEdit | undefined {
  const lines = splitLines(text);
  const [opening, closing] = getCommentDelimiters(path, lines, line) ?? [];
  if (opening === undefined) return undefined;
  const indent = /^[ \t]*/.exec(lines[line] ?? "")?.[0];
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const newText = `${indent}${opening}robots-lens-ignore: ${indexingRegression.code}${closing}${eol}`;
  return { range: toLineRange(line, { start: 0, end: 0 }), newText };
}
