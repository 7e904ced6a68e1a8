import { type AiPurpose, aiPurposeInfo } from "../../data/ai-purposes.ts";
import { disallow } from "../../data/fields.ts";
import { isAllowAllRule } from "../../robots/analysis/group-matchers.ts";
import { coversEverything } from "../../robots/analysis/witness.ts";
import { type Group, type GroupAgent, getGrouping } from "../../robots/matching/groups.ts";
import { rfc9309 } from "../../robots/matching/readings.ts";
import type { Document } from "../../robots/syntax/document.ts";
import { findComment } from "../../robots/syntax/line.ts";
import { getCrawlersForPurpose } from "./state.ts";

const HEADING_PREFIX = "# Robots Lens: no ";

/** The comment that marks a section as generated, and therefore removable. */
export const formatPolicyHeading = (purpose: AiPurpose): string => HEADING_PREFIX + aiPurposeInfo[purpose].title;

/** A generated group, including the user's later edits. A rule between its names splits it into several groups. */
export interface PolicySection {
  readonly headingLine: number;
  readonly groups: readonly SectionGroup[];
  /** The section's rule, if the user has narrowed it. Undefined if it may be a rule that the user added. */
  readonly narrowedRuleLine: number | undefined;
}

export interface SectionGroup extends Group {
  /** The end line, exclusive. */
  readonly end: number;
  /** The agents that the command wrote: the purpose's crawlers below the heading, each name once. */
  readonly generatedAgents: readonly GroupAgent[];
  /** The line of the rule that disallows the whole site, unless the user has narrowed or removed it. */
  readonly disallowAllLine: number | undefined;
}

/**
 * A section is the group below its heading. The next group is the user's, unless it is the rest of the same list of
 * names: it follows directly, no `Disallow: /` has ended the list, and its first name is the later one in list order.
 * A narrowed rule with the user's ban below it looks the same, so after a rule that may be the section's own, the next
 * group must also have most of the names.
 */
export function findPolicySections(document: Document, purpose: AiPurpose): PolicySection[] {
  const names = getCrawlersForPurpose(purpose).map(({ token }) => token.toLowerCase());
  const { groups } = getGrouping(document, rfc9309);
  const { lines } = document;
  const hasCommentPrefix = (number: number, start: string): boolean =>
    findComment(document.getLine(number))?.text.toLowerCase().startsWith(start.toLowerCase()) === true;
  const mayHaveSectionRule = ({ rules, ruleLines }: Group): boolean =>
    rules.some(isAllowAllRule) || ruleLines.some((line) => document.getLine(line).field === disallow);
  const headings = [...lines.keys()].filter(
    (number) => !lines[number]?.content.text && hasCommentPrefix(number, HEADING_PREFIX),
  );

  return headings.flatMap((headingLine, index) => {
    if (!hasCommentPrefix(headingLine, formatPolicyHeading(purpose))) return [];
    const limit = headings[index + 1] ?? lines.length;
    const sectionGroups: SectionGroup[] = [];
    let lastNameIndex = -1;
    let hasUncertainEnd = false;
    for (const [groupIndex, group] of groups.entries()) {
      const agents = group.agents.filter(({ line }) => line > headingLine && line < limit);
      if (agents.length === 0) continue;
      const generatedAgents = names.flatMap((name) => agents.find((agent) => agent.name === name) ?? []);
      const nameIndexes = generatedAgents.toSorted((a, b) => a.line - b.line).map(({ name }) => names.indexOf(name));
      if (lastNameIndex >= 0 && (nameIndexes[0] ?? Infinity) <= lastNameIndex) break;
      const earlierNameCount = sectionGroups.flatMap((earlier) => earlier.generatedAgents).length;
      if (earlierNameCount >= Math.max(1, nameIndexes.length) && mayHaveSectionRule(sectionGroups.at(-1) as Group)) {
        hasUncertainEnd = nameIndexes.length > 0;
        break;
      }
      lastNameIndex = Math.max(lastNameIndex, ...nameIndexes);
      const disallowAllLine = group.rules.find((rule) => !rule.allow && coversEverything(rule.pattern))?.line;
      const end = groups[groupIndex + 1]?.line ?? lines.length;
      sectionGroups.push({ ...group, end, generatedAgents, disallowAllLine });
      const isSeparated = lines.slice(group.ruleLines.at(-1) ?? end, end).some(({ content }) => !content.text);
      if (disallowAllLine !== undefined || isSeparated) break;
    }
    const { ruleLines = [] } = sectionGroups.at(-1) ?? {};
    const narrowedRuleLine = ruleLines.length === 1 && !hasUncertainEnd ? ruleLines[0] : undefined;
    return [{ headingLine, groups: sectionGroups, narrowedRuleLine }];
  });
}
