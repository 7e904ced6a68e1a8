import type { TextEdit } from "vscode-languageserver-types";
import { sitemap, userAgent } from "../../data/fields.ts";
import {
  createAgentMatcher,
  findDisallowAllRule,
  getAgentDisplayName,
  isAllowAllRule,
  isDisallowAllRule,
} from "../../robots/analysis/group-matchers.ts";
import { coversEverything, coversPattern, getWitnesses } from "../../robots/analysis/witness.ts";
import { createMatcher } from "../../robots/matching/crawler-matcher.ts";
import { anyCrawler } from "../../robots/matching/crawler-profile.ts";
import {
  type Group,
  type GroupAgent,
  type Grouping,
  getLastGroupLine,
  hasWildcardAgent,
  type Rule,
} from "../../robots/matching/groups.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { findComment, isBlankLine } from "../../robots/syntax/line.ts";
import type { Task } from "../../util/task.ts";
import { formatList } from "../../util/text-format.ts";
import type { FileCheck, Fix } from "../check.ts";
import { type LineEditor, MAX_COPIED_LINE_COUNT } from "../line-editor.ts";
import { formatAgents, formatRuleCount, formatRuleLine } from "../messages.ts";

export const strandedRules: FileCheck = {
  code: "stranded-rules",
  severity: "warning",
  doc: {
    what: "Finds rules that look meant for every crawler, and are in a named group: below that group's ban, below a `Sitemap` line, or set apart at the end of a file where `*` blocks nothing.",
    why: "A blank line, a comment or a `Sitemap` line does not end a group. The rules apply only to the crawlers named last above them.",
    bad: "User-agent: *\nAllow: /\n\nUser-agent: Twitterbot\nAllow: /\n\n# Private\nDisallow: /admin/\nDisallow: /account/",
    good: "User-agent: *\nDisallow: /admin/\nDisallow: /account/\n\nUser-agent: Twitterbot\nDisallow: /admin/\nDisallow: /account/",
  },
  *checkFile({ document, grouping, source, isSuppressed }) {
    const { groups, byName } = grouping;
    if (groups.every(hasWildcardAgent)) return;
    const hasStarDisallow = byName.get("*")?.some(hasDisallowRule);
    // Where `*` is banned, every named group is an exception. In code, a rule's position does not determine its group.
    const mayHaveAppendedRules =
      source?.kind !== "generator" && !findDisallowAllRule(createMatcher(document, anyCrawler));
    for (const [index, group] of groups.entries()) {
      yield;
      if (hasWildcardAgent(group) || group.agents.some(({ line }) => isSuppressed(line))) continue;
      const [previous, next] = [groups[index - 1], groups[index + 1]];
      const appendedLines = mayHaveAppendedRules ? yield* findAppendedRuleLines(document, group, !next) : [];
      const isLastNamedGroup = previous && (!next || hasWildcardAgent(next));
      const lines =
        appendedLines.length === 0 && !hasStarDisallow && isLastNamedGroup
          ? findDetachedRuleLines(document, group, previous)
          : appendedLines;
      const [first] = lines;
      if (first === undefined || isSuppressed(first)) continue;
      const rules = formatList(lines.slice(0, 100).map((line) => formatRuleLine(document, line)));
      yield {
        line: first,
        message: `${rules} ${lines.length > 1 ? "apply" : "applies"} only to ${formatAgents(document, group.agents)}, since only a User-agent line starts a new group. Move ${formatRuleCount(lines.length)} into the group of * if other crawlers should obey.`,
        related: [{ line: (group.agents.at(-1) as GroupAgent).line, message: "The start of this group" }],
        suppressedLines: lines,
        // Where `*` already blocks paths, the crawlers that are admitted by name are exempt on purpose.
        createFixes: (edit) =>
          hasStarDisallow
            ? [createMoveToStarFix(edit, grouping, lines)]
            : createMoveFixes(edit, grouping, group, lines),
      };
    }
  },
};

const hasDisallowRule = ({ rules }: Group): boolean => rules.some(({ allow }) => !allow);

/** The rule lines that were appended to `group`, if they would change a verdict for `*`. */
function* findAppendedRuleLines(document: Document, group: Group, isLastGroup: boolean): Task<readonly number[]> {
  if (group.ruleLines.length < 2) return [];
  const rules = findRulesBelowSitemap(document, group) ?? findRulesBelowBan(document, group, isLastGroup);
  if (rules.length === 0 || rules.some(({ pattern }) => coversEverything(pattern))) return [];
  const starMatcher = createMatcher(document, anyCrawler);
  let firstLine: number | undefined;
  for (const { allow, pattern, line } of rules) {
    yield;
    const verdict = starMatcher.getVerdictForNormalizedPath(getWitnesses(pattern)[0] as string);
    const changesVerdict = verdict.allowed !== allow && !verdict.unresolvedExpression;
    // An Allow may be an exception to a later rule, whereas a Disallow that `*` has too is a mere copy.
    if (allow || changesVerdict) firstLine ??= line;
    if (changesVerdict) return group.ruleLines.filter((ruleLine) => ruleLine >= (firstLine as number));
  }
  return [];
}

