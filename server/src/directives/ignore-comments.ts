import { copyString } from "../util/text-format.ts";

/** An ignore comment on its own line, in the syntax of code, a config file, HTML or a template language. */
const IGNORE_COMMENT = /^\s*(?:\/\/?-?|-?#|\{{0,2}-?\s?\/\*|<!--|\{#-?|\{\{!?-{0,2}|<%#)\s*robots-lens-ignore\b:?(.*)/i;

/** Returns the check codes in the ignore comments directly above the index `line`. A reason may follow ` -- `. */
export function findIgnoredCodesAbove(lines: readonly string[], line = lines.length): string[] {
  const codes: string[] = [];
  for (let index = line - 1; index >= 0; index--) {
    const codeList = IGNORE_COMMENT.exec(lines[index] ?? "")?.[1]?.split(" -- ", 1)[0];
    if (codeList === undefined) break;
    codes.push(...(codeList.toLowerCase().match(/[a-z\d]+(?:-[a-z\d]+)*/g) ?? []).map(copyString));
  }
  return codes;
}
