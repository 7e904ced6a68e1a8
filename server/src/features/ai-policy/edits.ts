import type { TextEdit } from "vscode-languageserver-types";
import { LineEditor } from "../../checks/line-editor.ts";
import type { AiPurpose } from "../../data/ai-purposes.ts";
import type { Crawler } from "../../data/crawlers.ts";
import { disallow, isRuleField, userAgent } from "../../data/fields.ts";
import { isAllowAllRule } from "../../robots/analysis/group-matchers.ts";
import { type GroupAgent, getGrouping } from "../../robots/matching/groups.ts";
import { google, rfc9309 } from "../../robots/matching/readings.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { isBlankLine, type Line } from "../../robots/syntax/line.ts";
import { findPolicySections, formatPolicyHeading, type SectionGroup } from "./sections.ts";
import { getCrawlersForPurpose } from "./state.ts";

/** Removes `crawlers` from the purpose's sections, and the headings. Keeps the text that the user added. */
export function unblockPurpose(
  document: Document,
  purpose: AiPurpose,
  crawlers: readonly Crawler[] = getCrawlersForPurpose(purpose),
): Document {
  const editor = new LineEditor(document, 0);
  const names = new Set(crawlers.map(({ token }) => token.toLowerCase()));
  const edits = findPolicySections(document, purpose).flatMap(
    ({ headingLine, groups, narrowedRuleLine }): TextEdit[] => {
      const removals = groups.map((group) =>
        planRemoval(document, group, names, group === groups.at(-1) ? narrowedRuleLine : undefined),
      );
      const lines = removals.flatMap(({ removedLines }) => removedLines).sort((a, b) => a - b);
      if (lines.length === 0) return [];
      const heading = editor.forLine(headingLine);
      const { commentStart, text } = heading.line;
      const markerEnd = commentStart + formatPolicyHeading(purpose).length;
      const hasNote = text.slice(markerEnd).trim() !== "";
      const isFullyRemoved =
        !hasNote &&
        lines.every((line, index) => line === headingLine + 1 + index && document.getLine(line).commentStart < 0);
      const isLast = isBlankLine(document.getLine(headingLine + 1 + lines.length));
      const blankLines =
        isFullyRemoved && isLast && headingLine > 0 && isBlankLine(document.getLine(headingLine - 1))
          ? [headingLine - 1]
          : [];
      const commentOut = (line: number): TextEdit =>
        editor.forLine(line).insert(document.getLine(line).content.start, "# ");
      return [
        hasNote ? heading.replace({ start: commentStart + 1, end: markerEnd }, "") : heading.remove(true),
        ...[...blankLines, ...lines].map((line) => editor.forLine(line).remove()),
        ...removals.flatMap(({ orphanedLines }) => orphanedLines).map(commentOut),
      ];
    },
  );
  return document.applyEdits(edits);
}

/**
 * If no user agent remains, the group's other lines would join the previous group. Then the section's own rule is
 * removed, even if it was narrowed, and the lines that the user added are returned as `orphanedLines`.
 */
function planRemoval(
  document: Document,
  { line, end, generatedAgents, disallowAllLine }: SectionGroup,
  names: ReadonlySet<string>,
  narrowedRuleLine: number | undefined,
): { removedLines: number[]; orphanedLines: number[] } {
  const agentLines = generatedAgents.filter(({ name }) => names.has(name)).map((agent) => agent.line);
  const otherLines = Array.from({ length: end - line }, (_, index) => line + index).filter(
    (number) => isGroupLine(document.getLine(number)) && !agentLines.includes(number),
  );
  if (otherLines.some((number) => document.getLine(number).googleField === userAgent))
    return { removedLines: agentLines, orphanedLines: [] };
  const sectionRuleLine = disallowAllLine ?? narrowedRuleLine;
  return {
    removedLines: agentLines.concat(sectionRuleLine ?? []),
    orphanedLines: otherLines.filter((number) => number !== sectionRuleLine),
  };
}

const isGroupLine = ({ field, googleField }: Line): boolean =>
  googleField === userAgent || isRuleField(googleField) || field?.scope === "group";

/** Blocks `crawlers` in the purpose's section, or appends a section if the file has none that can take them. */
export function blockPurpose(document: Document, purpose: AiPurpose, crawlers: readonly Crawler[]): Document {
  const end = new LineEditor(document, document.lines.length - 1);
  const groups = findPolicySections(document, purpose).flatMap((section) => section.groups.slice(-1));
  const isListed = ({ token }: Crawler, group?: SectionGroup): boolean =>
    group?.agents.some(({ name }) => name === token.toLowerCase()) === true;
  const missing = crawlers.filter(
    (crawler) => !groups.some((group) => group.disallowAllLine !== undefined && isListed(crawler, group)),
  );
  if (missing.length === 0) return document;
  // A narrowed group is widened again, unless that would block a name that the user added.
  const group = groups.findLast(
    ({ rules, agents, generatedAgents, disallowAllLine }) =>
      !rules.some(isAllowAllRule) && (disallowAllLine !== undefined || agents.length === generatedAgents.length),
  );
  const lines = [
    ...missing.filter((crawler) => !isListed(crawler, group)).map(({ token }) => end.formatLine(userAgent, token)),
    ...(group?.disallowAllLine === undefined ? [end.formatLine(disallow, "/")] : []),
  ];
  if (!group)
    return appendSection(terminateLastGroup(unblockPurpose(document, purpose, missing)), [
      formatPolicyHeading(purpose),
      ...lines,
    ]);
  return document.applyEdits([end.forLine((group.agents.at(-1) as GroupAgent).line).insertBelow(lines)]);
}

/** A last group without rules would merge with the appended group and inherit its `Disallow: /`. */
function terminateLastGroup(document: Document): Document {
  const hasNoRules = [google, rfc9309].some(
    (reading) => getGrouping(document, reading).groups.at(-1)?.ruleLines.length === 0,
  );
  if (!hasNoRules) return document;
  const last = document.lines.findLastIndex(isGroupLine);
  const editor = new LineEditor(document, last);
  return document.applyEdits([editor.insertBelow([editor.formatLine(disallow, "")])]);
}

/** Appends `lines` after one blank line. */
function appendSection(document: Document, lines: readonly string[]): Document {
  const end = new LineEditor(document, document.lines.length - 1);
  const lineEnd = isBlankLine(end.line) ? "" : "\n";
  const blankLine = lineEnd || !isBlankLine(document.getLine(end.lineIndex - 1)) ? "\n" : "";
  return document.applyEdits([end.insert(end.line.text.length, `${lineEnd}${blankLine}${lines.join("\n")}\n`)]);
}