/** Undefined unless a Sitemap line lies between two rules of the group. */
function findRulesBelowSitemap({ lines }: Document, { rules, ruleLines }: Group): Rule[] | undefined {
  const start = ruleLines[0] as number;
  const offset = lines.slice(start, ruleLines.at(-1)).findLastIndex(({ googleField }) => googleField === sitemap);
  return offset < 0 ? undefined : rules.filter(({ line }) => line > start + offset);
}

/** The rules that follow a ban and its exceptions. Unless they end the file's last group, a gap must precede them. */
function findRulesBelowBan(document: Document, { rules, agents }: Group, isLastGroup: boolean): Rule[] {
  const ban = rules.find(isDisallowAllRule);
  if (!ban) return [];
  const below = rules.filter(({ line }) => line > ban.line);
  const isDoubleSpaced = isAfterGap(document, ban.line);
  const detachedIndex = below.findIndex(({ line }) => isBlankLine(document.getLine(line - 1)));
  if (isLastGroup && !isDoubleSpaced && below[detachedIndex]?.allow) return below.slice(detachedIndex);
  // An Allow is an exception to the ban, unless it is one to a Disallow shortly above it.
  const isBanException = (rule: Rule, index: number): boolean =>
    rule.allow &&
    !below
      .slice(Math.max(0, index - 3), index)
      .some((other) => !other.allow && coversPattern(other.pattern, rule.pattern));
  const appended = below.slice(below.findLastIndex(isBanException) + 1);
  const [first] = appended;
  if (!first || (!isLastGroup && (isDoubleSpaced || !isAfterGap(document, first.line)))) return [];
  // A Disallow that limits an exception has an effect.
  const witness = getWitnesses(first.pattern)[0] as string;
  const matcher = createAgentMatcher(document, agents[0] as GroupAgent);
  return matcher.getVerdictForNormalizedPath(witness, first.line).rule === ban ? appended : [];
}

const isAfterGap = (document: Document, line: number): boolean => !document.getLine(line - 1).content.text;

/** The rule lines below a gap in the group, if the rules above the gap only allow or disallow everything. */
function findDetachedRuleLines(document: Document, group: Group, previous: Group): readonly number[] {
  const { ruleLines, rules, agents } = group;
  const firstPath = rules.find(({ allow, pattern }) => !allow && !coversEverything(pattern))?.line ?? -1;
  const start = ruleLines.findLastIndex((line) => line <= firstPath && isAfterGap(document, line));
  const first = ruleLines[start];
  if (first === undefined) return [];
  const blocked = rules.filter(({ allow, line }) => !allow && line >= first);
  // A file that gives its other crawlers such rules too does so on purpose.
  const paths = new Set(blocked.map(({ pattern }) => pattern.text));
  const isRepeated = previous.rules.some(({ allow, pattern }) => !allow && paths.has(pattern.text));
  if (isRepeated || blocked.some(isDisallowAllRule)) return [];
  const lastAgent = (agents.at(-1) as GroupAgent).line;
  const above = document.lines.slice(lastAgent + 1, first);
  // In a double-spaced file every line follows a gap. A comment that names the crawler shows the rules are for it.
  if (!above[0] || isBlankLine(above[0]) || !above.some(({ field }) => field)) return [];
  const name = getAgentDisplayName(document, agents.at(-1) as GroupAgent).toLowerCase();
  return above.some((line) => findComment(line)?.text.toLowerCase().includes(name)) ? [] : ruleLines.slice(start);
}

/** Creates the group of `*` if there is none. */
function insertIntoStarGroup(edit: LineEditor, { groups, byName }: Grouping, texts: readonly string[]): TextEdit {
  const [starGroup] = byName.get("*") ?? [];
  if (starGroup) return edit.forLine(getLastGroupLine(starGroup)).insertBelow(texts);
  const { line } = groups[0] as Group;
  const [start = line] = edit.forLine(line).getCommentLines();
  return edit.forLine(start).insertAbove([edit.formatLine(userAgent, "*"), ...texts, ""]);
}

export const createMoveToStarFix = (edit: LineEditor, grouping: Grouping, lines: readonly number[]): Fix => ({
  title: `Move ${formatRuleCount(lines.length)} into the group of *`,
  edits: [insertIntoStarGroup(edit, grouping, edit.copyRules(lines)), ...edit.cutRules(lines)],
});

/** A crawler with a group of its own ignores `*`, so where groups only admit crawlers, they get the rules too. */
function createMoveFixes(edit: LineEditor, grouping: Grouping, sourceGroup: Group, lines: readonly number[]): Fix[] {
  const moveFix = createMoveToStarFix(edit, grouping, lines);
  const isAdmitted = (group: Group): boolean =>
    group.rules.every((rule) => isAllowAllRule(rule) || (group === sourceGroup && rule.line >= (lines[0] as number)));
  const others = grouping.groups.filter(
    (group) => group !== sourceGroup && !hasWildcardAgent(group) && isAdmitted(group),
  );
  if (!isAdmitted(sourceGroup) || others.length * lines.length > MAX_COPIED_LINE_COUNT) return [moveFix];
  const texts = lines.map((line) => edit.document.getLine(line).text);
  const copies = others.map((group) => edit.forLine(getLastGroupLine(group)).insertBelow(texts));
  const title = `Give ${formatRuleCount(lines.length)} to * and to every crawler that is admitted by name`;
  return [{ title, edits: [insertIntoStarGroup(edit, grouping, texts), ...copies] }, moveFix];
}
