import { isRuleField } from "../../data/fields.ts";
import { createGroupMatcher, getAgentDisplayName } from "../../robots/analysis/group-matchers.ts";
import { type CrawlerMatcher, createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { createCrawlerProfile } from "../../robots/matching/crawler-profile.ts";
import type { Group, GroupAgent, Rule } from "../../robots/matching/groups.ts";
import { findComment, isBlankLine, type Line } from "../../robots/syntax/line.ts";
import { BOM } from "../../robots/syntax/text.ts";
import { composeMessage } from "../../util/line-references.ts";
import { forEachWithYield } from "../../util/task.ts";
import type { FileCheck, FileContext, FileFinding, Finding } from "../check.ts";

export const oldCrawlers: FileCheck = {
  code: "old-crawlers",
  severity: "information",
  isOffByDefault: true,
  doc: {
    what: "Finds what crawlers of the 1994 convention read differently: `Allow`, wildcards, blank lines, a second group for one crawler, the order of rules, comments after a value, indentation, and line ends other than LF.",
    why: "Small and old crawlers, and some libraries, still read the file that way.",
    bad: "User-agent: *\n\nDisallow: /*.pdf$",
    good: "User-agent: *\nDisallow: /documents/",
  },
  *checkFile(context) {
    const { document, grouping, saved } = context;
    const findings = new Map<number, FileFinding>();
    const addFinding = (line: number, finding: Finding | undefined): void => {
      if (finding && !findings.has(line)) findings.set(line, { line, ...finding });
    };
    for (const group of grouping.groups) {
      for (const { line, ...finding } of checkGroupLayout(group, context)) addFinding(line, finding);
      const legacyMatcher = createMatcher(
        document,
        createCrawlerProfile(getAgentDisplayName(document, group.agents[0] as GroupAgent), "1994"),
      );
      const modernMatcher = createGroupMatcher(document, group).withRules(group.rules);
      yield* forEachWithYield(group.rules, (rule) =>
        addFinding(rule.line, checkRuleSemantics(rule, modernMatcher, legacyMatcher)),
      );
      yield;
    }
    yield* forEachWithYield(document.lines, (line, lineIndex) => addFinding(lineIndex, checkLineSpacing(line)));
    yield* findings.values();
    if (saved?.hasCarriageReturns || document.lines.some(({ eol }) => eol.includes("\r"))) {
      yield {
        message: "Some old crawlers take a carriage return for part of the value. Save the file with LF line ends.",
      };
    }
  },
};

function* checkGroupLayout(group: Group, { document, grouping }: FileContext): Iterable<Finding & { line: number }> {
  for (const { name, line } of group.agents) {
    const first = grouping.byName.get(name)?.[0] as Group;
    if (first === group) continue;
    const related = [{ line: first.line, message: "The first group" }];
    yield {
      line,
      related,
      message: composeMessage`Old crawlers obey only their first group, on ${{ line: first.line }}. Put the rules together.`,
    };
  }
  let above = group.line - 1;
  while (above >= 0 && !isBlankLine(document.getLine(above)) && !document.getLine(above).googleField) above--;
  if (isRuleField(document.getLine(above).googleField)) {
    yield {
      line: group.line,
      message:
        "For old crawlers only a blank line ends a group, so they join this one to the one above. Add a blank line.",
      createFixes: (edit) => [{ title: "Add a blank line above", edits: [edit.insertAbove([""])] }],
    };
  }
  for (let line = group.line + 1; line < (group.ruleLines.at(-1) ?? 0); line++) {
    if (!isBlankLine(document.getLine(line))) continue;
    yield {
      line,
      message: "For old crawlers a blank line ends the group, so they miss the rules below. Remove it.",
      createFixes: (edit) => [{ title: "Remove the blank line", edits: [edit.remove()] }],
    };
  }
}

function checkRuleSemantics(
  rule: Rule,
  modernMatcher: CrawlerMatcher,
  legacyMatcher: CrawlerMatcher,
): Finding | undefined {
  const { pattern, line } = rule;
  if (pattern.tail.length > 0 || pattern.anchored) {
    return { message: 'Old crawlers look for "*" and "$" themselves, so this rule matches nothing for them.' };
  }
  const { allowed, line: earlier } = legacyMatcher.getVerdict(pattern.text);
  if (
    earlier !== null &&
    earlier < line &&
    allowed !== rule.allow &&
    modernMatcher.getVerdictForNormalizedPath(pattern.text).rule === rule
  ) {
    return {
      message: composeMessage`Old crawlers obey the first rule that matches, which is on ${{ line: earlier }}. Put this one above it.`,
      createFixes: (edit) => [
        {
          title: composeMessage`Move above ${{ line: earlier }}`,
          edits: [edit.forLine(earlier).insertAbove([edit.line.text]), edit.remove(true)],
        },
      ],
    };
  }
  return rule.allow
    ? { message: "The 1994 convention has no Allow, so the oldest crawlers skip this line." }
    : undefined;
}

function checkLineSpacing(line: Line): Finding | undefined {
  const { text, content, googleField } = line;
  if (!googleField) return undefined;
  const indent = { start: text.startsWith(BOM) ? 1 : 0, end: content.start };
  if (indent.end > indent.start) {
    return {
      message: "Some old crawlers skip an indented line. Remove the indentation.",
      createFixes: (edit) => [{ title: "Remove the indentation", edits: [edit.replace(indent, "")] }],
    };
  }
  const comment = findComment(line);
  return (
    comment && {
      span: comment,
      message: "Some old crawlers take a comment for part of the value. Put it on a line of its own.",
      createFixes: (edit) => [
        {
          title: "Move the comment above",
          edits: [edit.replace({ start: content.start, end: text.length }, `${comment.text}\n${content.text}`)],
        },
      ],
    }
  );
}
